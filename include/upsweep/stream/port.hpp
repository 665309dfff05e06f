// A host range while it is streamed, and the iterator through which kernels see it.
#pragma once

#include <functional>
#include <span>
#include <upsweep/iterator/transform_iterator.hpp>
#include <vector>

namespace upsweep::detail {

class pipeline;

struct stream_port {
  using slices = std::vector<std::span<const char>>;

  bool is_read_and_written() const { return from != nullptr && to != nullptr; }

  /// The memory of its first `n` elements, or none.
  std::span<const char> read(std::uint64_t n) const {
    return {from, from != nullptr ? n * element_bytes : 0};
  }
  std::span<const char> written(std::uint64_t n) const {
    return {to, to != nullptr ? n * element_bytes : 0};
  }

  pipeline& owner;
  std::size_t element_bytes;
  const char* from = nullptr;  ///< Null if kernels only write it.
  char* to = nullptr;          ///< Null if they only read it.
  bool is_packed = false;      ///< Whether a chunk may give fewer elements than it took.
  bool works_in_place = true;  ///< A kernel that overwrote its keys would take a copy of them.
  /// If there is one, it gives the parts of each chunk in turn, in place of `from`.
  std::function<slices(std::uint64_t chunk)> gather{};

  std::vector<buffer> slots{};  ///< Chunks take them in turn. None if the device works in place.
  buffer window{};              ///< The current chunk.
  std::uint64_t base = 0;       ///< That chunk's first position.
};

/// It counts through the whole range, but only the current chunk can be bound.
template <class T>
class stream_iterator : public iterator_facade<stream_iterator<T>, T> {
 public:
  explicit stream_iterator(stream_port& port) : port_(&port) {}

  stream_port& port() const noexcept { return *port_; }

  void advance(std::ptrdiff_t n) noexcept { index_ += n; }
  std::ptrdiff_t distance_from(const stream_iterator& other) const noexcept {
    return index_ - other.index_;
  }

  term emit_load(range_hooks& hooks) const { return hooks.load(type_of<T>()); }
  void emit_store(range_hooks& hooks, const term& value) const { hooks.store(type_of<T>(), value); }
  void bind(arguments& bound) const {
    bound.elements(port_->window.shared_state().get(),
                   index_ - static_cast<std::int64_t>(port_->base), sizeof(T));
  }

 private:
  stream_port* port_;
  std::int64_t index_ = 0;
};

template <class T>
pipeline& pipeline_of(const stream_iterator<T>& first) {
  return first.port().owner;
}
template <class Expression, class T, class... Others>
pipeline& pipeline_of(const applying_iterator<Expression, stream_iterator<T>, Others...>& first) {
  return first.base().port().owner;
}

/// What an algorithm gets for a host range, perhaps with a function applied.
template <class It>
concept streamed = requires(const It& first) {
  detail::pipeline_of(first);
};

}  // namespace upsweep::detail
