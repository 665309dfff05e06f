// Copies ranges on the device, to it and from it.
#pragma once

#include <algorithm>
#include <memory>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/staging.hpp>
#include <vector>

namespace upsweep {

/// Copies on the device, converting as `static_cast` does, and returns the end of the output. The
/// ranges may overlap. Between two contexts the data passes through the host, and the call blocks.
template <device_iterator In, device_output Out>
Out copy(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  using detail::access;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return out;
  if (!detail::crosses_contexts(first, n, out)) {
    detail::skeleton::map(first, n, out, queue);
    return detail::after(out, n);
  }

  using T = detail::value_of<In>;
  const command_queue from = detail::queue_beside(first, n, access::read, queue);
  const command_queue to = detail::queue_beside(out, n, access::write, queue);
  const auto stage = detail::stage_for<T>(to, n);
  detail::in_host_pieces<T>(n, [&](T* values, std::uint64_t done, std::uint64_t count) {
    detail::download(detail::after(first, done), count, values, from);
    detail::upload(values, count, stage, to);
    detail::skeleton::map(stage, count, detail::after(out, done), to);
  });
  return detail::after(out, n);
}

/// Copies to the host, and blocks until the data is there.
template <device_iterator In, host_iterator Out>
Out copy(const In& first, const In& last, Out out, queue_ref queue = {}) {
  using T = detail::value_of<In>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return out;
  const command_queue from = detail::queue_beside(first, n, detail::access::read, queue);
  if constexpr (detail::contiguous_of<Out, T>) {
    detail::download(first, n, std::to_address(out), from);
    return detail::after(out, n);
  } else {
    detail::in_host_pieces<T>(n, [&](T* values, std::uint64_t done, std::uint64_t count) {
      detail::download(detail::after(first, done), count, values, from);
      out = std::copy_n(values, count, std::move(out));
    });
    return out;
  }
}

/// Copies from the host, and blocks until the host's range may change again.
template <host_iterator In, std::sentinel_for<In> End, device_output Out>
Out copy(In first, End last, const Out& out, queue_ref queue = {}) {
  using T = detail::element_for<std::iter_value_t<In>, Out>;
  if constexpr (!detail::measurable<In, End>) {
    // The length must be known before anything is written.
    const std::vector<T> values = detail::read_all<T>(std::move(first), std::move(last));
    return upsweep::copy(values.cbegin(), values.cend(), out, queue);
  } else {
    const std::uint64_t n = detail::length_of(first, last);
    if (n == 0) return out;
    const command_queue to = detail::queue_beside(out, n, detail::access::write, queue);
    if constexpr (detail::contiguous_of<In, T>) {
      detail::upload(std::to_address(first), n, out, to);
    } else {
      detail::in_host_pieces<T>(n, [&](T* values, std::uint64_t done, std::uint64_t count) {
        for (std::uint64_t i = 0; i < count; ++i, ++first) values[i] = static_cast<T>(*first);
        detail::upload(values, count, detail::after(out, done), to);
      });
    }
    return detail::after(out, n);
  }
}

/// Without this, an unqualified call would pick `std::copy`, which writes element by element.
template <host_iterator In, class T>
buffer_iterator<T> copy(In first, In last, buffer_iterator<T> out) {
  return upsweep::copy(std::move(first), std::move(last), out, queue_ref());
}

namespace detail {
template <class In, class Out>
concept copies = requires(const In& in, const Out& out) {
  upsweep::copy(in, in, out);
};
}  // namespace detail

UPSWEEP_RANGE_FORM(copy)
UPSWEEP_USAGE(copy, transfers, "first, last, out")

/// The range's elements, on the host.
template <device_iterator In>
std::vector<detail::value_of<In>> to_host(const In& first, const In& last, queue_ref queue = {}) {
  using T = detail::value_of<In>;
  const std::uint64_t n = detail::length_of(first, last);
  std::vector<T> values;
  values.reserve(n);
  // Touching fresh memory in small pages would take many times as long as the transfer.
  if constexpr (!std::is_same_v<T, bool>)
    detail::os::prefer_huge_pages(values.data(), n * sizeof(T));
  values.resize(n);
  upsweep::copy(first, last, values.begin(), queue);
  return values;
}

UPSWEEP_RANGE_FORM(to_host)
UPSWEEP_USAGE(to_host, reads, "first, last")

}  // namespace upsweep
