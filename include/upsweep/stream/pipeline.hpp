// Passes host ranges through the device a chunk at a time. While kernels work on one chunk, the
// next arrives and the last leaves. A CPU works on the host's memory in place.
#pragma once

#include <forward_list>
#include <upsweep/stream/courier.hpp>
#include <upsweep/stream/options.hpp>
#include <upsweep/stream/port.hpp>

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
        budget_(options.budget != stream_options::half_of_device
                    ? options.budget
                    : queue_.state().device_bytes / 2) {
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

  /// Ranges that coincide share a port, and so move once. The output is opened last.
  UPSWEEP_COLD stream_port& open(const void* host, std::size_t element_bytes, access use,
                                 bool is_packed = false) {
    if (host == nullptr && n_ != 0 && !is_packed) {
      fail<invalid_argument>("a host range of $0 elements has a null pointer. Resize it.", {n_});
    }
    const auto found = std::ranges::find_if(ports_, [&](const stream_port& each) {
      return each.from == host && each.element_bytes == element_bytes && each.works_in_place;
    });
    const bool is_new = found == ports_.end() || is_packed;
    stream_port& port = is_new ? ports_.emplace_front(stream_port{*this, element_bytes}) : *found;
    if (is_new) position_bytes_ += element_bytes;
    widest_ = std::max(widest_, element_bytes);
    port.is_packed = is_packed;
    port.works_in_place = use != access::look_around;
    if (use == access::write) {
      port.to = static_cast<char*>(const_cast<void*>(host));
    } else {
      port.from = static_cast<const char*>(host);
    }
    return port;
  }

  /// Throws unless `bytes`, which the call cannot do without, fit `room`.
  UPSWEEP_COLD void require(std::uint64_t bytes, std::uint64_t room) const {
    if (bytes <= room) return;
    fail<invalid_argument>("a budget of $0 bytes is too small for elements of $1. Raise it.",
                           {budget_, widest_});
  }

  /// `wanted` positions, or as many as fit one allocation and `room` at `position_bytes` each.
  UPSWEEP_COLD std::uint64_t fit(std::uint64_t wanted, std::uint64_t room,
                                 std::uint64_t position_bytes) const {
    require(position_bytes, room);
    return std::min({wanted, room / position_bytes, work_->traits.largest_allocation / widest_});
  }

  /// For algorithms that need little scratch memory. Returns how many elements the chunks gave.
  UPSWEEP_COLD std::uint64_t run(const chunk_work& work) {
    if (n_ == 0) return 0;
    const bool is_staged = std::ranges::any_of(ports_, [&](const stream_port& each) {
      return needs_staging(queue_, *work_, each.from != nullptr ? each.from : each.to,
                           n_ * position_bytes_);
    });
    // Nothing overlaps with the first chunk and the last, so short ones are good. But staging needs
    // long ones to keep its threads busy.
    const std::uint64_t wanted = divide_up(
        std::clamp<std::uint64_t>(n_ * widest_ / 32, is_staged ? long_chunk : 8 << 20, long_chunk),
        widest_);
    const std::uint64_t most = fit(wanted, budget_ / 8 * 7, depth() * position_bytes_);
    protect_inputs();
    return run(most >= n_ ? n_ : most > 1024 ? most / 256 * 256 : most, 1, work);
  }

  /// One of `passes` over the range, in chunks of `chunk` positions.
  UPSWEEP_COLD std::uint64_t run(std::uint64_t chunk, std::uint64_t passes,
                                 const chunk_work& work) {
    const std::uint64_t chunks = divide_up(n_, chunk);
    const std::uint64_t slots = std::min(depth(), chunks);
    // An output may take until its slot is needed again, which is sooner if inputs arrive there.
    const bool in_place = std::ranges::any_of(ports_, &stream_port::is_read_and_written);
    const std::uint64_t lag = std::min<std::uint64_t>(slots - 1, in_place ? 1 : slots);
    const auto length = [&](std::uint64_t k) { return std::min(chunk, n_ - k * chunk); };
    allocate(slots, chunk);

    std::vector<courier::batch> arriving(slots), leaving(slots);
    const idle_guard guard{queue_};
    courier mover(queue_, n_ * position_bytes_, slots > 1);
    const auto load = [&](std::uint64_t k) {
      if (k < chunks) send_inputs(k, k * chunk, length(k), mover, arriving[k % slots]);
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
      show(k, k * chunk, length(k));
      const std::uint64_t count = work(k * chunk, length(k));
      send_outputs(k * chunk + length(k), given, count, mover, leaving[k % slots]);
      given += count;
      if (!in_place) load(k + slots);
      if (k >= lag) retire(k - lag);
    }
    for (std::uint64_t k = chunks - lag; k < chunks; ++k) retire(k);
    return given;
  }

 private:
  /// After an exception too, no kernel may go on using the host's memory.
  struct idle_guard {
    ~idle_guard() { queue.state().wait_until_idle(); }
    const command_queue& queue;
  };

  static bool meet(std::span<const char> a, std::span<const char> b) {
    const std::less<const char*> before;
    return !a.empty() && !b.empty() && before(a.data(), b.data() + b.size()) &&
           before(b.data(), a.data() + a.size());
  }

  /// An input that the output would overtake is read from a copy, as on the device.
  UPSWEEP_COLD void protect_inputs() {
    for (const stream_port& out : ports_) {
      for (stream_port& in : ports_) {
        // Of a packed output, only the start is known.
        if (&in == &out || !meet(out.written(out.is_packed ? 1 : n_), in.read(n_))) continue;
        if (std::less_equal<>{}(out.to, in.from) && out.element_bytes <= in.element_bytes) continue;
        in.from = copies_.emplace_front(in.from, in.from + n_ * in.element_bytes).data();
      }
    }
  }

  bool can_lend(const stream_port& port) const {
    const bool moves = port.is_read_and_written() && port.from != port.to;
    return uses_native_cpu(*work_) && !moves && !port.is_packed && !port.gather &&
           std::ranges::none_of(ports_, [&](const stream_port& in) {
             return &in != &port && meet(port.written(n_), in.read(n_));
           });
  }

  UPSWEEP_COLD void allocate(std::uint64_t slots, std::uint64_t chunk) {
    for (stream_port& port : ports_) {
      while (!can_lend(port) && port.slots.size() < slots) {
        port.slots.push_back(allocate_scratch(queue_.state(), chunk, port.element_bytes));
      }
    }
    queue_.finish();  // earlier commands may be using those blocks, or the host's ranges
  }

  UPSWEEP_COLD void send_inputs(std::uint64_t k, std::uint64_t done, std::uint64_t count,
                                courier& mover, courier::batch& sent) {
    for (const stream_port& port : ports_) {
      if (port.from == nullptr || port.slots.empty()) continue;
      const auto whole = port.read(done + count).last(count * port.element_bytes);
      std::size_t offset = 0;
      for (const auto slice : port.gather ? port.gather(k) : stream_port::slices{whole}) {
        const buffer& slot = port.slots[k % port.slots.size()];
        mover.send({slot, offset, slice.size(), const_cast<char*>(slice.data()), true}, sent);
        offset += slice.size();
      }
    }
  }

  UPSWEEP_COLD void show(std::uint64_t k, std::uint64_t done, std::uint64_t count) {
    for (stream_port& port : ports_) {
      port.base = done;
      if (!port.slots.empty()) {
        port.window = port.slots[k % port.slots.size()];
        continue;
      }
      const bool is_written = port.to != nullptr;
      char* const host = is_written ? port.to : const_cast<char*>(port.from);
      port.window =
          buffer(queue_.get_context(), count * port.element_bytes,
                 buffer::use_host_ptr | (is_written ? buffer::read_write : buffer::read_only),
                 host + done * port.element_bytes);
    }
  }

  /// Only now is it known how far the output reaches.
  UPSWEEP_COLD void check_packed(const stream_port& out, std::uint64_t written,
                                 std::uint64_t read) const {
    if (out.to == nullptr) fail<invalid_argument>("the output has a null pointer. Resize it.");
    for (const stream_port& in : ports_) {
      if (meet(out.written(written), in.read(n_).subspan(in.read(read).size()))) {
        fail<invalid_argument>("the output has run into the input. Give it its own memory.");
      }
    }
  }

  /// Waits for the chunk's kernels first.
  UPSWEEP_COLD void send_outputs(std::uint64_t read, std::uint64_t given, std::uint64_t count,
                                 courier& mover, courier::batch& sent) {
    for (const stream_port& port : ports_) {
      if (port.to != nullptr && port.slots.empty()) bring_up_to_date(queue_, port.window);
    }
    queue_.finish();
    for (const stream_port& port : ports_) {
      if (port.is_packed && count != 0) check_packed(port, given + count, read);
      if (port.to == nullptr || port.slots.empty()) continue;
      const std::size_t each = port.element_bytes;
      mover.send({port.window, 0, count * each, port.to + given * each, false}, sent);
    }
  }

  const stream_options& options_;
  command_queue queue_;
  std::shared_ptr<workspace> work_;
  std::uint64_t n_;
  std::uint64_t budget_;
  std::uint64_t position_bytes_ = 0;
  std::size_t widest_ = 1;
  std::uint64_t reported_ = 0;
  std::forward_list<std::vector<char>> copies_;
  std::forward_list<stream_port> ports_;
};

}  // namespace upsweep::detail
