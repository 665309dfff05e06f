// A case is written once and run twice from one seed: on the host with `std`, and on the device.
#pragma once

#include "fuzz/flavour.hpp"
#include "fuzz/serial.hpp"

template <class It>
struct operand : iterator_pair<It> {
  std::size_t number;
};

/// An input with a margin on each side, so that an output can overlap it.
template <class It>
struct source : iterator_pair<It> {
  It writable;  ///< On the host this is apart from `first`, which stays as it was.
  std::size_t margin;
};

/// What the sides share, whatever the types.
class recorder {
 public:
  explicit recorder(const trial& given) : size(given.size), queue(given.queue), roll(given.seed) {}

  template <class T>
  void note(const T& result) {
    results_.push_back(print_of(result));
  }

  void in_any_order(const auto& range, std::size_t from, std::size_t to) {
    loosen_.push_back([=, number = range.number](outcome& all) {
      std::sort(all[number].begin() + from, all[number].begin() + to);
    });
  }
  void unspecified_from(const auto& range, std::size_t from) {
    loosen_.push_back([=, number = range.number](outcome& all) { all[number].resize(from); });
  }

  outcome finish() const {
    outcome all{results_};
    for (const auto& read : readers_) all.push_back(read());
    for (const auto& loosen : loosen_) loosen(all);
    return all;
  }

  /// Flags that are not zero once in a drawn number of elements.
  std::vector<uchar_> flags() { return random_heads(size, 1 + roll.up_to(size)); }

  /// Rising bounds of segments, some of them empty, which need not cover the range.
  std::vector<int> offsets() {
    std::vector<int> all(1 + roll.up_to(size + 2));
    const bool crowded = roll.one_in(3);
    for (int& each : all)
      each = static_cast<int>(crowded ? roll.up_to(size) : roll.below(size + 1));
    std::sort(all.begin(), all.end());
    return all;
  }

  const std::size_t size;
  const us::command_queue queue;
  dice roll;

 protected:
  std::size_t watch(std::function<prints()> read) {
    readers_.push_back(std::move(read));
    return readers_.size();
  }

  template <class T>
  std::vector<T>* kept(const std::vector<T>& data) {
    return static_cast<std::vector<T>*>(
        kept_.emplace_back(us::detail::share<std::vector<T>>(data)).get());
  }

  dice placing_{roll.bits()};  ///< Rolled by the device alone.
  const shape& shape_ = common_shapes[roll.below(std::size(common_shapes))];

 private:
  prints results_;
  std::vector<std::shared_ptr<void>> kept_;
  std::vector<std::function<prints()>> readers_;
  std::vector<std::function<void(outcome&)>> loosen_;
};

template <class Flavour, bool OnHost>
class side : public recorder, public functions<Flavour, OnHost> {
 public:
  using K = typename Flavour::key;
  using V = typename Flavour::value;
  using recorder::recorder;
  static constexpr bool is_host = OnHost;

  std::vector<K> keys() { return keys(size); }
  std::vector<K> keys(std::size_t count) {
    using number = typename keyed<K>::number;
    uint_ tag = ~0U;
    const auto made = mapped<K>(keys_of<number>(shape_, count, roll.bits()), [&](number key) {
      // NOLINTNEXTLINE(misc-redundant-expression)
      return keyed<K>::make(key == key || this->may_have_nans ? key : number{}, tag--);
    });
    if (!made.empty() && !std::exchange(has_sample_, true)) sample = made[roll.below(count)];
    return made;
  }
  std::vector<K> sorted(std::vector<K> keys) {
    std::stable_sort(keys.begin(), keys.end(), functions<Flavour, true>::order());
    return keys;
  }
  /// In runs of a drawn mean length.
  std::vector<K> runs() {
    std::vector<K> made = keys();
    const auto heads = flags();
    for (std::size_t i = 1; i < size; ++i) {
      if (heads[i] == 0) made[i] = keyed<K>::make(keyed<K>::of(made[i - 1]), i);
    }
    return made;
  }

