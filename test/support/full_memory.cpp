#include "support/full_memory.hpp"

#include <atomic>
#include <memory>
#include <upsweep/core/opencl.hpp>

#include "support/interpose.hpp"

namespace {

struct memory_account {
  std::size_t budget;
  memory_budget::failing when;
  std::atomic<std::size_t> used = 0;
  std::atomic<int> refusals = 0;
};

/// A buffer's share, which it may give up on a thread of the runtime's, after the budget has gone.
struct memory_charge {
  std::shared_ptr<memory_account> account;
  std::size_t bytes;
};

std::shared_ptr<memory_account>& open_account() {
  static auto* const account = new std::shared_ptr<memory_account>();
  return *account;
}

std::atomic<int> device_buffer_count = 0;
std::atomic<std::size_t> device_byte_count = 0;

bool is_refused(memory_budget::failing when, std::size_t more) {
  memory_account* const account = open_account().get();
  if (account == nullptr || account->when != when || account->used + more <= account->budget)
    return false;
  ++account->refusals;
  return true;
}

}  // namespace

int device_buffers_made() { return device_buffer_count; }
std::size_t device_bytes_made() { return device_byte_count; }

memory_budget::memory_budget(std::size_t bytes, failing when) {
  open_account().reset(new memory_account{bytes, when});
}
memory_budget::~memory_budget() { open_account().reset(); }
int memory_budget::refusals() const { return open_account()->refusals; }

cl_mem clCreateBuffer(cl_context owner, cl_mem_flags flags, std::size_t bytes, void* host,
                      cl_int* code) {
  FIND_REAL(clCreateBuffer);
  if (is_refused(memory_budget::at_creation, bytes)) {
    *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  if ((flags & CL_MEM_ALLOC_HOST_PTR) == 0) ++device_buffer_count;
  if ((flags & CL_MEM_ALLOC_HOST_PTR) == 0 && host == nullptr) device_byte_count += bytes;
  const cl_mem made = real(owner, flags, bytes, host, code);
  if (made != nullptr && open_account()) {
    open_account()->used += bytes;
    const auto refund = [](cl_mem /*freed*/, void* data) {
      const std::unique_ptr<memory_charge> charge(static_cast<memory_charge*>(data));
      charge->account->used -= charge->bytes;
    };
    clSetMemObjectDestructorCallback(made, refund, new memory_charge{open_account(), bytes});
  }
  return made;
}

#define FORWARD_COMMAND(function, ...)                                                     \
  FIND_REAL(function);                                                                     \
  if (is_refused(memory_budget::at_first_use, 0)) return CL_MEM_OBJECT_ALLOCATION_FAILURE; \
  return real(queue, __VA_ARGS__, waits, after, done)

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const std::size_t* offset, const std::size_t* global,
                              const std::size_t* local, cl_uint waits, const cl_event* after,
                              cl_event* done) {
  FORWARD_COMMAND(clEnqueueNDRangeKernel, kernel, dimensions, offset, global, local);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem memory, const void* pattern,
                           std::size_t pattern_bytes, std::size_t offset, std::size_t bytes,
                           cl_uint waits, const cl_event* after, cl_event* done) {
  FORWARD_COMMAND(clEnqueueFillBuffer, memory, pattern, pattern_bytes, offset, bytes);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                            std::size_t offset, std::size_t bytes, const void* from, cl_uint waits,
                            const cl_event* after, cl_event* done) {
  FORWARD_COMMAND(clEnqueueWriteBuffer, memory, blocks, offset, bytes, from);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t from_offset,
                           std::size_t to_offset, std::size_t bytes, cl_uint waits,
                           const cl_event* after, cl_event* done) {
  FORWARD_COMMAND(clEnqueueCopyBuffer, from, to, from_offset, to_offset, bytes);
}
