#include "floor.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include <upsweep/runtime/program.hpp>

#include "device_data.hpp"
#include "registration.hpp"
#include "timing.hpp"
#include "trial.hpp"

namespace bench {
namespace {

// Neither kernel checks its bounds, so they run only at powers of two.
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
void launch(const device_data& data, const us::kernel& kernel, std::size_t global,
            std::size_t local) {
  check(clEnqueueNDRangeKernel(data.queue.get(), kernel.get(), 1, nullptr, &global, &local, 0,
                               nullptr, nullptr));
}

us::kernel build(const device_data& data, const char* source, const char* name) {
  return {us::program::build_with_source(source, data.queue.get_context()), name};
}

call copy_kernel(device_data& data, std::size_t n) {
  if (!std::has_single_bit(n)) throw skipped("needs a power of two");
  const bool cpu = is_cpu(data.queue.get_device());
  us::kernel kernel = build(data, cpu ? cpu_source : gpu_source, "copy_plainly");
  kernel.set_arg(0, data.buffer(array::bits));
  kernel.set_arg(1, data.buffer(array::output));
  const std::size_t run = std::min<std::size_t>(n / 16, 2048);
  if (cpu) kernel.set_arg(2, static_cast<u32>(run));
  return [=, &data] {
    launch(data, kernel, cpu ? n / 16 / run : n / 4, cpu ? 1 : 256);
    return returned{};
  };
}

call copy_buffer(device_data& data, std::size_t n) {
  return [=, &data] {
    check(clEnqueueCopyBuffer(data.queue.get(), data.buffer(array::bits).get(),
                              data.buffer(array::output).get(), 0, 0, n * sizeof(u32), 0, nullptr,
                              nullptr));
    return returned{};
  };
}

}  // namespace

std::vector<implementation> copy_peers(const std::shared_ptr<device_data>& data) {
  const auto peer = [&](const char* name, auto bind) {
    return implementation{
        name, data, {{"copy/u32", {range(), out()}, std::bind_front(bind, std::ref(*data))}}};
  };
  return {peer("cl_copy", copy_buffer), peer("kernel", copy_kernel)};
}

speed_floor measure_floor(const std::shared_ptr<device_data>& data, const plan& plan) {
  const us::kernel empty = build(*data, "kernel void do_nothing() {}", "do_nothing");
  const auto do_nothing = [&] {
    launch(*data, empty, 1, 1);
    check(clFinish(data->queue.get()));
  };
  do_nothing();
  const double idle = median_seconds(plan.seconds_per_case, do_nothing);

  const std::size_t n = plan.sizes.back();
  double copy = std::numeric_limits<double>::infinity();
  for (const implementation& peer : copy_peers(data)) {
    trial copying(data->host, *data, peer.cases.front(), n);
    copying.run_afresh();
    copy = std::min(copy, copying.seconds(plan.seconds_per_case));
  }
  return {idle, static_cast<double>(2 * n * sizeof(u32)) / (copy - idle)};
}

}  // namespace bench
