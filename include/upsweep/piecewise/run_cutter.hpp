// Finds where the first elements of a merge end in each of several sorted runs. The runs stay where
// they are, and only samples of them go to the device, which alone can compare them.
#pragma once

#include <functional>
#include <upsweep/skeleton/sort.hpp>
#include <upsweep/skeleton/staging.hpp>
#include <vector>

namespace upsweep::detail {

/// Of equivalent elements, those of earlier runs come first, so the cuts are exact however keys
/// repeat. With a comparator that is no order they are arbitrary, but still add up to `wanted`.
class run_cutter {
 public:
  /// The positions `low`, `low + step` and so on, below `high`.
  struct sampling {
    std::uint64_t low, high, step = 1;

    std::uint64_t count() const noexcept { return divide_up(high - low, step); }

    void append_to(std::vector<char>& samples, const char* run, std::size_t item_bytes) const {
      for (std::uint64_t at = low; at < high; at += step) {
        samples.insert(samples.end(), run + at * item_bytes, run + (at + 1) * item_bytes);
      }
    }
  };

  /// With this many samples for each run, a round leaves about an eighth in doubt.
  static constexpr std::uint64_t fewest_samples = 16;

  /// Cuts `wanted` elements in all from the fronts of `runs`, with about `samples` in a round.
  run_cutter(std::vector<sampling> runs, std::uint64_t wanted, std::uint64_t samples)
      : runs_(std::move(runs)),
        wanted_(wanted),
        samples_(std::max(samples, fewest_samples * runs_.size())) {
    plan();
  }

  /// What the next round samples. At the end, each `low` is a cut.
  const std::vector<sampling>& runs() const noexcept { return runs_; }
  bool is_done() const noexcept { return wanted_ == 0; }

  /// Takes one round. `samples` has those of each run in turn.
  using narrowing = std::function<void(run_cutter& cutter, const std::vector<char>& samples)>;

  /// The one for `T`s in this order. Its arguments must outlive it.
  template <class T, class Compare, class Projection>
  static narrowing narrowing_by(const Compare& compare, const Projection& projection,
                                const command_queue& queue) {
    return [&](run_cutter& cutter, const std::vector<char>& samples) {
      // Each round asks for as much memory as the last, so that it gets the same block.
      const temporary room(queue.state(), cutter.samples_ + cutter.runs_.size(), sizeof(T));
      upload(samples.data(), samples.size(), buffer_iterator<char>(room.memory(), 0), queue);
      std::vector<cl_uint> order(samples.size() / sizeof(T));
      skeleton::with_sorted_positions<cl_uint>(
          applying(projection, buffer_iterator<T>(room.memory(), 0)), order.size(), compare, queue,
          [&](const auto& positions) { download(positions, order.size(), order.data(), queue); });
      cutter.narrow(order);
    };
  }

 private:
  /// Walks the samples in order, with bounds on how many elements come before each.
  UPSWEEP_COLD void narrow(const std::vector<cl_uint>& order) {
    const std::vector<sampling> sampled = runs_;
    std::vector<std::size_t> run_of;
    for (std::size_t run = 0; run < sampled.size(); ++run) {
      run_of.insert(run_of.end(), sampled[run].count(), run);
    }
    std::vector<std::uint64_t> seen(sampled.size());
    std::uint64_t at_least = 0, at_most = 0;
    for (const cl_uint position : order) {
      const std::size_t run = run_of[position];
      const auto [low, high, step] = sampled[run];
      const std::uint64_t at = low + step * seen[run]++;
      if (at > low) at_least += step - 1;
      if (at_most < wanted_) runs_[run].low = at + 1;
      if (at_least >= wanted_) runs_[run].high = std::min(runs_[run].high, at);
      at_least += 1;
      at_most += std::min(step, high - at);
    }
    for (std::size_t run = 0; run < sampled.size(); ++run) {
      wanted_ -= runs_[run].low - sampled[run].low;
    }
    plan();
  }

  UPSWEEP_COLD void plan() {
    std::uint64_t in_doubt = 0;
    for (const sampling& run : runs_) in_doubt += run.high - run.low;
    const bool takes_all = in_doubt == wanted_;
    if (takes_all) wanted_ = 0;
    for (sampling& run : runs_) {
      if (takes_all) run.low = run.high;
      if (is_done()) run.high = run.low;
      run.step = std::max<std::uint64_t>(1, divide_up(in_doubt, samples_));
    }
  }

  std::vector<sampling> runs_;
  std::uint64_t wanted_;  ///< Of the elements that are in doubt.
  std::uint64_t samples_;
};

}  // namespace upsweep::detail
