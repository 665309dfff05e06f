// Scans a range that is on the device, or streams one that is on the host.
#pragma once

#include <upsweep/piecewise/scan.hpp>
#include <upsweep/stream/host_form.hpp>

namespace upsweep::detail {

template <skeleton::scan_kind Kind, class In, class Out, class Init, class Function, class Segments>
Out stream_scan(pipeline& line, const In& first, std::uint64_t n, const Out& out, const Init& init,
                const Function& function, const Segments& cuts) {
  using scanning = piecewise_scan<Kind, In, Out, Init, Function, Segments>;
  const scanning scan(first, out, init, function, cuts);
  typename scanning::total total(init, function);
  typename scanning::key previous{};
  const command_queue& queue = line.queue();
  line.run([&](std::uint64_t done, std::uint64_t count) {
    if (count == n) {
      skeleton::scan<Kind>(first, n, out, init, function, queue, cuts);
      return count;
    }
    const auto piece = scan.survey(done, done + count, done != 0 ? &previous : nullptr, queue);
    const auto before = total;
    if (piece.to < n) {
      previous = scan.key_at(piece.to - 1, queue);
      if (piece.has_head()) total.restart();
      total.add(scan.tail_of(piece), piece.to - piece.tail, queue);
    }
    scan.write(piece, before, queue);
    return count;
  });
  return after(out, n);
}

template <skeleton::scan_kind Kind, class In, class Out, class Init, class Function,
          class Segments = skeleton::unsegmented>
Out scan(const In& first, std::uint64_t n, const Out& out, const Init& init,
         const Function& function, queue_ref queue, const Segments& cuts = {}) {
  if constexpr (streamed<In>) {
    return stream_scan<Kind>(pipeline_of(first), first, n, out, init, function, cuts);
  } else if constexpr (requires { pipeline_of(cuts.keys); }) {
    return stream_scan<Kind>(pipeline_of(cuts.keys), first, n, out, init, function, cuts);
  } else {
    return skeleton::scan<Kind>(first, n, out, init, function, queue, cuts);
  }
}

template <class... Arguments>
auto scan_inclusive(const Arguments&... all) {
  return detail::scan<skeleton::scan_kind::inclusive>(all...);
}

template <class... Arguments>
auto scan_exclusive(const Arguments&... all) {
  return detail::scan<skeleton::scan_kind::exclusive>(all...);
}

}  // namespace upsweep::detail