  std::vector<V> values() { return values(size); }
  std::vector<V> values(std::size_t count) {
    auto made = random_values<V>(count, static_cast<unsigned>(roll.bits()));
    if constexpr (Flavour::fold == folding::multiplies) {
      for (V& each : made) each |= 1;
    }
    return made;
  }
  V value() { return values(1)[0]; }

  /// Holds for some of the first keys made.
  auto predicate() const {
    return [limit = keyed<K>::of(sample)](auto x) { return keyed<K>::of(x) < limit; };
  }

  // Each of these has its own drawn kind of iterator.
  template <class T>
  auto input(const std::vector<T>& data) {
    const std::size_t margin = roll.one_in(2) ? 0 : roll.up_to(size);
    std::vector<T> whole(data.size() + 2 * margin);
    std::ranges::copy(data, whole.begin() + margin);
    const auto writable = put<input_reach<0>>(whole).first + margin;
    auto first = writable;
    if constexpr (OnHost) first = kept(data)->data();
    return source<decltype(first)>{{first, first + data.size()}, writable, margin};
  }
  auto second_input(const auto& data) { return put<input_reach<1>>(data); }
  auto output(const auto& data) { return put<output_reach<2>>(data); }
  auto second_output(const auto& data) { return put<output_reach<3>>(data); }
  auto changed(const auto& data) { return put<Flavour::reach_of(0, reach::plain)>(data); }
  auto second_changed(const auto& data) { return put<Flavour::reach_of(1, reach::plain)>(data); }

  /// Sometimes the input itself or a shift of it, where it can be.
  auto output_or(const auto& in, const auto& data) {
    using result = decltype(output(data));
    if constexpr (input_reach<0> == output_reach<2>) {
      if (roll.one_in(2)) {
        const auto shift = static_cast<std::ptrdiff_t>(roll.up_to(in.margin)) * roll.pick({-1, 1});
        return result{{in.writable + shift, in.writable + shift + data.size()}, 0};
      }
    }
    return output(data);
  }

  template <class T>
  operand<T*> in_host_memory(const std::vector<T>& data) {
    std::vector<T>* const copy = kept(data);
    return {{copy->data(), copy->data() + data.size()}, watch([copy] { return prints_of(*copy); })};
  }

  K sample{};  ///< One of the first keys made.

 private:
  template <int Operand>
  static constexpr reach input_reach = Flavour::reach_of(Operand, reach::computed_input);
  template <int Operand>
  static constexpr reach output_reach = Flavour::reach_of(Operand, reach::computed_output);

  template <reach How, class T>
  auto put(const std::vector<T>& data) {
    if constexpr (OnHost) {
      return in_host_memory(data);
    } else {
      const auto made = place<How>(data, placing_);
      return operand<decltype(made.first)>{{made.first, made.first + data.size()},
                                           watch([made] { return prints_of(made.read()); })};
    }
  }

  bool has_sample_ = false;
};

/// Defines a test from the body that follows, which has the side as `on`.
#define FUZZ(name)                                                                        \
  template <class Side>                                                                   \
  void case_of_##name(Side& on);                                                          \
  template <bool OnHost>                                                                  \
  outcome run_##name(const trial& given) {                                                \
    side<flavour<seed_for(#name)>, OnHost> on(given);                                     \
    case_of_##name(on);                                                                   \
    return on.finish();                                                                   \
  }                                                                                       \
  TEST(Fuzz, name) {                                                                      \
    run_campaign(seed_for(#name), flavour<seed_for(#name)>::describe(), run_##name<true>, \
                 run_##name<false>);                                                      \
  }                                                                                       \
  template <class Side>                                                                   \
  void case_of_##name(Side& on)

/// The algorithm of this side. The device's gets `last` as its last argument.
#define CALL_WITH(last, name, ...)        \
  [&] {                                   \
    if constexpr (Side::is_host) {        \
      return serial::name(__VA_ARGS__);   \
    } else {                              \
      return us::name(__VA_ARGS__, last); \
    }                                     \
  }()
#define CALL(name, ...) CALL_WITH(on.queue, name, __VA_ARGS__)
#define ALL(range) (range).first, (range).last
