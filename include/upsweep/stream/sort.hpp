// Sorts a host range. One that exceeds the budget is sorted in runs, which are then merged: each
// chunk of the result is gathered from the runs, and sorted again.
#pragma once

#include <upsweep/piecewise/run_cutter.hpp>
#include <upsweep/stream/host_form.hpp>

namespace upsweep::detail {

class stream_sort {
 public:
  UPSWEEP_COLD stream_sort(stream_port& port, std::uint64_t n)
      : port_(port), n_(n), chunk_(longest_chunk(1)) {
    if (chunk_ == n) return;
    port.owner.require(512 * port.element_bytes, port.owner.budget());  // for a merge's samples
    // Many runs overlap better, but each is one more transfer for every chunk of a merge.
    const std::uint64_t wanted =
        std::max<std::uint64_t>(n / 32, pipeline::long_chunk / port.element_bytes);
    const std::uint64_t most = std::min(wanted, longest_chunk(port.owner.depth()));
    chunk_ = divide_up(n, divide_up(n, most));  // alike, so that all reuse one scratch block
    plan_passes(divide_up(n, chunk_));
  }

  /// After an exception the range has all its elements, in some order.
  UPSWEEP_COLD void run(const pipeline::chunk_work& sort_chunk,
                        const run_cutter::narrowing& narrow) {
    const std::size_t bytes = n_ * port_.element_bytes;
    char* const range = const_cast<char*>(port_.from);
    const auto spare = allocate_host<char>(passes_ > 1 ? bytes : 0);
    port_.to = passes_ > 1 ? spare.get() : range;

    // A pass leaves its source whole.
    const auto bring_back = [&] {
      if (port_.from != range) std::memcpy(range, port_.from, bytes);
    };
    try {
      for (std::uint64_t pass = 0, run = chunk_; pass < passes_; ++pass) {
        if (pass > 0) {
          port_.gather = [&, run](std::uint64_t k) { return cut_chunk(k * chunk_, run, narrow); };
          run *= most_runs_;
        }
        port_.owner.run(chunk_, passes_, sort_chunk);
        port_.to = const_cast<char*>(std::exchange(port_.from, port_.to));
      }
    } catch (...) {
      bring_back();
      throw;
    }
    bring_back();
  }

 private:
  /// With this many on the device at once, beside the scratch memory that sorts one of them.
  std::uint64_t longest_chunk(std::uint64_t slots) const {
    const std::uint64_t item = port_.element_bytes;
    const std::uint64_t positions = item > skeleton::largest_moved_item ? 72 : 0;
    // For the samples, and for short chunks, whose scratch is larger in proportion.
    const std::uint64_t budget = port_.owner.budget();
    const std::uint64_t room = budget - std::min<std::uint64_t>(budget / 2, 128 << 20);
    return port_.owner.fit(n_, room / 9 * 8, (slots + 1) * item + positions);
  }

  /// The fewest passes, and for those the fewest runs in a merge.
  UPSWEEP_COLD void plan_passes(std::uint64_t runs) {
    std::uint64_t widest =
        std::clamp<std::uint64_t>(chunk_ / 32 / run_cutter::fewest_samples, 2, 64);
    if (port_.owner.depth() > 1) {
      // Over a bus, shorter transfers would cost more than another pass.
      constexpr std::uint64_t shortest = 512 << 10;
      widest =
          std::min(widest, std::max<std::uint64_t>(chunk_ * port_.element_bytes / shortest, 8));
    }
    const auto passes_with = [&](std::uint64_t at_once) {
      std::uint64_t passes = 1;
      for (std::uint64_t merged = 1; merged < runs; merged *= at_once) ++passes;
      return passes;
    };
    passes_ = passes_with(widest);
    for (most_runs_ = 2; passes_with(most_runs_) > passes_;) ++most_runs_;
  }

  /// Takes the chunk of the result at `done` from the runs of this length that merge there. Chunks
  /// come in order, each while earlier ones are on the bus.
  UPSWEEP_COLD stream_port::slices cut_chunk(std::uint64_t done, std::uint64_t run,
                                             const run_cutter::narrowing& narrow) {
    const std::size_t item = port_.element_bytes;
    if (done % (run * most_runs_) == 0) {
      unmerged_.clear();
      for (std::uint64_t at = done; at < n_ && unmerged_.size() < most_runs_; at += run) {
        unmerged_.push_back({at, std::min(at + run, n_)});
      }
    }
    run_cutter cutter(unmerged_, std::min(chunk_, n_ - done),
                      std::min<std::uint64_t>(chunk_ / 32, 2048));
    while (!cutter.is_done()) {
      std::vector<char> samples;
      for (const auto& each : cutter.runs()) each.append_to(samples, port_.from, item);
      narrow(cutter, samples);
    }
    stream_port::slices slices;
    for (std::size_t i = 0; i < unmerged_.size(); ++i) {
      const std::uint64_t from = std::exchange(unmerged_[i].low, cutter.runs()[i].low);
      slices.push_back(port_.read(unmerged_[i].low).subspan(from * item));
    }
    return slices;
  }

  stream_port& port_;
  std::uint64_t n_;
  std::uint64_t chunk_;
  std::uint64_t most_runs_ = 1;
  std::uint64_t passes_ = 1;
  std::vector<run_cutter::sampling> unmerged_;
};

/// `first` is the start of its port.
template <class T, class Compare, class Projection>
void sort_streamed(const stream_iterator<T>& first, std::uint64_t n, const Compare& compare,
                   const Projection& projection) {
  if (n == 0) return;
  const command_queue& queue = pipeline_of(first).queue();
  const auto sort_chunk = [&](std::uint64_t /*done*/, std::uint64_t count) {
    skeleton::sort(buffer_iterator<T>(first.port().window, 0), count, compare, projection, queue);
    return count;
  };
  stream_sort(first.port(), n)
      .run(sort_chunk, run_cutter::narrowing_by<T>(compare, projection, queue));
}

}  // namespace upsweep::detail
