// A part of an array, or any device range, as an operand of array expressions.
#pragma once

#include <upsweep/container/statement.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/strided_iterator.hpp>
#include <upsweep/iterator/zip_iterator.hpp>

namespace upsweep {

/// A pair of iterators. Copying it copies those; assigning to it writes its elements.
template <device_iterator It>
class slice_view : public lambda::operand_base {
 public:
  using value_type = detail::value_of<It>;
  static constexpr unsigned leaves = detail::array_leaves;

  slice_view(It first, std::uint64_t count) : first_(std::move(first)), count_(count) {}
  slice_view(const slice_view&) = default;
  ~slice_view() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): a statement may overlap its target
  const slice_view& operator=(const slice_view& values) const {
    detail::assign_elements(first_, count_, values);
    return *this;
  }
  template <detail::assignable_to<slice_view> Value>
  const slice_view& operator=(const Value& value) const {
    detail::assign_elements(first_, count_, value);
    return *this;
  }

  /// Refused, since `std::swap` and `erase` would take it for a move and lose elements.
  slice_view& operator=(slice_view&& other) & {  // NOLINT(performance-noexcept-move-constructor)
    static_assert(sizeof(other) == 0,
                  "upsweep: a named slice cannot be moved onto. To write its elements, declare it "
                  "const; to exchange them, call swap without `std::`.");
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-exception-escape)
  friend void swap(slice_view a, slice_view b) {
    detail::assign_elements(upsweep::make_zip_iterator(a.first_, b.first_), a.count_,
                            upsweep::make_tuple(b, a));
  }

  /// A checked, blocking transfer of one element.
  typename It::reference operator[](std::size_t index) const {
    return *detail::after(first_, detail::checked_index(index, count_));
  }
  It begin() const { return first_; }
  It end() const { return detail::after(first_, count_); }
  std::size_t size() const noexcept { return count_; }
  bool empty() const noexcept { return count_ == 0; }

  detail::array_leaf<It> as_leaf() const { return {{}, first_, count_}; }

 private:
  It first_;
  std::uint64_t count_;
};

/// The elements of `[first, last)`, which may be fancy iterators.
template <device_iterator It>
slice_view<It> slice(const It& first, const It& last) {
  return {first, detail::length_of(first, last)};
}

/// The elements at the positions from `from` up to, but without, `to`.
///
///     slice(u, 1, n - 1) = (slice(u, 0, n - 2) + slice(u, 2, n)) / 2;
template <any_range Range>
auto slice(Range&& values, std::size_t from, std::size_t to) {
  const auto first = std::ranges::begin(values);
  const std::uint64_t count = detail::length_of(first, std::ranges::end(values));
  if (from > to || to > count) {
    detail::fail<out_of_range>("there is no slice from $0 to $1 in an array of $2",
                               {from, to, count});
  }
  return slice_view(detail::after(first, from), to - from);
}

/// Every `step`th of those, from the last one if `step` is negative.
template <any_range Range>
auto slice(Range&& values, std::size_t from, std::size_t to, std::ptrdiff_t step) {
  const auto all = upsweep::slice(values, from, to);
  const strided_iterator first(step > 0 ? all.begin() : all.end() - 1, step);
  return slice_view(first, detail::divide_up(all.size(), std::abs(step)));
}

}  // namespace upsweep
