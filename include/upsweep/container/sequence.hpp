// The members that all containers share: iterators, element access and comparison.
#pragma once

#include <upsweep/container/comparison.hpp>
#include <upsweep/container/statement.hpp>
#include <upsweep/container/storage.hpp>
#include <upsweep/iterator/buffer_iterator.hpp>
#include <upsweep/iterator/reverse_iterator.hpp>

namespace upsweep::detail {

/// The base of `Container`, whose elements can be written unless `T` is const.
template <class Container, class T>
class sequence : public lambda::operand_base {
  static_assert(detail::check_element<std::remove_const_t<T>>());

 public:
  using container_type = Container;
  using value_type = std::remove_const_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using iterator = buffer_iterator<T>;
  using const_iterator = buffer_iterator<const T>;
  using reference = typename iterator::reference;
  using const_reference = value_type;
  using reverse_iterator = upsweep::reverse_iterator<iterator>;
  using const_reverse_iterator = upsweep::reverse_iterator<const_iterator>;

  static constexpr unsigned leaves = array_leaves;

  const buffer& get_buffer() const noexcept { return storage_.memory(); }
  const command_queue& get_queue() const { return storage_.queue(); }

  bool empty() const noexcept { return size() == 0; }
  size_type size() const noexcept { return storage_.size(); }

  iterator begin() noexcept { return {get_buffer(), 0}; }
  iterator end() noexcept { return {get_buffer(), size()}; }
  const_iterator begin() const noexcept { return {get_buffer(), 0}; }
  const_iterator end() const noexcept { return {get_buffer(), size()}; }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  /// Every access is a blocking transfer. It is checked, and throws `out_of_range`.
  reference at(size_type index) { return *iterator(get_buffer(), checked(index)); }
  value_type at(size_type index) const { return *const_iterator(get_buffer(), checked(index)); }
  reference operator[](size_type index) { return at(index); }
  value_type operator[](size_type index) const { return at(index); }
  reference front() { return at(0); }
  value_type front() const { return at(0); }
  reference back() { return at(size() - 1); }
  value_type back() const { return at(size() - 1); }

  array_leaf<const_iterator> as_leaf() const { return {{}, begin(), size()}; }

  // Each gives a mask, which also converts to the `bool` that `std`'s containers would give.
#define UPSWEEP_COMPARISON(symbol, name, Needed)                                  \
  friend auto operator symbol(const Container& a,                                 \
                              const Container& b) requires Needed<value_type> {   \
    return detail::make_node(container_comparison<name##_op, std::name>{}, a, b); \
  }
  UPSWEEP_COMPARISON(==, equal_to, device_value)
  UPSWEEP_COMPARISON(!=, not_equal_to, device_value)
  UPSWEEP_COMPARISON(<, less, std::three_way_comparable)
  UPSWEEP_COMPARISON(<=, less_equal, std::three_way_comparable)
  UPSWEEP_COMPARISON(>, greater, std::three_way_comparable)
  UPSWEEP_COMPARISON(>=, greater_equal, std::three_way_comparable)
#undef UPSWEEP_COMPARISON

  friend auto operator<=>(const Container& a,
                          const Container& b) requires std::three_way_comparable<value_type> {
    return detail::lexicographic_order(a.as_leaf(), b.as_leaf());
  }

 protected:
  explicit sequence(storage elements) noexcept : storage_(std::move(elements)) {}

  size_type checked(size_type index) const { return checked_index(index, size()); }

  storage storage_;
};

}  // namespace upsweep::detail
