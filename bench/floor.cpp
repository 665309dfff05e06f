#include "floor.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

#include "device_data.hpp"
#include "timing.hpp"

namespace bench {
namespace {

// Sizes are powers of two, so neither kernel needs a bounds check.
constexpr const char* gpu_source = R"(
kernel void copy_plainly(global const uint4* in, global uint4* out) {
  out[get_global_id(0)] = in[get_global_id(0)];
})";

constexpr const char* cpu_source = R"(
kernel void copy_plainly(global const uint16* in, global uint16* out, uint run) {
  const size_t first = get_global_id(0) * run;
  for (size_t i = first; i < first + run; ++i) __builtin_nontemporal_store(in[i], out + i);
})";

// The floor is raw OpenCL, so that none of upsweep's own cost counts towards it.
void check(cl_int code) {
  if (code != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(code));
}

void launch(const device_data& data, const us::kernel& kernel, std::size_t global,
            std::size_t local) {
  check(clEnqueueNDRangeKernel(data.queue.get(), kernel.get(), 1, nullptr, &global, &local, 0,
                               nullptr, nullptr));
}

us::kernel build(const device_data& data, const char* source, const char* name) {
  return {us::program::build_with_source(source, data.queue.get_context()), name};
}

call copy_kernel(device_data& data) {
  const bool cpu = is_cpu(data.queue.get_device());
  us::kernel kernel = build(data, cpu ? cpu_source : gpu_source, "copy_plainly");
  kernel.set_arg(0, data.buffer(array::bits));
  kernel.set_arg(1, data.buffer(array::output));
  if (cpu) {
    return [&data, kernel](std::size_t n) mutable {
      const std::size_t vectors = n / 16, run = std::min<std::size_t>(vectors, 2048);
      kernel.set_arg(2, static_cast<u32>(run));
      launch(data, kernel, vectors / run, 1);
    };
  }
  return [&data, kernel](std::size_t n) { launch(data, kernel, n / 4, 256); };
}

}  // namespace

std::vector<implementation> copy_peers(const std::shared_ptr<device_data>& data) {
  const call copy_buffer = [&d = *data](std::size_t n) {
    check(clEnqueueCopyBuffer(d.queue.get(), d.buffer(array::bits).get(),
                              d.buffer(array::output).get(), 0, 0, n * sizeof(u32), 0, nullptr,
                              nullptr));
  };
  return {{"cl_copy", data, {{"copy/u32", copy_buffer}}},
          {"kernel", data, {{"copy/u32", copy_kernel(*data)}}}};
}

speed_floor measure_floor(const std::shared_ptr<device_data>& data, const plan& plan) {
  const auto warm_seconds = [&](const auto& enqueue) {
    const auto work = [&] {
      enqueue();
      check(clFinish(data->queue.get()));
    };
    work();
    return median_seconds(plan.seconds_per_case, work);
  };

  const us::kernel empty = build(*data, "kernel void do_nothing() {}", "do_nothing");
  const double idle = warm_seconds([&] { launch(*data, empty, 1, 1); });

  const std::size_t n = plan.sizes.back();
  double copy = std::numeric_limits<double>::infinity();
  for (const implementation& peer : copy_peers(data)) {
    copy = std::min(copy, warm_seconds([&] { peer.calls.at("copy/u32")(n); }));
  }
  return {idle, static_cast<double>(2 * n * sizeof(u32)) / (copy - idle)};
}

}  // namespace bench
