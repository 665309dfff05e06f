// Times algorithms on host ranges, beside the copies of their input and output alone.
//
//   upsweep-streams [MEBIBYTES [BUDGET_MEBIBYTES]]

#include <atomic>
#include <cstdio>
#include <functional>
#include <span>
#include <stdexcept>
#include <upsweep/upsweep.hpp>

#include "../example/arguments.hpp"
#include "parallel.hpp"
#include "timing.hpp"

namespace {

namespace us = upsweep;
using namespace us::placeholders;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr double seconds_per_figure = 0.3;

u32 hashed(u64 i) { return (i * 0x9e3779b97f4a7c15 >> 29) * 0xbf58476d1ce4e5b9 >> 32; }

/// One of each two is odd, so that any thread can tell where `copy_if` puts it.
u32 value_at(u64 i) { return (hashed(i) & ~1U) | ((hashed(~(i / 2)) ^ i) & 1); }

u64 sum_of(u64 n, auto term) {
  std::atomic<u64> total = 0;
  bench::in_parallel(n, [&](u64 begin, u64 count) {
    u64 sum = 0;
    for (u64 i = begin; i < begin + count; ++i) sum += term(i);
    total += sum;
  });
  return total;
}

bool always(u64 n, auto holds) { return sum_of(n, holds) == n; }

/// Copies of host memory, in pieces that fit the device.
class plain_transfer {
 public:
  explicit plain_transfer(std::size_t most)
      : room_(std::min<u64>({most, 1 << 30, queue_.get_device().max_memory_alloc_size()}), queue_) {
  }

  void operator()(std::span<std::byte> host, bool is_upload, bool is_async) {
    for (std::size_t done = 0; done < host.size(); done += room_.size()) {
      const auto piece = host.subspan(done, std::min(room_.size(), host.size() - done));
      const auto copy = [&](const auto& first, const auto& out) {
        // NVIDIA's driver takes two blocking copies in turn.
        if (is_async) return us::copy_async(first, first + piece.size(), out).wait();
        us::copy_n(first, piece.size(), out);
      };
      is_upload ? copy(piece.data(), room_.begin()) : copy(room_.begin(), piece.data());
    }
    queue_.finish();
  }

