// Moves any device range to and from host memory.
#pragma once

#include <algorithm>
#include <memory>
#include <upsweep/skeleton/host_copy.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep::detail {

template <class It, class T>
concept contiguous_of = std::contiguous_iterator<It> && std::is_same_v<std::iter_value_t<It>, T>;

/// Fancy iterators and conversions go through memory of their own, a piece of this size at a time.
template <class T>
inline constexpr std::uint64_t staged_elements = std::max<std::size_t>(1, (64 << 20) / sizeof(T));

/// Calls `use(done, count)` for each piece of `n` elements.
template <class T, class Use>
void in_pieces(std::uint64_t n, Use use) {
  for (std::uint64_t done = 0; done < n; done += staged_elements<T>) {
    use(done, std::min(n - done, staged_elements<T>));
  }
}

/// Device memory for any one of those pieces.
template <class T>
buffer_iterator<T> stage_for(const command_queue& queue, std::uint64_t n) {
  return {allocate_scratch(queue.state(), std::min(n, staged_elements<T>), sizeof(T)), 0};
}

/// The copy of `n` elements between `position`, which is checked, and `host`.
template <class T>
host_transfer transfer_at(const buffer_iterator<T>& position, std::uint64_t n, access use,
                          const void* host) {
  return {position.get_buffer(), position.address(n, use).offset, n * sizeof(T),
          static_cast<char*>(const_cast<void*>(host)), use == access::write};
}

/// Copies `n` elements, at least one, to the host.
template <class In>
void download(const In& from, std::uint64_t n, value_of<In>* to, const command_queue& queue) {
  using T = value_of<In>;
  if constexpr (is_buffer_iterator<In>) {
    run_host_copy(queue, transfer_at(from, n, access::read, to));
  } else {
    const auto stage = stage_for<T>(queue, n);
    in_pieces<T>(n, [&](std::uint64_t done, std::uint64_t count) {
      skeleton::map(after(from, done), count, stage, queue);
      download(stage, count, to + done, queue);
    });
  }
}

/// Copies `n` elements, at least one, from the host.
template <class T, class Out>
void upload(const T* from, std::uint64_t n, const Out& to, const command_queue& queue) {
  if constexpr (is_buffer_iterator<Out>) {
    run_host_copy(queue, transfer_at(to, n, access::write, from));
  } else {
    const auto stage = stage_for<T>(queue, n);
    in_pieces<T>(n, [&](std::uint64_t done, std::uint64_t count) {
      upload(from + done, count, stage, queue);
      skeleton::map(stage, count, after(to, done), queue);
    });
  }
}

template <class T>
using host_array = std::unique_ptr<T[]>;

/// Touching fresh memory in small pages would take many times as long as a transfer to it.
template <class T>
host_array<T> allocate_host(std::uint64_t n) {
  auto values = std::make_unique_for_overwrite<T[]>(n);
  os::prefer_huge_pages(values.get(), n * sizeof(T));
  return values;
}

/// Calls `use(values, done, count)` for each piece of `n` elements, with host memory for it.
template <class T, class Use>
void in_host_pieces(std::uint64_t n, Use use) {
  const auto values = allocate_host<T>(std::min(n, staged_elements<T>));
  in_pieces<T>(n, [&](std::uint64_t done, std::uint64_t count) { use(values.get(), done, count); });
}

/// The elements of a range that can be read only once.
template <class T, class In, class End>
std::vector<T> read_all(In first, End last) {
  std::vector<T> values;
  for (; first != last; ++first) values.push_back(static_cast<T>(*first));
  return values;
}

/// Whether a copy's two sides are in different contexts. A side without a buffer fits any.
template <class In, class Out>
bool crosses_contexts(const In& first, std::uint64_t n, const Out& out) {
  const cl_context source = context_of(first, n, access::read);
  if (source == nullptr) return false;
  const cl_context target = context_of(out, n, access::write);
  return target != nullptr && target != source;
}

/// The queue for one side of a copy between contexts: `given` if it is in that side's context.
template <class It>
command_queue queue_beside(const It& side, std::uint64_t n, access use, queue_ref given) {
  arguments bound;
  bound.range(side, n, use);
  for (const stream& each : bound.streams()) {
    if (given.state() != nullptr && each.memory != nullptr &&
        each.memory->owner != given.state()->owner.get()) {
      return choose_queue({}, bound);
    }
  }
  return choose_queue(given, bound);
}

/// The context of an iterator's buffers, or null if it has none.
template <class It>
cl_context context_of(const It& it, std::uint64_t n, access use) {
  arguments bound;
  bound.range(it, n, use);
  for (const stream& each : bound.streams()) {
    if (each.memory != nullptr) return each.memory->owner;
  }
  return nullptr;
}

/// What dereferencing a `transform_iterator` gives.
template <device_iterator In>
value_of<In> read_element(const In& it) {
  value_of<In> value;
  download(it, 1, &value, skeleton::queue_of(it, 1, {}));
  return value;
}

}  // namespace upsweep::detail
