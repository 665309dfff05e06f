// Copies without waiting for the data.
#pragma once

#include <upsweep/algorithm/copy.hpp>
#include <upsweep/core/future.hpp>

namespace upsweep {
namespace detail {

template <class In>
event start_download(const In& from, std::uint64_t n, value_of<In>* to,
                     const command_queue& queue) {
  if constexpr (is_buffer_iterator<In>) {
    return start_host_copy(queue, transfer_at(from, n, access::read, to));
  } else {
    const auto stage = stage_for<value_of<In>>(queue, n);
    unwinding_guard guard;
    in_pieces<value_of<In>>(n, [&](std::uint64_t done, std::uint64_t count) {
      skeleton::map(after(from, done), count, stage, queue);
      start_download(stage, count, to + done, queue);
      guard.cover(queue.state());
    });
    return queue.enqueue_marker();
  }
}

template <class Out>
event start_upload(const value_of<Out>* from, std::uint64_t n, const Out& to,
                   const command_queue& queue) {
  if constexpr (is_buffer_iterator<Out>) {
    return start_host_copy(queue, transfer_at(to, n, access::write, from));
  } else {
    const auto stage = stage_for<value_of<Out>>(queue, n);
    unwinding_guard guard;
    in_pieces<value_of<Out>>(n, [&](std::uint64_t done, std::uint64_t count) {
      start_upload(from + done, count, stage, queue);
      guard.cover(queue.state());
      skeleton::map(stage, count, after(to, done), queue);
    });
    return queue.enqueue_marker();
  }
}

/// Whether `Host` points to memory that a transfer can use as it is for `Device`'s elements.
template <class Host, class Device>
concept transferable = device_side<Device> && contiguous_of<Host, value_of<Device>>;

/// Whether a copy of `n` elements needs the host's own work, as a conversion does.
template <class In, class Out>
bool copy_blocks(const In& first, std::uint64_t n, const Out& out) {
  if constexpr (device_iterator<In> && device_output<Out>) {
    return crosses_contexts(first, n, out);
  } else {
    return !transferable<In, Out> && !transferable<Out, In>;
  }
}

/// The queue that `copy` would end on.
template <class In, class Out>
command_queue queue_of_copy(const In& first, std::uint64_t n, const Out& out, queue_ref given) {
  if constexpr (device_output<Out>) {
    if constexpr (device_iterator<In>) {
      if (context_of(first, n, access::read) != nullptr && !copy_blocks(first, n, out))
        return skeleton::queue_of(first, n, given);
    }
    return queue_beside(out, n, access::write, given);
  } else {
    return queue_beside(first, n, access::read, given);
  }
}

/// Starts a copy of `n` elements, at least one, and moves `out` to its end.
template <class In, class Out>
event start_copy(const In& first, std::uint64_t n, Out& out, const command_queue& queue) {
  const Out start = out;
  if constexpr (transferable<Out, In>) {
    out = after(start, n);
    return start_download(first, n, std::to_address(start), queue);
  } else if constexpr (transferable<In, Out>) {
    out = after(start, n);
    return start_upload(std::to_address(first), n, start, queue);
  } else {
    out = upsweep::copy(first, std::next(first, static_cast<std::ptrdiff_t>(n)), start, queue);
    return queue.enqueue_marker();
  }
}

}  // namespace detail

/// As `copy`, but returns at once, and starts after the events in `after`. A host range must stay
/// as it is until the future is ready. The call blocks if the host range is not contiguous or has
/// another element type, or if the copy is between contexts.
///
///     future<float*> done = copy_async(x, host.data());
///     done.wait();
template <std::forward_iterator In, class Out>
requires detail::copies<In, Out> future<Out> copy_async(const In& first, const In& last, Out out,
                                                        queue_ref queue = {},
                                                        const wait_list& after = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  const command_queue chosen = detail::queue_of_copy(first, n, out, queue);
  if (detail::copy_blocks(first, n, out)) {
    // A barrier would hold back neither the host's reading nor another context's queue.
    for (const event& each : after) each.wait();
  } else if (!after.empty()) {
    chosen.enqueue_barrier(after);
  }
  event done = n != 0 ? detail::start_copy(first, n, out, chosen) : chosen.enqueue_marker();
  const detail::unwinding_guard guard(chosen.state());
  chosen.flush();
  return {std::move(out), std::move(done), chosen};
}

/// Blocks if the range is a temporary on the host, which would be gone before the transfer ends.
template <any_range Range, class Out>
auto copy_async(Range&& range, Out out, queue_ref queue = {}, const wait_list& after = {})
    -> decltype(upsweep::copy_async(std::ranges::begin(range), std::ranges::end(range), out)) {
  auto done = upsweep::copy_async(std::ranges::begin(range), std::ranges::end(range),
                                  std::move(out), queue, after);
  if constexpr (std::ranges::contiguous_range<Range> && !std::ranges::borrowed_range<Range>) {
    done.wait();
  }
  return done;
}

UPSWEEP_USAGE(copy_async, transfers, "first, last, out")

}  // namespace upsweep
