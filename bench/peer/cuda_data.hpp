// The arrays and the scratch memory that CUB and Thrust share.
#pragma once

#include <map>
#include <stdexcept>
#include <utility>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cuda/std/functional>

#include "../library.hpp"

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// Sizes are passed as int, since CUB is fastest with 32-bit offsets.
template <class It>
int size(It first, It last) {
  return static_cast<int>(last - first);
}

// Its last allocations stay until the process ends.
class cuda_data : public memory {
 public:
  explicit cuda_data(host_data& host) : host(host) {
    reserve_scratch(0);
    check(cudaMalloc(&result, sizeof(struct40)));
    check(cudaMallocHost(&pinned_, sizeof(struct40)));
  }

  /// Uploads the array if the host's has changed.
  void* get(array which) {
    auto& [device, version] = arrays_[which];
    if (version != host.version(which)) {
      version = host.version(which);
      check(cudaFree(device));
      check(cudaMalloc(&device, host.bytes(which)));
      if (!is_output(which))
        check(cudaMemcpy(device, host.get(which), host.bytes(which), cudaMemcpyDefault));
    }
    return device;
  }

  /// Makes `scratch` hold `bytes`, and more besides than any case needs for its bookkeeping. Only a
  /// case's first call, which is not timed, finds it too small.
  void reserve_scratch(std::size_t bytes) {
    const std::size_t wanted = bytes + bytes / 2 + (512 << 20);
    if (wanted <= scratch_bytes) return;
    scratch_bytes = 0;
    check(cudaFree(std::exchange(scratch, nullptr)));
    check(cudaMalloc(&scratch, wanted));
    scratch_bytes = wanted;
  }

  /// Waits for `result`, and reads it through pinned memory.
  template <class T>
  T read_result() {
    check(cudaMemcpyAsync(pinned_, result, sizeof(T), cudaMemcpyDeviceToHost));
    finish();
    return *static_cast<T*>(pinned_);
  }

  void finish() override { check(cudaStreamSynchronize(nullptr)); }

  void clear(array output, std::size_t bytes) override {
    reversed_end = nullptr;
    check(cudaMemset(get(output), host_data::blank, bytes));
  }

  void restore(array source, array output, std::size_t offset, std::size_t bytes) override {
    void* const to = static_cast<u8*>(get(output)) + offset;
    check(cudaMemcpy(to, get(source), bytes, cudaMemcpyDefault));
    restored[to] = {get(source), bytes};
  }

  void download(array output, std::size_t bytes) override;

  host_data& host;
  std::size_t scratch_bytes = 0;
  void* scratch = nullptr;
  void* result = nullptr;
  /// If set, the second output lies backwards before this, which is how CUB partitions.
  const u32* reversed_end = nullptr;

  struct original {
    const void* source;
    std::size_t bytes;
  };
  /// What was last copied to each in-place input.
  std::map<const void*, original> restored;

 private:
  struct copy {
    void* device = nullptr;
    int version = 0;
  };

  per_array<copy> arrays_;
  void* pinned_ = nullptr;
};

struct spread {
  __host__ __device__ int operator()(int i) const { return i * int{stride_of_strided}; }
};

struct cuda_library : pointer_library<cuda_data> {
  using library::pass;
  using library::translate;
  using pointer_library::pointer_library;

  static auto pass(form::reversed, u32* first, u32* last) {
    return first_last(thrust::make_reverse_iterator(last), last - first);
  }

  static auto pass(form::strided, u32* first, u32* last) {
    const auto indices =
        thrust::make_transform_iterator(thrust::counting_iterator<int>(0), spread{});
    return first_last(thrust::make_permutation_iterator(first, indices), last - first);
  }

  static auto pass(form::squared, u32* first, u32* last) {
    return first_last(thrust::make_transform_iterator(first, square{}), last - first);
  }

  template <array Indices>
  auto pass(form::permuted<Indices>, u32* first, u32* last) {
    return first_last(thrust::make_permutation_iterator(first, begin<u32>(Indices)), last - first);
  }

  // CUB is tuned for the operators that it recognises.
  static cuda::std::plus<> translate(plus) { return {}; }
};

std::vector<test_case> cub_sorting_cases(cuda_data& data);
implementation thrust_peer(const std::shared_ptr<cuda_data>& data);

}  // namespace bench
