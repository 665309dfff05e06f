// An array of a fixed size in device memory.
#pragma once

#include <array>
#include <initializer_list>
#include <upsweep/algorithm/copy.hpp>
#include <upsweep/algorithm/fill.hpp>
#include <upsweep/container/sequence.hpp>

namespace upsweep {

/// Has `std::array`'s interface, and belongs to a queue as a `vector` does. It always holds `N`
/// elements in one buffer, so moving copies, and assigning or swapping keeps iterators valid.
///
///     array<int, 256> counts;  // zeros
///     array<float, 3> weights{0.25f, 0.5f, 0.25f};
template <class T, std::size_t N>
class array : public detail::sequence<array<T, N>, T> {
  static_assert(!std::is_const_v<T>, "upsweep: make the array const, not its elements");
  using base = detail::sequence<array, T>;

  template <class Range>
  static constexpr bool is_host_array = std::is_aggregate_v<Range> &&
                                        sizeof(Range) == sizeof(T) * N;

 public:
  static constexpr std::size_t static_size = N;

  /// All bytes start as zeros.
  array() : array(command_queue()) {}
  explicit array(const context& owner) : array(detail::queue_for(owner)) {}
  explicit array(const command_queue& queue) : base(allocate(queue)) { this->storage_.zero(0, N); }

  /// Elements that the list leaves out are zeros.
  array(std::initializer_list<T> values, const command_queue& queue = {}) : array(queue) {
    upsweep::copy(values, this->begin());
  }

  /// From a host or device range of `N` elements. Only a host array, an expression or a slice
  /// converts implicitly.
  template <any_range Range>
  requires(!std::is_same_v<Range, array>) explicit(!is_host_array<Range> &&
                                                   !detail::array_view<Range>)
      array(const Range& values, const command_queue& queue = {})
      : base(allocate(queue)) {
    assign(values);
  }
  template <any_range Range>
  array(const Range& values, const context& owner) : array(values, detail::queue_for(owner)) {}

  array(const array& other) = default;
  array(const array& other, const command_queue& queue) : base(allocate(queue)) { assign(other); }
  ~array() = default;

  array& operator=(const array& other) {
    if (this != &other) assign(other);
    return *this;
  }
  template <any_range Range>
  requires(!detail::array_view<Range>) array& operator=(const Range& values) {
    assign(values);
    return *this;
  }
  template <detail::operand Value>
  requires(detail::array_view<Value> || !any_range<const Value>) array& operator=(
      const Value& value) {
    detail::assign_elements(this->begin(), N, value);
    return *this;
  }

  static constexpr std::size_t size() noexcept { return N; }
  static constexpr std::size_t max_size() noexcept { return N; }

  void fill(const T& value, queue_ref queue = {}) { upsweep::fill(*this, value, queue); }

  void swap(array& other, queue_ref queue = {}) {  // NOLINT(bugprone-exception-escape)
    const array held(*this);
    upsweep::copy(other, this->begin(), queue);
    upsweep::copy(held, other.begin(), queue);
  }
  friend void swap(array& a, array& b) { a.swap(b); }  // NOLINT(bugprone-exception-escape)

 private:
  static detail::storage allocate(const command_queue& queue) {
    return detail::storage(sizeof(T), queue).sibling(N);
  }

  template <class Range>
  void assign(const Range& values) {
    const std::uint64_t count =
        detail::length_of(std::ranges::begin(values), std::ranges::end(values));
    if (count != N) {
      detail::fail<invalid_argument>("an array of $0 elements cannot take a range of $1",
                                     {N, count});
    }
    upsweep::copy(values, this->begin());
  }
};

template <class T, std::size_t N>
array(const std::array<T, N>&, const command_queue& = {}) -> array<T, N>;

}  // namespace upsweep
