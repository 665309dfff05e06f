// Moves a stream's chunks in the background, while the caller's thread runs the kernels.
#pragma once

#include <upsweep/skeleton/host_copy.hpp>

namespace upsweep::detail {

class courier {
 public:
  /// Copies that are waited for together. It must outlive the courier.
  struct batch {
    std::size_t unstaged = 0;
    std::vector<event> direct;
  };

  /// It will get about `bytes` in all. Unless it `overlaps`, each copy blocks.
  UPSWEEP_COLD courier(const command_queue& queue, std::uint64_t bytes, bool overlaps)
      : queue_(queue), work_(workspace::of(queue.state())), bytes_(bytes) {
    if (!overlaps) return;
    // It is this call's alone, since other copies on the queue would wait for it until the end.
    const std::lock_guard lock(work_->staging_mutex);
    area_ = std::move(work_->stream_staging);
    if (!area_) area_ = share<staging_area>(queue.state(), staging_threads(*work_));
  }
  courier(const courier&) = delete;
  courier& operator=(const courier&) = delete;

  /// Afterwards nothing touches the host's memory.
  UPSWEEP_COLD ~courier() {
    if (!area_) return;
    list_.close();
    if (crew_.joinable()) crew_.join();
    area_->finish();
    const std::lock_guard lock(work_->staging_mutex);
    work_->stream_staging.swap(area_);
  }

  /// No kernel may be using the buffer.
  UPSWEEP_COLD void send(const host_transfer& copy, batch& sent) {
    if (copy.bytes == 0) return;
    if (!area_) return run_host_copy(queue_, copy);
    if (!needs_staging(queue_, *work_, copy.host, bytes_)) {
      return sent.direct.push_back(area_->start(copy));
    }
    list_.post(copy, sent.unstaged);
    if (!crew_.joinable()) crew_ = std::thread([this] { area_->serve(list_, bytes_); });
  }

  UPSWEEP_COLD void wait(batch& sent) {
    list_.wait(sent.unstaged);
    for (const event& moved : sent.direct) moved.wait();
    sent.direct.clear();
  }

 private:
  const command_queue& queue_;
  std::shared_ptr<workspace> work_;
  std::uint64_t bytes_;
  std::shared_ptr<staging_area> area_;
  transfer_list list_;
  std::thread crew_;
};

}  // namespace upsweep::detail
