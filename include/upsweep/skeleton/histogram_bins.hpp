// The bins of a histogram: checks their bounds, and works out what a kernel needs to find them.
#pragma once

#include <limits>
#include <upsweep/kernel/histogram_bins.hpp>
#include <upsweep/skeleton/samples.hpp>
#include <utility>

namespace upsweep::detail::skeleton {

inline cl_uint checked_bins(std::integral auto bins) {
  constexpr cl_uint most = 1 << 30;
  if (count_of(bins) - 1 >= most) {
    fail<invalid_argument>("a histogram has 1 to $0 bins, not $1", {most, bins});
  }
  return static_cast<cl_uint>(bins);
}

[[noreturn]] UPSWEEP_COLD inline void fail_bounds(const char* fault) {
  fail<invalid_argument>("the histogram's bounds $0", {fault});
}

inline void check_rising(bool is_rising) {
  if (!is_rising) fail_bounds("must be numbers with `low` below `high`, which is in no bin");
}

/// Gives kernel arguments of one type these names.
UPSWEEP_COLD inline void name_values(program_text& program, const device_type& type,
                                     std::initializer_list<const char*> names) {
  for (const char* name : names) {
    program.constant(name, format("(env->$0)", {program.member_argument(type)}));
  }
}

UPSWEEP_COLD inline void define_even_bins(program_text& program, const device_type& level,
                                          std::string_view code) {
  name_lanes(program, "level", level);
  program.constant("HAS_LANES", program.wants_lanes);
  program.add_code(code, program.wants_lanes);
}

/// Even bins between integers. Their arithmetic takes 32 bits unless the elements or the distance
/// between the bounds need more.
template <class Sample>
class integer_bins {
 public:
  template <class Low, class High>
  integer_bins(cl_uint bins, Low low, High high) : is_wide_(sizeof(Sample) > 4) {
    check_rising(std::cmp_less(low, high));
    const auto word = [](auto x) { return static_cast<std::uint64_t>(x); };
    if (std::cmp_less(low, 0) && std::cmp_greater_equal(high, word(low))) {
      fail_bounds("must be less than 2^64 apart");
    }
    const std::uint64_t width = word(high) - word(low);
    is_wide_ |= width > std::uint64_t{1} << 32;

    // Only values that an element can have are tested for, so that none wraps into the bounds.
    constexpr auto least = +std::numeric_limits<Sample>::min();
    constexpr auto most = +std::numeric_limits<Sample>::max();
    is_reachable = std::cmp_less_equal(low, most) && std::cmp_greater(high, least);
    const std::uint64_t first = std::cmp_less(low, least) ? word(least) : word(low);
    const std::uint64_t last = std::cmp_greater(high, most) ? word(most) : word(high) - 1;

    std::uint64_t rest = bins % width;
    const std::uint64_t upper = next_fraction(rest, width);
    const std::uint64_t lower = next_fraction(rest, width);
    // `rest` is at most `width - 1`, so rounding up cannot carry out of a word.
    wide_ = {word(low), first, last - first, bins / width, upper, lower + (rest != 0 ? 1 : 0)};
    for (std::size_t i = 0; i < wide_.size(); ++i) narrow_[i] = static_cast<cl_uint>(wide_[i]);
  }

  void bind(arguments& bound) const {
    bound.depends_on(is_wide_ ? 1 : 0);
    for (std::size_t i = 0; i < wide_.size(); ++i) {
      is_wide_ ? bound.value(wide_[i]) : bound.value(narrow_[i]);
    }
  }

  UPSWEEP_COLD void define(program_text& program) const {
    const device_type& level = is_wide_ ? type_of<cl_ulong>() : type_of<cl_uint>();
    program.constant("WIDE", is_wide_);
    name_values(program, level,
                {"LOW", "LEAST", "SPAN", "WHOLE", "UPPER_FRACTION", "LOWER_FRACTION"});
    define_even_bins(program, level, kernels::integer_bins);
  }

  bool is_reachable;  ///< Whether an element can lie between the bounds.

 private:
  /// The next word of `rest / width`, by long division.
  std::uint64_t next_fraction(std::uint64_t& rest, std::uint64_t width) const {
    std::uint64_t digits = 0;
    for (int bit = 0; bit < (is_wide_ ? 64 : 32); ++bit) {
      const std::uint64_t digit = rest >= width - rest ? 1 : 0;
      rest = 2 * rest - digit * width;
      digits = 2 * digits + digit;
    }
    return digits;
  }

  bool is_wide_;
  std::array<std::uint64_t, 6> wide_{};
  std::array<cl_uint, 6> narrow_{};
};

/// Even bins in floating-point arithmetic.
template <class Level>
class floating_bins {
 public:
  floating_bins(cl_uint bins, Level low, Level high) : low_(low), high_(high) {
    check_rising(low < high);
    constexpr Level most = std::numeric_limits<Level>::max();
    const double width = high - low;
    if (width > most) fail_bounds("and the distance between them must be finite");
    if (bins / width >= most) fail_bounds("are too close together for so many bins");
    // It is rounded up, so that an element on an edge is in the bin that starts there.
    scale_ = static_cast<Level>(bins / width);
    if (UPSWEEP_FMA(scale_, width, -static_cast<double>(bins)) < 0) {
      using bits = std::conditional_t<sizeof(Level) == 4, std::uint32_t, std::uint64_t>;
      scale_ = std::bit_cast<Level>(std::bit_cast<bits>(scale_) + 1);
    }
  }

  void bind(arguments& bound) const {
    for (const Level* each : {&low_, &high_, &scale_}) bound.value(*each);
  }

  UPSWEEP_COLD void define(program_text& program) const {
    name_values(program, type_of<Level>(), {"LOW", "HIGH", "SCALE"});
    define_even_bins(program, type_of<Level>(), kernels::floating_bins);
  }

  static constexpr bool is_reachable = true;

 private:
  Level low_, high_, scale_;
};

template <class Element, class Low, class High>
auto even_bins(cl_uint bins, const Low& low, const High& high) {
  using sample = sample_t<Element>;
  using bound = std::common_type_t<sample_t<Low>, sample_t<High>>;
  if constexpr (std::is_integral_v<sample> && std::is_integral_v<bound>) {
    return integer_bins<sample>(bins, +low, +high);
  } else {
    using level = std::conditional_t<std::is_integral_v<sample>, bound, sample>;
    return floating_bins<level>(bins, static_cast<level>(low), static_cast<level>(high));
  }
}

/// Bins between the `count` edges from `first`.
template <class Element, class Edges>
struct edge_bins {
  using sample = sample_t<Element>;
  using edge = sample_t<value_of<Edges>>;
  using common = std::common_type_t<sample, edge>;
  static constexpr bool loses_sign =
      std::is_unsigned_v<common> && (std::is_signed_v<sample> || std::is_signed_v<edge>);
  static_assert(!loses_sign || sizeof(common) < 8,
                "upsweep: no type holds both these elements and these edges. Give them one type.");

  void bind(arguments& bound) const { bound.range(first, count, access::capture); }

  UPSWEEP_COLD void define(program_text& program) const {
    define_reader<std::conditional_t<loses_sign, cl_long, common>>(program, "edges", first);
    program.add_code(kernels::edge_bins);
  }

  static constexpr bool is_reachable = true;

  const Edges& first;
  std::uint64_t count;
};

}  // namespace upsweep::detail::skeleton
