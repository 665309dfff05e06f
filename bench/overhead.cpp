// The host's cost of a warm call, against the OpenCL calls that it has to make.

#include <stdexcept>

#include <upsweep/upsweep.hpp>

#include "device_data.hpp"
#include "functions.hpp"
#include "registration.hpp"
#include "timing.hpp"

namespace bench {
namespace {

using namespace us::placeholders;

constexpr std::size_t n = 256;

// As many arguments as upsweep's kernel for this transform takes; UPSWEEP_DUMP_DIR shows it.
constexpr const char* raw_source = R"(
kernel void scale(ulong n, ulong lead, ulong span, int streaming, global const float* in,
                  ulong in_offset, float gain, global float* out, ulong out_offset) {
  const size_t share = n / get_global_size(0), first = get_global_id(0) * share;
  for (size_t i = first; i < first + share; ++i) out[out_offset + i] = in[in_offset + i] * gain;
})";

struct fixture {
  us::command_queue queue = us::system::default_queue();
  us::vector<float> x = us::vector<float>(n, 1.F);
  us::vector<float> y = us::vector<float>(n);
  us::buffer raw_output = y.get_buffer();  // outlives `y`'s replacement
  us::kernel kernel{us::program::build_with_source(raw_source, queue.get_context()), "scale"};
  cl_mem raw_x = x.get_buffer().get();
  cl_mem raw_y = raw_output.get();
  bool on_cpu = is_cpu(queue.get_device());
  std::size_t items = on_cpu ? 1 : 64;

  void raw_calls() {
    cl_uint index = 0;
    const auto set = [&]<class T>(T value) {
      // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
      clSetKernelArg(kernel.get(), index++, sizeof(T), &value);
    };
    set(cl_ulong{n}), set(cl_ulong{0}), set(cl_ulong{n}), set(cl_int{0});
    set(raw_x), set(cl_ulong{0}), set(saxpy_gain), set(raw_y), set(cl_ulong{0});
    clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &items, &items, 0, nullptr,
                           nullptr);
  }

  void on_containers() { us::transform(x, y.begin(), _1 * saxpy_gain); }

  // What an array library that keeps its own handles does.
  void on_wrapped_handles() {
    us::command_queue borrowed(queue.get());
    const us::buffer in(raw_x), out(raw_y);
    us::transform(us::make_buffer_iterator<float>(in, 0), us::make_buffer_iterator<float>(in, n),
                  us::make_buffer_iterator<float>(out, 0), _1 * saxpy_gain, borrowed);
  }

  // The pool supplies the output, which the raw calls have already.
  void on_a_new_vector() { y = us::vector<float>(x * saxpy_gain); }

  using form = void (fixture::*)();

  void verify(form enqueue) {
    us::fill(y, 0.F);
    (this->*enqueue)();
    if (us::to_host(y) != std::vector<float>(n, saxpy_gain))
      throw std::runtime_error("wrong result");
  }

  // The finish is not timed. A CPU device is held back meanwhile, or its threads would compete with
  // the enqueueing one for cores and locks.
  double seconds_per_call(form enqueue) {
    constexpr int batch = 32;
    const us::event gate(clCreateUserEvent(queue.get_context().get(), nullptr), false);
    if (on_cpu) queue.enqueue_barrier(gate);
    const double seconds = seconds_of([&] {
      for (int i = 0; i < batch; ++i) (this->*enqueue)();
    });
    clSetUserEventStatus(gate.get(), CL_COMPLETE);
    queue.finish();
    return seconds / batch;
  }
};

void register_form(const std::string& name, fixture::form enqueue, const options& given,
                   summary& results) {
  if (given.check_only || !given.sizes.admits("small") || !given.cases.admits(name)) return;
  register_median(name + "/" + std::to_string(n) + "/upsweep", results, [=, &results] {
    fixture f;
    f.verify(&fixture::raw_calls);
    f.verify(enqueue);
    // The difference is smaller than the drift of either, so the two take turns.
    std::vector<double> raw, ours;
    for (int round = 0; round < 501; ++round) {
      raw.push_back(f.seconds_per_call(&fixture::raw_calls));
      ours.push_back(f.seconds_per_call(enqueue));
    }
    results.record_overhead(name, median(ours), median(raw));
    return median(ours);
  });
}

}  // namespace

void register_overhead(const options& given, summary& results) {
  register_form("overhead/containers", &fixture::on_containers, given, results);
  register_form("overhead/wrapped_handles", &fixture::on_wrapped_handles, given, results);
  register_form("overhead/new_vector", &fixture::on_a_new_vector, given, results);
}

}  // namespace bench
