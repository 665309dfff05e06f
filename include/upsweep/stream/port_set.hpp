// The host ranges of one call: how they overlap, and where the device sees each chunk of them.
#pragma once

#include <forward_list>
#include <upsweep/stream/courier.hpp>
#include <upsweep/stream/port.hpp>

namespace upsweep::detail {

class port_set {
 public:
  /// For ranges of `n` elements. If it `may_lend`, the device works on the host's memory in place.
  port_set(const command_queue& queue, std::uint64_t n, bool may_lend)
      : queue_(queue), n_(n), may_lend_(may_lend) {}

  const std::forward_list<stream_port>& all() const noexcept { return ports_; }
  /// The size of one element of each, and of the largest.
  std::uint64_t position_bytes() const noexcept { return position_bytes_; }
  std::size_t widest() const noexcept { return widest_; }

  /// Ranges that coincide share a port, and so move once. The output is opened last.
  UPSWEEP_COLD stream_port& open(pipeline& owner, const void* host, std::size_t element_bytes,
                                 access use, bool is_packed) {
    if (host == nullptr && n_ != 0 && !is_packed) {
      fail<invalid_argument>("a host range of $0 elements has a null pointer. Resize it.", {n_});
    }
    const auto found = std::ranges::find_if(ports_, [&](const stream_port& each) {
      return each.from == host && each.element_bytes == element_bytes && each.works_in_place;
    });
    const bool is_new = found == ports_.end() || is_packed;
    stream_port& port = is_new ? ports_.emplace_front(stream_port{owner, element_bytes}) : *found;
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

  /// Makes chunk `k` the one that kernels see.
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

  /// Waits for the chunk's kernels, which gave `count` elements after the earlier chunks' `given`.
  /// `read` is where the chunk's input ends.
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

 private:
  static bool meet(std::span<const char> a, std::span<const char> b) {
    const std::less<const char*> before;
    return !a.empty() && !b.empty() && before(a.data(), b.data() + b.size()) &&
           before(b.data(), a.data() + a.size());
  }

  bool can_lend(const stream_port& port) const {
    const bool moves = port.is_read_and_written() && port.from != port.to;
    return may_lend_ && !moves && !port.is_packed && !port.gather &&
           std::ranges::none_of(ports_, [&](const stream_port& in) {
             return &in != &port && meet(port.written(n_), in.read(n_));
           });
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

  const command_queue& queue_;
  std::uint64_t n_;
  bool may_lend_;
  std::uint64_t position_bytes_ = 0;
  std::size_t widest_ = 1;
  std::forward_list<std::vector<char>> copies_;
  std::forward_list<stream_port> ports_;
};

}  // namespace upsweep::detail
