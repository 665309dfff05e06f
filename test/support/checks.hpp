// Checks of results, errors and costs.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>

#include "support/samples.hpp"

/// Oclgrind, which manages only some thousands of elements a second.
bool on_simulator();

bool on_rusticl();

/// A small group size that is no power of two.
std::size_t tiny_group();

bool has_double();
#define SKIP_WITHOUT_DOUBLE() \
  if (!has_double()) GTEST_SKIP() << "the device has no fp64"

us::command_queue new_queue(cl_command_queue_properties properties = 0);

/// A queue in the default context that no container belongs to.
const us::command_queue& second_queue();

/// Enough elements of this size for several of any policy's tiles.
std::size_t several_tiles(std::size_t element_bytes);

/// A range's length, and where its input and output start in their buffers.
struct placement {
  std::size_t size, input_offset, output_offset;
};
std::ostream& operator<<(std::ostream& out, const placement& where);

/// 0, the powers of two and their neighbours, and `largest`, at changing offsets.
std::vector<placement> placements(std::size_t largest);

testing::AssertionResult has_parts(const std::string& text, const std::vector<std::string>& parts);

/// Whether `action` throws an `Error` whose message has all of `parts`.
template <class Error>
testing::AssertionResult throws(const std::function<void()>& action,
                                const std::vector<std::string>& parts = {}) {
  static_assert(std::is_base_of_v<us::error, Error>);
  try {
    action();
  } catch (const Error& thrown) {
    return has_parts(thrown.what(), parts);
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

/// Whether `condition` comes to hold. Runtimes let go of finished commands on their own threads.
bool eventually(const std::function<bool()>& condition);

/// What `action` adds to `statistics()`.
us::basic_counts<std::uint64_t> cost_of(const std::function<void()>& action);

/// Whether `actual` is a prefix of `expected`. A failure names the first difference only.
template <class T>
testing::AssertionResult begins(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() > expected.size()) return testing::AssertionFailure() << "too many elements";
  if (std::equal(actual.begin(), actual.end(), expected.begin()))
    return testing::AssertionSuccess();
  std::size_t at = 0;
  while (actual[at] == expected[at]) ++at;
  return testing::AssertionFailure()
         << "element " << at << " of " << actual.size() << " is "
         << testing::PrintToString(actual[at]) << ", not " << testing::PrintToString(expected[at]);
}

template <class T>
testing::AssertionResult same(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " elements, not " << expected.size();
  }
  return begins(actual, expected);
}

template <class T>
testing::AssertionResult holds(const us::vector<T>& actual, const std::vector<T>& expected) {
  return same(us::to_host(actual), expected);
}

/// Bytes in the middle of a buffer that is otherwise filled with a pattern.
class guarded_bytes {
 public:
  guarded_bytes(std::size_t before, std::size_t bytes, std::size_t after);

  const us::buffer& memory() const { return memory_; }
  void write(const void* from) const;
  /// Fails the test if the pattern around the bytes has changed.
  void read(void* to) const;

 private:
  std::size_t before_, bytes_;
  us::buffer memory_;
};

/// A device range whose neighbours must stay untouched.
template <class T>
class guarded {
 public:
  guarded(std::size_t size, std::size_t offset)
      : size_(size),
        offset_(offset),
        bytes_(offset * sizeof(T), size * sizeof(T), 64 * sizeof(T)) {}

  /// The first `size` of `values`.
  guarded(const std::vector<T>& values, std::size_t size, std::size_t offset)
      : guarded(size, offset) {
    if constexpr (std::is_same_v<T, bool>) {
      bytes_.write(converted<uchar_>(values).data());
    } else {
      bytes_.write(values.data());
    }
  }

  us::buffer_iterator<T> begin() const { return {bytes_.memory(), offset_}; }
  us::buffer_iterator<T> end() const { return {bytes_.memory(), offset_ + size_}; }

  std::vector<T> values() const {
    std::vector<std::conditional_t<std::is_same_v<T, bool>, uchar_, T>> stored(size_);
    bytes_.read(stored.data());
    if constexpr (std::is_same_v<T, bool>) {
      EXPECT_TRUE(std::all_of(stored.begin(), stored.end(), [](uchar_ b) { return b <= 1; }));
      return converted<bool>(stored);
    } else {
      return stored;
    }
  }

 private:
  std::size_t size_, offset_;
  guarded_bytes bytes_;
};

/// Takes the input range and the output's start, and returns the output's end.
template <class T, class U>
using writing_call =
    std::function<us::buffer_iterator<U>(const guarded<T>&, const us::buffer_iterator<U>&)>;

/// Checks that `call` turns each prefix of `input` into that prefix of `expected`: at every
/// placement, and in place where the types allow it.
template <class T, class U>
void expect_writes(const std::vector<T>& input, const std::vector<U>& expected,
                   const std::type_identity_t<writing_call<T, U>>& call) {
  for (const placement& where : placements(input.size())) {
    SCOPED_TRACE(where);
    const guarded<T> in(input, where.size, where.input_offset);
    const guarded<U> out(where.size, where.output_offset);
    ASSERT_TRUE(call(in, out.begin()) == out.end());
    ASSERT_TRUE(begins(out.values(), expected));
    if constexpr (std::is_same_v<T, U>) {
      call(in, in.begin());
      ASSERT_TRUE(begins(in.values(), expected)) << "in place";
    }
  }
}

/// Checks that `call` gives `totals[n]` for the first `n` of `input`, at every placement.
template <class T, class Total>
void expect_totals(const std::vector<T>& input, const std::vector<Total>& totals,
                   const std::type_identity_t<std::function<Total(const guarded<T>&)>>& call) {
  for (const placement& where : placements(input.size())) {
    ASSERT_EQ(call(guarded<T>(input, where.size, where.input_offset)), totals[where.size]) << where;
  }
}
