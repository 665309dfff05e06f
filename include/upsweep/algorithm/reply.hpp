// Turns a skeleton's answer into what an algorithm returns or, with `into`, leaves on the device.
#pragma once

#include <upsweep/iterator/into.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/answer.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep::detail {

/// The greatest result of an algorithm that gives a bool.
inline constexpr std::uint64_t yes_or_no = 1;

inline constexpr auto unchanged = [](auto word) { return word; };

/// `function` of the first word or, if it takes two, of both.
template <class Function, class First, class Second>
auto applied(const Function& function, const First& first, const Second& second) {
  if constexpr (std::is_invocable_v<Function, First, Second>) {
    return function(first, second);
  } else {
    return function(first);
  }
}

/// An algorithm passes this to a skeleton, then returns one of its results. Their `function` is a
/// generic lambda of the answer's words, which runs wherever those are.
template <class Target = void>
class reply : public skeleton::answer {
 public:
  /// `most` is the greatest number that the call can give.
  reply(std::uint64_t most, const destination<Target>& into, queue_ref queue = {})
      : answer(queue, memory_of(into.target)), target_(into.target) {
    check_holds<value_of<Target>>(most);
  }

  template <class It, class Function = decltype(unchanged)>
  void position(const It& /*first*/, const Function& function = {}) const {
    give(function);
  }
  template <class Function>
  void truth(const Function& function) const {
    give(function);
  }
  template <class First, class Second, class Function = decltype(unchanged)>
  void ends(const First& /*first*/, const Second& /*second*/,
            const Function& /*other*/ = {}) const {
    give(unchanged);
  }
  template <class It>
  void positions(const It& /*first*/) const {
    static_assert(converts<word_pair, value_of<Target>>(),
                  "upsweep: this call has two results. Pass into(&first, &second).");
    if (is_known())
      return skeleton::write_value(word_pair((*this)[0], (*this)[1]), target_, queue());
    skeleton::map(buffer_iterator<word_pair>(memory(), 0), 1, target_, queue());
  }

 private:
  using word_pair = std::pair<std::uint64_t, std::uint64_t>;

  static buffer_state* memory_of(const Target& target) {
    arguments bound;
    bound.range(target, 1, access::result);
    return bound.streams().empty() ? nullptr : bound.streams().front().memory;
  }

  template <class Function>
  void give(const Function& function) const {
    if (is_known())
      return skeleton::write_value(applied(function, (*this)[0], (*this)[1]), target_, queue());
    const buffer_iterator<std::uint64_t> words(memory(), 0);
    skeleton::map(detail::applying(applied(function, _1, _2), words, words + 1), 1, target_,
                  queue());
  }

  const Target& target_;
};

template <>
class reply<void> : public skeleton::answer {
 public:
  explicit reply(std::uint64_t /*most*/, queue_ref queue = {}) : answer(queue) {}

  template <class It, class Function = decltype(unchanged)>
  It position(const It& first, const Function& function = {}) const {
    return detail::after(first, function((*this)[0]));
  }
  template <class Function>
  bool truth(const Function& function) const {
    return applied(function, (*this)[0], (*this)[1]);
  }
  /// The ends of two ranges, where `other` gives the second's length from the first's.
  template <class First, class Second, class Function = decltype(unchanged)>
  std::pair<First, Second> ends(const First& first, const Second& second,
                                const Function& other = {}) const {
    return {position(first), position(second, other)};
  }
  /// One for each word.
  template <class It>
  std::pair<It, It> positions(const It& first) const {
    return {position(first), detail::after(first, (*this)[1])};
  }
};

reply(std::uint64_t)->reply<>;
reply(std::uint64_t, queue_ref)->reply<>;

/// Replies false without a look at any element.
template <class... End>
auto reply_no(const End&... end) {
  return reply(yes_or_no, end...).truth([](auto zero) { return zero != 0U; });
}

/// Whether a call with these last arguments waits for its answer.
template <class... End>
inline constexpr bool waits_with = (!is_destination<End> && ...);

/// The first word of an answer that is on the device, as a scalar in an expression.
inline scalar_leaf<std::uint64_t> on_device(const skeleton::answer& found) {
  return {{}, found.memory()};
}

}  // namespace upsweep::detail
