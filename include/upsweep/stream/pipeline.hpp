// Passes host ranges through the device a chunk at a time. While kernels work on one chunk, the
// next arrives and the last leaves.
#pragma once

#include <upsweep/stream/options.hpp>
#include <upsweep/stream/port_set.hpp>

namespace upsweep::detail {

class pipeline {
 public:
  /// Runs the kernels for `count` positions from `done`, and returns how many elements they give.
  using chunk_work = std::function<std::uint64_t(std::uint64_t done, std::uint64_t count)>;

  static constexpr std::uint64_t long_chunk = 64 << 20;  ///< In bytes.

  /// For ranges of `n` elements.
  UPSWEEP_COLD pipeline(const stream_options& options, command_queue queue, std::uint64_t n)
      : options_(options),
        queue_(std::move(queue)),
        work_(workspace::of(queue_.state())),
        n_(n),
        budget_(options.budget != stream_options::half_of_device ? options.budget
                                                                 : queue_.state().device_bytes / 2),
        ports_(queue_, n, uses_native_cpu(*work_)) {
    if (budget_ < stream_options::smallest_budget) {
      fail<invalid_argument>("the budget is $0 bytes of device memory, and must be at least $1",
                             {budget_, stream_options::smallest_budget});
    }
  }
  pipeline(const pipeline&) = delete;
  pipeline& operator=(const pipeline&) = delete;

  const command_queue& queue() const noexcept { return queue_; }
  std::uint64_t budget() const noexcept { return budget_; }

  /// The chunks that are on the device at once, if there are that many.
  std::uint64_t depth() const { return uses_native_cpu(*work_) ? 1 : 3; }

  stream_port& open(const void* host, std::size_t element_bytes, access use, bool is_packed) {
    return ports_.open(*this, host, element_bytes, use, is_packed);
  }

  /// Throws unless `bytes`, which the call cannot do without, fit `room`.
  UPSWEEP_COLD void require(std::uint64_t bytes, std::uint64_t room) const {
    if (bytes <= room) return;
    fail<invalid_argument>("a budget of $0 bytes is too small for elements of $1. Raise it.",
                           {budget_, ports_.widest()});
  }

  /// `wanted` positions, or as many as fit one allocation and `room` at `position_bytes` each.
  UPSWEEP_COLD std::uint64_t fit(std::uint64_t wanted, std::uint64_t room,
                                 std::uint64_t position_bytes) const {
    require(position_bytes, room);
    return std::min(
        {wanted, room / position_bytes, work_->traits.largest_allocation / ports_.widest()});
  }

  /// For algorithms that need little scratch memory. Returns how many elements the chunks gave.
  UPSWEEP_COLD std::uint64_t run(const chunk_work& work) {
    if (n_ == 0) return 0;
    const bool is_staged = std::ranges::any_of(ports_.all(), [&](const stream_port& each) {
      return needs_staging(queue_, *work_, each.from != nullptr ? each.from : each.to,
                           n_ * ports_.position_bytes());
    });
    // Nothing overlaps with the first chunk and the last, so short ones are good. But staging needs
    // long ones to keep its threads busy.
    const std::uint64_t wanted =
        divide_up(std::clamp<std::uint64_t>(n_ * ports_.widest() / 32,
                                            is_staged ? long_chunk : 8 << 20, long_chunk),
                  ports_.widest());
    const std::uint64_t most = fit(wanted, budget_ / 8 * 7, depth() * ports_.position_bytes());
    ports_.protect_inputs();
    return run(most >= n_ ? n_ : most > 1024 ? most / 256 * 256 : most, 1, work);
  }

  /// One of `passes` over the range, in chunks of `chunk` positions.
  UPSWEEP_COLD std::uint64_t run(std::uint64_t chunk, std::uint64_t passes,
                                 const chunk_work& work) {
    const std::uint64_t chunks = divide_up(n_, chunk);
    const std::uint64_t slots = std::min(depth(), chunks);
    // An output may take until its slot is needed again, which is sooner if inputs arrive there.
    const bool in_place = std::ranges::any_of(ports_.all(), &stream_port::is_read_and_written);
    const std::uint64_t lag = std::min<std::uint64_t>(slots - 1, in_place ? 1 : slots);
    const auto length = [&](std::uint64_t k) { return std::min(chunk, n_ - k * chunk); };
    ports_.allocate(slots, chunk);

    std::vector<courier::batch> arriving(slots), leaving(slots);
    const unwinding_guard guard(queue_.state());
    courier mover(queue_, n_ * ports_.position_bytes(), slots > 1);
    const auto load = [&](std::uint64_t k) {
      if (k < chunks) ports_.send_inputs(k, k * chunk, length(k), mover, arriving[k % slots]);
    };
    const auto retire = [&](std::uint64_t k) {
      mover.wait(leaving[k % slots]);
      if (in_place) load(k + slots);
      reported_ += length(k);
      if (options_.progress) options_.progress(reported_, passes * n_);
    };

    std::uint64_t given = 0;
    for (std::uint64_t k = 0; k < slots; ++k) load(k);
    for (std::uint64_t k = 0; k < chunks; ++k) {
      mover.wait(arriving[k % slots]);
      ports_.show(k, k * chunk, length(k));
      const std::uint64_t count = work(k * chunk, length(k));
      ports_.send_outputs(k * chunk + length(k), given, count, mover, leaving[k % slots]);
      given += count;
      if (!in_place) load(k + slots);
      if (k >= lag) retire(k - lag);
    }
    for (std::uint64_t k = chunks - lag; k < chunks; ++k) retire(k);
    return given;
  }

 private:
  const stream_options& options_;
  command_queue queue_;
  std::shared_ptr<workspace> work_;
  std::uint64_t n_;
  std::uint64_t budget_;
  std::uint64_t reported_ = 0;
  port_set ports_;
};

}  // namespace upsweep::detail
