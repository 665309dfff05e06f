// The array library's own OpenCL objects and memory manager. A session serves one thread.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#include <algorithm>
#include <bit>
#include <list>
#include <memory>
#include <upsweep/khronos.hpp>
#include <upsweep/random/philox.hpp>
#include <upsweep/runtime/workspace.hpp>

namespace us = upsweep;

/// Lends upsweep its scratch memory, in powers of two. All work is on one queue, so a block can be
/// lent again as soon as it is back.
class block_cache : public us::scratch_allocator {
 public:
  explicit block_cache(cl::Context context) : context_(std::move(context)) {}

  cl_mem allocate(std::size_t bytes, cl_command_queue /*queue*/) override {
    const std::size_t rounded = std::bit_ceil(bytes);
    auto found = std::ranges::find_if(
        free_, [&](const cl::Buffer& block) { return block.getInfo<CL_MEM_SIZE>() == rounded; });
    if (found == free_.end()) found = free_.emplace(found, context_, CL_MEM_READ_WRITE, rounded);
    lent_.splice(lent_.end(), free_, found);
    return found->get();
  }

  void deallocate(cl_mem memory, std::size_t /*bytes*/,
                  cl_command_queue /*queue*/) noexcept override {
    const auto is_it = [&](const cl::Buffer& block) { return block.get() == memory; };
    free_.splice(free_.end(), lent_, std::ranges::find_if(lent_, is_it));
  }

  std::size_t free_blocks() const { return free_.size(); }
  std::size_t lent_blocks() const { return lent_.size(); }

 private:
  cl::Context context_;
  std::list<cl::Buffer> free_, lent_;
};

/// It must outlive its arrays.
struct session {
  explicit session(const cl::Device& device) : context(device), queue(context, device) {
    us::set_scratch_allocator(context, scratch);
  }
  session(const session&) = delete;
  session& operator=(const session&) = delete;

  ~session() {
    try {
      us::release(context);
    } catch (const std::exception&) {
      // A kernel failed, and no result of it was read.
    }
  }

  const cl::Context context;
  const cl::CommandQueue queue;
  const std::shared_ptr<block_cache> scratch = std::make_shared<block_cache>(context);
  us::philox engine;
};
