// How a case describes its ranges, for any size and any library. C++17, for nvcc.
#pragma once

#include <cstddef>
#include <optional>

#include "data.hpp"
#include "elements.hpp"

namespace bench {

/// What a call on `u32` promises about the order of its output, relative to a position in it.
enum class order {
  everywhere,
  before,  // the elements from the position on may be in any order
  around,  // so may those on either side of it
  nowhere,
};

struct moments {
  double mean, variance;
};

/// A part of an array that a case reads or writes. The floor and the check follow from these.
struct place {
  array which = array::bits;
  std::size_t element_bytes = 0;
  double reads = 1;                  // how often each element must be read, on average
  std::optional<array> source = {};  // in place: what it is restored from before each call
  double start = 0, stop = 1;        // as shares of n
  std::size_t offset = 0;
  std::size_t fixed_length = 0;  // replaces `stop`
  std::size_t stride = 1;
  bool ends_at_result = true;  // an output holds nothing past the position that the call returns
  order ordered = order::everywhere;
  double tolerance = 0;  // the relative error allowed in the results of a case with this place
  std::optional<moments> drawn_from = {};  // of random floats, which are checked by these alone

  std::size_t first(std::size_t n) const { return share(start, n) + offset; }

  std::size_t length(host_data& host, std::size_t n) const {
    if (is_offsets(which)) return host.offset_count(which);
    return fixed_length != 0 ? fixed_length : share(stop, n) - share(start, n);
  }

  std::size_t end_byte(host_data& host, std::size_t n) const {
    return (first(n) + length(host, n) * stride) * element_bytes;
  }

  static std::size_t share(double part, std::size_t n) {
    return static_cast<std::size_t>(part * static_cast<double>(n));
  }
};

/// How a place is passed. A library without a derived form passes its base.
namespace form {
struct first {};
struct first_last {};
struct container : first_last {};
struct fitted : first {};  // in a buffer that ends where the result does
struct scalar : first {};  // one element, as a scalar on the device
struct adapted {};         // a library may lack these
struct reversed : adapted {};
struct strided : adapted {};
struct squared : adapted {};
template <array Indices>
struct permuted : adapted {};
}  // namespace form

inline constexpr std::size_t stride_of_strided = 2;

template <class T, class Form>
struct operand : place {
  operand at(std::size_t elements) const { return with(&place::offset, elements); }
  operand part(double from, double to) const {
    return with(&place::start, from).with(&place::stop, to);
  }
  operand only(std::size_t elements) const { return with(&place::fixed_length, elements); }
  operand reading(double times) const { return with(&place::reads, times); }
  operand ordering(order where) const { return with(&place::ordered, where); }
  operand within(double error) const { return with(&place::tolerance, error); }
  operand drawn(double mean, double variance) const {
    return with(&place::drawn_from, std::optional(moments{mean, variance}));
  }
  /// All of this output is checked, whatever position the call returns.
  operand whole() const { return with(&place::ends_at_result, false); }

  template <class Other>
  operand<T, Other> as() const {
    return {*this};
  }

  template <class Value>
  operand with(Value place::*member, Value value) const {
    operand changed = *this;
    changed.*member = value;
    return changed;
  }
};

/// An input's first and last.
template <class T = u32>
operand<T, form::first_last> range(array which = array::bits) {
  return {{which, sizeof(T)}};
}

/// An input's first.
template <class T = u32>
operand<T, form::first> in(array which = array::bits) {
  return {{which, sizeof(T)}};
}

template <class T = u32>
operand<T, form::first> out(array which = array::output) {
  return in<T>(which).reading(0);
}

template <class T = u32>
operand<T, form::first> second_out() {
  return out<T>(array::second_output);
}

/// The first and last of an output that starts as a copy of `source`.
template <class T = u32>
auto in_place(array source = array::bits, array which = array::output) {
  return range<T>(which).with(&place::source, std::optional(source));
}

/// A count or a value that grows with the case: `Result{share * n}`.
template <class Result, class Number = Result>
struct of_n {
  double share = 1;
};

}  // namespace bench
