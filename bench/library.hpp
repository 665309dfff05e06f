// What a library must provide to run the table of cases. C++17, for nvcc.
//
// It has a member for each algorithm that it offers; `begin<T>(array)`; `byte_of(iterator)`, the
// position in its array; `pass(form, first, last)`, an operand's arguments as a tuple; and
// `translate(function or value)`. Any of the last four may return `absent`, which drops the case.
#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

// Boost 1.74 assumes that nvcc has no variadic macros.
#define BOOST_PP_VARIADICS 1
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "functions.hpp"
#include "implementation.hpp"

/// Defines the member `name` as a call of `target`, through the library's `BENCH_CALL(target)`.
#define BENCH_FORWARD_AS(name, target)       \
  template <class... Arguments>              \
  auto name(const Arguments&... arguments) { \
    return BENCH_CALL(target);               \
  }
#define BENCH_FORWARD_ONE(r, data, name) BENCH_FORWARD_AS(name, name)
#define BENCH_FORWARD(...) \
  BOOST_PP_SEQ_FOR_EACH(BENCH_FORWARD_ONE, , BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))

/// The algorithms that every library but CUB has, with the standard's arguments.
#define BENCH_FORWARD_COMMON()                                                                     \
  BENCH_FORWARD(count, min_element, max_element, minmax_element, find, find_if, find_if_not,       \
                all_of, any_of, none_of, equal, mismatch, is_sorted, is_partitioned, copy_n, fill, \
                fill_n, generate, generate_n, replace, reverse, reverse_copy, swap_ranges,         \
                adjacent_difference, stable_partition, set_union, set_intersection,                \
                set_difference, set_symmetric_difference)

/// The rest of those that the standard library has in parallel too.
#define BENCH_FORWARD_STANDARD()                                                                   \
  BENCH_FORWARD(copy, transform, exclusive_scan, count_if, find_end, find_first_of, adjacent_find, \
                search, search_n, lexicographical_compare, is_sorted_until, copy_if, remove,       \
                remove_if, remove_copy, remove_copy_if, unique, unique_copy, partition_copy,       \
                for_each_n, replace_if, replace_copy, replace_copy_if, rotate, rotate_copy, merge, \
                inplace_merge, includes, sort)

namespace bench {

struct absent {
  absent operator+(std::size_t) const { return {}; }
};

struct library {
  template <class It>
  static auto pass(form::first, const It& first, const It&) {
    return std::tuple(first);
  }

  template <class It>
  static auto pass(form::first_last, const It& first, const It& last) {
    return std::tuple(first, last);
  }

  template <class It>
  static std::tuple<absent> pass(form::adapted, const It&, const It&) {
    return {};
  }

  template <class Value>
  static Value translate(Value value) {
    return value;
  }

  template <class It>
  static auto first_last(const It& first, std::ptrdiff_t length) {
    return std::tuple(first, first + length);
  }
};

/// A library whose iterators are pointers into the arrays of `Arrays`.
template <class Arrays>
class pointer_library : public library {
 public:
  explicit pointer_library(Arrays& arrays) : arrays(&arrays) {}

  template <class T>
  T* begin(array which) {
    starts_.push_back(static_cast<char*>(arrays->get(which)));
    return static_cast<T*>(arrays->get(which));
  }

  std::size_t byte_of(const void* pointer) const {
    const char* const byte = static_cast<const char*>(pointer);
    const char* nearest = nullptr;
    for (const char* start : starts_) {
      if (start <= byte && start > nearest) nearest = start;
    }
    return byte - nearest;
  }

  Arrays* arrays;

 private:
  std::vector<const char*> starts_;
};

}  // namespace bench