 private:
  us::command_queue queue_{us::system::default_context(), us::system::default_device()};
  us::vector<std::byte> room_;
};

struct row {
  const char* name;
  double reads, writes;  ///< What crosses the bus, in lengths of the range.
  std::function<void()> call;
  std::function<bool()> is_right;
  std::function<void()> prepare = [] {};
};

template <class Allocator>
void report(const char* memory, u64 n, const us::stream_options& options) {
  // An odd offset, and no clearing of the memory on one thread.
  const auto allocate = [&](u64 count) {
    return std::shared_ptr<u32[]>(Allocator().allocate(count + 1),
                                  [=](u32* held) { Allocator().deallocate(held, count + 1); });
  };
  const auto held = std::array{allocate(n), allocate(n), allocate(n / 4 + 1)};
  const std::span x(&held[0][1], n), y(&held[1][1], n);
  const std::span heads(reinterpret_cast<std::uint8_t*>(held[2].get()), n);
  bench::for_each_index(n, [=](u64 i) {
    y[i] = x[i] = value_at(i);
    heads[i] = hashed(i + n) % 64 == 0;
  });

  u64 total = 0;
  const auto digest = [&](auto values) {
    return sum_of(n, [=](u64 i) { return hashed(values[i]); });
  };
  const auto follows = [=](u64 i, bool is_head) { return y[i] == x[i] + (is_head ? 0 : y[i - 1]); };
  const row rows[] = {
      {"reduce", 1, 0, [&] { total = us::reduce(x, u64{0}, options); },
       [&] { return total == sum_of(n, value_at); }},
      {"transform", 1, 1, [&] { us::transform(x, y.begin(), _1 * 3U + 1U, options); },
       [&] { return always(n, [=](u64 i) { return y[i] == x[i] * 3 + 1; }); }},
      {"inclusive_scan", 1, 1, [&] { us::inclusive_scan(x, y.begin(), options); },
       [&] { return always(n, [=](u64 i) { return follows(i, i == 0); }); }},
      {"segmented scan", 1.25, 1,
       [&] { us::segmented_inclusive_scan(x, heads.begin(), y.begin(), options); },
       [&] { return always(n, [=](u64 i) { return follows(i, i == 0 || heads[i] != 0); }); }},
      {"copy_if", 1, 0.5,
       [&] { total = us::copy_if(x, y.begin(), (_1 & 1U) == 1U, options) - y.begin(); },
       [&] {
         return total == n / 2 &&
                always(n / 2, [=](u64 i) { return y[i] == x[2 * i + 1 - x[2 * i] % 2]; });
       }},
      {"sort", 1, 1, [&] { us::sort(y, options); },
       [&] {
         return always(n - 1, [=](u64 i) { return y[i] <= y[i + 1]; }) && digest(y) == digest(x);
       },
       [&] { bench::for_each_index(n, [=](u64 i) { y[i] = x[i]; }); }}};

  plain_transfer up(n * sizeof(u32)), down(n * sizeof(u32));
  const auto timed = [](const auto& work) {
    work();
    return bench::median_seconds(seconds_per_figure, work);
  };
  const auto send = [&](double lengths, bool is_async) {
    up(std::as_writable_bytes(x), true, is_async);
    if (lengths > 1) up(std::as_writable_bytes(heads), true, is_async);
  };
  const auto fetch = [&](double lengths, bool is_async) {
    down(std::as_writable_bytes(y.first(static_cast<u64>(static_cast<double>(n) * lengths))), false,
         is_async);
  };
  for (const row& each : rows) {
    each.prepare();
    each.call();
    if (!each.is_right()) throw std::runtime_error(std::string("wrong output of ") + each.name);
    const double call = bench::median_seconds(seconds_per_figure, each.call, each.prepare);
    const double upload = timed([&] { send(each.reads, false); });
    double both = upload + timed([&] { fetch(each.writes, false); });
    for (const bool is_async : {false, true}) {
      both = std::min(both, timed([&] {
                        const std::jthread other(fetch, each.writes, is_async);
                        send(each.reads, is_async);
                      }));
    }
    std::printf("| %s | %s | %.1f | %.1f | %.0f%% | %.0f%% |\n", memory, each.name, call * 1e3,
                static_cast<double>(n * sizeof(u32)) / call / 1e9, 100 * both / call,
                100 * upload / call);
    std::fflush(stdout);
  }
}

struct pageable_allocator {
  static u32* allocate(u64 n) {
    return static_cast<u32*>(bench::allocate(bench::in_huge_pages(n * sizeof(u32))));
  }
  static void deallocate(u32* memory, u64 /*n*/) { std::free(memory); }
};

}  // namespace

int main(int argc, char** argv) try {
  u32 mebibytes = 1000, budget = 0;
  if (argc > 3 || (argc > 1 && !parse_count(argv[1], mebibytes)) ||
      (argc > 2 && !parse_count(argv[2], budget))) {
    std::fputs("usage: upsweep-streams [MEBIBYTES [BUDGET_MEBIBYTES]]\n", stderr);
    return 2;
  }
  us::stream_options options;
  if (budget != 0) options.budget = u64{budget} << 20;
  const u64 n = (u64{mebibytes} << 18) - 6;
  const us::device device = us::system::default_device();
  std::printf("%s, whose largest allocation is %u MiB: %u MiB of u32\n\n", device.name().c_str(),
              static_cast<unsigned>(device.max_memory_alloc_size() >> 20), mebibytes);
  std::puts("| Memory | | ms | GB/s | Of both copies | Of the upload |\n|---|---|---|---|---|---|");
  report<pageable_allocator>("pageable", n, options);
  if ((device.type() & us::device::gpu) != 0 && mebibytes <= 4096) {
    report<us::pinned_allocator<u32>>("pinned", n, options);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "upsweep-streams: %s\n", error.what());
  return 1;
}
