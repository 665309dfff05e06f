// Copies between the host and the device, against the plain OpenCL calls.

#include <array>
#include <atomic>
#include <optional>
#include <stdexcept>

#include <upsweep/upsweep.hpp>

#ifdef BENCH_HAS_BOOST_COMPUTE
#include <boost/compute/algorithm/copy.hpp>
#endif

#include "device_data.hpp"
#include "parallel.hpp"
#include "registration.hpp"
#include "timing.hpp"

namespace bench {
namespace {

u8 pattern(u64 index, u8 salt) { return (index * 0x9e3779b97f4a7c15 >> 56) + salt; }

// The memory for transfers of one size.
class fixture {
 public:
  enum class host { pageable, mapped, allocated };
  using transfer = void (fixture::*)(u8*, bool upload);

  explicit fixture(std::size_t bytes) : bytes(bytes) {}
  fixture(const fixture&) = delete;
  fixture& operator=(const fixture&) = delete;
  ~fixture() {
    clEnqueueUnmapMemObject(queue_.get(), pinned_.get(), mapped_, 0, nullptr, nullptr);
    clFinish(queue_.get());
  }

  /// A transfer of an odd size also starts at an odd address.
  u8* start(host kind) {
    const std::array starts{pageable_.data(), mapped_, allocated_.data()};
    return starts[static_cast<std::size_t>(kind)] + bytes % 2;
  }

  void plainly(u8* at, bool upload) {
    const cl_int code = upload ? clEnqueueWriteBuffer(queue_.get(), device_.get(), CL_TRUE, 0,
                                                      bytes, at, 0, nullptr, nullptr)
                               : clEnqueueReadBuffer(queue_.get(), device_.get(), CL_TRUE, 0, bytes,
                                                     at, 0, nullptr, nullptr);
    check(code);
  }

#ifdef BENCH_HAS_BOOST_COMPUTE
  void by_boost(u8* at, bool upload) {
    namespace compute = boost::compute;
    compute::command_queue queue(queue_.get());
    const compute::buffer buffer(device_.get());
    both_ways(compute::make_buffer_iterator<u8>(buffer), at, upload,
              [&](const auto&... arguments) { compute::copy(arguments..., queue); });
  }
#endif

  void by_copy(u8* at, bool upload) {
    both_ways(us::make_buffer_iterator<u8>(device_), at, upload,
              [&](const auto&... arguments) { us::copy(arguments..., queue_); });
  }

  void by_copy_async(u8* at, bool upload) {
    both_ways(us::make_buffer_iterator<u8>(device_), at, upload,
              [&](const auto&... arguments) { us::copy_async(arguments..., queue_).wait(); });
  }

  /// A blocking upload may return before the device has the data.
  void run(transfer copy, u8* at, bool upload) {
    (this->*copy)(at, upload);
    if (upload) queue_.finish();
  }

  /// Sends a new pattern there and back. The other way is a plain call.
  void verify(transfer copy, u8* at, bool upload) {
    u8* const from = upload ? at : mapped_;
    u8* const to = upload ? mapped_ : at;
    fill(from, ++salt_);
    run(upload ? copy : &fixture::plainly, from, true);
    if (!upload) fill(to, ~salt_);
    run(upload ? &fixture::plainly : copy, to, false);
    std::atomic<bool> right = true;
    for_each_index(bytes, [&right, to, salt = salt_](u64 i) {
      if (to[i] != pattern(i, salt)) right = false;
    });
    if (!right) throw std::runtime_error("wrong output");
  }

  const std::size_t bytes;

 private:
  template <class It, class Copy>
  void both_ways(const It& device, u8* at, bool upload, Copy copy) const {
    upload ? copy(at, at + bytes, device) : copy(device, device + bytes, at);
  }

  void fill(u8* at, u8 salt) const {
    for_each_index(bytes, [=](u64 i) { at[i] = pattern(i, salt); });
  }

  us::command_queue queue_ = us::system::default_queue();
  us::buffer device_{queue_.get_context(), bytes};
  std::vector<u8> pageable_ = std::vector<u8>(bytes + 1);
  // Pinned without upsweep's allocator, so that the plain call shows whether that one pins.
  us::buffer pinned_{queue_.get_context(), bytes + 1, us::buffer::alloc_host_ptr};
  std::vector<u8, us::pinned_allocator<u8>> allocated_{bytes + 1, us::pinned_allocator<u8>(queue_)};
  u8* mapped_ = static_cast<u8*>(
      queue_.enqueue_map_buffer(pinned_, CL_MAP_READ | CL_MAP_WRITE, 0, bytes + 1));
  u8 salt_ = 0;
};

struct route {
  const char* name;
  fixture::transfer copy;
  fixture::host memory = fixture::host::pageable;
};

constexpr route routes[] = {{plain_pageable, &fixture::plainly},
                            {plain_pinned, &fixture::plainly, fixture::host::mapped},
#ifdef BENCH_HAS_BOOST_COMPUTE
                            {"boost", &fixture::by_boost},
#endif
                            {"upsweep", &fixture::by_copy},
                            {"upsweep:async", &fixture::by_copy_async},
                            {"upsweep:pinned", &fixture::by_copy, fixture::host::allocated}};

}  // namespace

void register_transfers(const us::device& device, const plan& plan, const options& given,
                        summary& results) {
  if (given.part != 0) return;
  // Pinning takes longer than copying, so the routes of one size share their memory.
  const auto shared = std::make_shared<std::optional<fixture>>();

  const auto add = [&](std::size_t bytes, bool upload, const route& by) {
    const std::string name = upload ? "transfer/upload" : "transfer/download";
    if (!given.cases.admits(name) || !given.admits_implementation(by.name)) return;
    register_median(full_name(name, bytes, by.name), results, [=, &plan, &given, &results] {
      fixture& f = *shared && (*shared)->bytes == bytes ? **shared : shared->emplace(bytes);
      u8* const at = f.start(by.memory);
      f.verify(by.copy, at, upload);
      if (given.check_only) return 0.0;
      const double seconds =
          median_seconds(plan.seconds_per_case, [&] { f.run(by.copy, at, upload); });
      results.record_transfer(name, bytes, by.name, seconds);
      return seconds;
    });
  };

  named_sizes sizes = by_exponent({1 << 20, 1 << 22, 1 << 24, 1 << 26, 1 << 30});
  sizes.emplace_back("large", 300'000'007);
  for (const std::size_t bytes : given.sizes_among(sizes)) {
    // A CPU's memory has to hold all four of the fixture's arrays.
    if (bytes >= device.max_memory_alloc_size() || 4 * bytes > device.global_memory_size()) break;
    for (const bool upload : {true, false}) {
      for (const route& by : routes) add(bytes, upload, by);
    }
  }
}

}  // namespace bench
