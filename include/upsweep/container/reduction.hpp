// A reduction of an array that has yet to run, and the one pass that runs any number of them.
#pragma once

#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/transform_output_iterator.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/find.hpp>
#include <upsweep/skeleton/reduce.hpp>
#include <upsweep/skeleton/side_by_side.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep::detail {

template <class... Reductions>
std::uint64_t length_of_all(const Reductions&... each) {
  common_length length;
  (length.add(each.source), ...);
  return length.get();
}

/// The results of `each`, as a function of the tuple of all their totals.
template <class... Reductions, std::size_t... I>
auto results_from_totals(std::index_sequence<I...> /*positions*/) {
  constexpr std::array<std::size_t, sizeof...(I)> starts = [] {
    std::size_t next = 0;
    return std::array{std::exchange(next, next + Reductions::total_count)...};
  }();
  return make_node(make_op<std::tuple>{}, Reductions::template result_from<starts[I]>()...);
}

/// Writes the tuple of results to `*out`.
template <class Out, class... Reductions>
void write_results(const Out& out, queue_ref queue, const Reductions&... each) {
  const std::uint64_t n = length_of_all(each...);
  if (n == 0) {
    return skeleton::write_value(std::make_tuple(each.of_nothing()...), out, queue);
  }
  const auto results = results_from_totals<Reductions...>(std::index_sequence_for<Reductions...>());
  skeleton::reduce(skeleton::side_by_side<decltype(each.totals())...>{{each.totals()...}}, n,
                   upsweep::make_transform_output_iterator(out, results), queue);
}

template <class... Reductions>
auto read_results(queue_ref queue, const Reductions&... each) {
  using results = std::tuple<typename Reductions::value_type...>;
  const std::uint64_t n = length_of_all(each...);
  if (n == 0) return results(each.of_nothing()...);
  const auto& first = std::get<0>(std::tie(each...));
  const command_queue chosen = skeleton::queue_of(first.source.begin(), n, queue);
  return skeleton::host_result<results>(
      chosen, [&](const auto& out) { detail::write_results(out, chosen, each...); });
}

/// `Kind` of the array expression `Source`, whose elements have the result's type.
template <class Kind, class Source>
struct [[nodiscard]] reduction {
  using value_type = element_of_array<Source>;
  static constexpr bool is_reduction = true;
  static constexpr std::size_t total_count =
      std::tuple_size_v<decltype(Kind::template terms<value_type>())>;

  value_type read(queue_ref queue = {}) const {
    if constexpr (std::is_same_v<value_type, bool>) {
      // One element can settle these, so the search stops early.
      const std::uint64_t n = source.size();
      if (n == 0) return of_nothing();
      const bool settling = std::is_same_v<typename Kind::op, max_op>;
      skeleton::answer found(queue);
      skeleton::find((source == settling).begin(), n, found);
      return (found[0] != n) == settling;
    } else {
      return std::get<0>(detail::read_results(queue, *this));
    }
  }

  template <class Out>
  void write(const Out& out, queue_ref queue) const {
    detail::write_results(upsweep::make_zip_iterator(out), queue, *this);
  }

  template <result_target Result>
  void write_to(Result result, queue_ref queue = {}) const {
    skeleton::write_result(widened_to<skeleton::result_value_t<Result>>(), std::move(result),
                           queue);
  }

  /// The same, computed in an output's type if that holds more.
  template <class Output>
  auto widened_to() const {
    using wide = typename decltype(widened<value_type, Output, false>())::type;
    if constexpr (std::is_same_v<wide, value_type> || std::is_same_v<value_type, bool>) {
      return *this;
    } else {
      return reduction<Kind, node<cast_op<wide>, Source>>{upsweep::cast<wide>(source)};
    }
  }

  auto totals() const {
    return std::apply(
        [&]<class... Terms>(const Terms&... terms) {
          using part = skeleton::totals_of<typename Kind::op, decltype(source.begin()), Terms...>;
          return part{source.begin(), {terms...}};
        },
        Kind::template terms<value_type>());
  }

  /// Its result, as a function of a tuple in which its totals begin at `Start`.
  template <std::size_t Start>
  static auto result_from() {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return Kind::template finish<value_type>(upsweep::get<Start + I>()...);
    }
    (std::make_index_sequence<total_count>());
  }

  static value_type of_nothing() { return Kind::template of_nothing<value_type>(); }

  Source source;
};

/// `Kind` of the elements, converted to `T`.
template <class Kind, class T, class Values>
auto reduction_of(const Values& values) {
  auto source = upsweep::cast<T>(values);
  return reduction<Kind, decltype(source)>{std::move(source)};
}

}  // namespace upsweep::detail
