// The iterator of containers and of plain buffers.
#pragma once

#include <upsweep/iterator/buffer_value.hpp>
#include <upsweep/iterator/facade.hpp>

namespace upsweep {

/// A position in a buffer of `T`s, which it keeps alive. With a `const T` it cannot be written.
template <class T>
class buffer_iterator
    : public detail::iterator_facade<
          buffer_iterator<T>, std::remove_const_t<T>,
          std::conditional_t<std::is_const_v<T>, std::remove_const_t<T>, buffer_value<T>>> {
  using element = std::remove_const_t<T>;

 public:
  buffer_iterator() = default;
  buffer_iterator(buffer memory, std::size_t index)
      : memory_(std::move(memory)), index_(static_cast<std::int64_t>(index)) {}

  template <std::same_as<element> Mutable>
  requires std::is_const_v<T> buffer_iterator(const buffer_iterator<Mutable>& other)
      : buffer_iterator(other.get_buffer(), other.get_index()) {}

  const buffer& get_buffer() const noexcept { return memory_; }
  std::size_t get_index() const noexcept { return static_cast<std::size_t>(index_); }

  typename buffer_iterator::reference operator*() const { return here(); }
  element read(queue_ref queue = {}) const { return here().read(queue); }
  void write(const element& value, queue_ref queue = {}) const requires(!std::is_const_v<T>) {
    here().write(value, queue);
  }

  void advance(std::ptrdiff_t n) noexcept { index_ += n; }
  std::ptrdiff_t distance_from(const buffer_iterator& other) const {
    if (!detail::is_same_memory(memory_, other.memory_)) {
      detail::fail<invalid_argument>(
          "two iterators belong to different containers, or one is from before its vector grew. "
          "Take `first` and `last` from one container, after any resize.");
    }
    return index_ - other.index_;
  }

  detail::term emit_load(detail::range_hooks& hooks) const {
    return hooks.load(detail::type_of<element>());
  }
  void emit_store(detail::range_hooks& hooks, const detail::term& value) const
      requires(!std::is_const_v<T>) {
    hooks.store(detail::type_of<element>(), value);
  }
  void bind(detail::arguments& bound) const {
    bound.elements(memory_.shared_state().get(), index_, sizeof(T));
  }

  /// Where `count` elements from here lie, after checking that the container holds them.
  detail::byte_address address(std::uint64_t count, detail::access use) const {
    detail::arguments::check_bounds(memory_.shared_state().get(), index_, count, sizeof(T), use);
    return {memory_.state(), get_index() * sizeof(T)};
  }

 private:
  buffer_value<element> here() const { return {memory_, index_}; }

  buffer memory_;
  std::int64_t index_ = 0;
};

template <device_value T>
buffer_iterator<T> make_buffer_iterator(const buffer& memory, std::size_t index = 0) {
  return {memory, index};
}

namespace detail {
template <class It>
inline constexpr bool is_buffer_iterator = false;
template <class T>
inline constexpr bool is_buffer_iterator<buffer_iterator<T>> = true;
}  // namespace detail

}  // namespace upsweep
