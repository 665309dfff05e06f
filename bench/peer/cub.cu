// CUB, with its scratch allocated beforehand and its results returned through pinned memory.

#include <algorithm>

#include <thrust/iterator/transform_output_iterator.h>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

#include "../cases/all.hpp"
#include "cuda_data.hpp"

#define BENCH_CUB(algorithm, ...) \
  check(cub::algorithm(arrays->scratch, arrays->scratch_bytes, __VA_ARGS__))

namespace bench {
namespace {

bool select_device(const std::string& name) {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return false;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties;
    check(cudaGetDeviceProperties(&properties, index));
    if (name == properties.name) return cudaSetDevice(index) == cudaSuccess;
  }
  return false;
}

struct product_at {
  const float *x, *y;
  __host__ __device__ float operator()(int i) const { return x[i] * y[i]; }
};

template <class Predicate>
struct one_if {
  Predicate holds;
  __host__ __device__ int operator()(u32 x) const { return holds(x) ? 1 : 0; }
};

using sum = cuda::std::plus<>;
using ends = std::pair<u32*, u32*>;

struct cub_library : cuda_library {
  using cuda_library::cuda_library;

  template <class T = int>
  T* result() const {
    return static_cast<T*>(arrays->result);
  }
  int read_count() const { return arrays->read_result<int>(); }

  template <class T>
  std::pair<u32*, T*> ends_of(u32* keys, T* values) const {
    const int count = read_count();
    return {keys + count, values + count};
  }

  static void copy(u32* first, u32* last, u32* out) {
    check(cudaMemcpyAsync(out, first, size(first, last) * sizeof(u32), cudaMemcpyDeviceToDevice));
  }

  template <class T, class Function>
  static void transform(T* first, T* last, T* out, Function function) {
    check(cub::DeviceTransform::Transform(first, out, size(first, last), function));
  }

  static void transform(float* x, float* last, float* y, float* out, saxpy function) {
    check(
        cub::DeviceTransform::Transform(cuda::std::make_tuple(x, y), out, size(x, last), function));
  }

  template <class It, class T, class Op>
  T reduce(It first, It last, T init, Op op) {
    BENCH_CUB(DeviceReduce::Reduce, first, result<T>(), size(first, last), op, init);
    return arrays->read_result<T>();
  }

  float dot(float* x, float* last, float* y) {
    const auto products =
        thrust::make_transform_iterator(thrust::counting_iterator<int>(0), product_at{x, y});
    return reduce(products, products + (last - x), 0.F, sum{});
  }

  template <class Predicate>
  int count_if(u32* first, u32* last, Predicate holds) {
    BENCH_CUB(DeviceReduce::TransformReduce, first, result(), size(first, last), sum{},
              one_if<Predicate>{holds}, 0);
    return read_count();
  }

  // The index comes first in `result`, and the value after it.
  template <class T>
  T* min_element(T* first, T* last) {
    BENCH_CUB(DeviceReduce::ArgMin, first, result<T>() + sizeof(int), result(), size(first, last));
    return first + read_count();
  }

  u32* max_element(u32* first, u32* last) {
    BENCH_CUB(DeviceReduce::ArgMax, first, result<u32>() + 1, result(), size(first, last));
    return first + read_count();
  }

  template <class It, class T, class Op>
  void scan(It first, It last, T* out, Op op) {
    BENCH_CUB(DeviceScan::InclusiveScan, first, out, op, size(first, last));
  }

  void exclusive_scan(u32* first, u32* last, u32* out, u32 /*zero*/) {
    BENCH_CUB(DeviceScan::ExclusiveSum, first, out, size(first, last));
  }

  void scan_by_key(u32* keys, u32* last, u32* values, u32* out) {
    BENCH_CUB(DeviceScan::InclusiveSumByKey, keys, values, out, size(keys, last));
  }

  void segmented_scan(u32* first, u32* last, u8* /*flags*/, u32* keys, u32* out) {
    scan_by_key(keys, keys + (last - first), first, out);
  }

  void segmented_reduce(u32* values, u32* offsets, u32* last, u32* out, u32 /*zero*/) {
    BENCH_CUB(DeviceSegmentedReduce::Sum, values, out, size(offsets, last) - 1, offsets,
              offsets + 1);
  }

  template <class T, class Predicate>
  T* copy_if(T* first, T* last, T* out, Predicate keep) {
    BENCH_CUB(DeviceSelect::If, first, out, result(), size(first, last), keep);
    return out + read_count();
  }

  u32* copy_if_stencil(u32* first, u32* last, u32* stencil, u32* out, below<u32> keep) {
    BENCH_CUB(DeviceSelect::FlaggedIf, first, stencil, out, result(), size(first, last), keep);
    return out + read_count();
  }

  u32* transform_if(u32* first, u32* last, u32* out, square function, below<u32> keep) {
    BENCH_CUB(DeviceSelect::If, first, thrust::make_transform_output_iterator(out, function),
              result(), size(first, last), keep);
    return out + read_count();
  }

  // CUB's does less: it has one output, with the rejected elements backwards at its end.
  ends partition_copy(u32* first, u32* last, u32* kept, u32* rejected, below<u32> keep) {
    const int n = size(first, last);
    BENCH_CUB(DevicePartition::If, first, kept, result(), n, keep);
    arrays->reversed_end = kept + n;
    const int count = read_count();
    return {kept + count, rejected + (n - count)};
  }

  u32* unique_copy(u32* first, u32* last, u32* out) {
    BENCH_CUB(DeviceSelect::Unique, first, out, result(), size(first, last));
    return out + read_count();
  }

  ends unique_by_key_copy(u32* keys, u32* last, u32* values, u32* keys_out, u32* out) {
    BENCH_CUB(DeviceSelect::UniqueByKey, keys, values, keys_out, out, result(), size(keys, last));
    return ends_of(keys_out, out);
  }

  template <class T>
  auto reduce_by_key(u32* keys, u32* last, T* values, u32* keys_out, T* out) {
    BENCH_CUB(DeviceReduce::ReduceByKey, keys, keys_out, values, out, result(), sum{},
              size(keys, last));
    return ends_of(keys_out, out);
  }

  ends run_length_encode(u32* first, u32* last, u32* keys_out, u32* out) {
    BENCH_CUB(DeviceRunLengthEncode::Encode, first, keys_out, out, result(), size(first, last));
    return ends_of(keys_out, out);
  }

  template <class T>
  void merge(T* left, T* left_last, T* right, T* right_last, T* out) {
    BENCH_CUB(DeviceMerge::MergeKeys, left, size(left, left_last), right, size(right, right_last),
              out);
  }

  void merge_by_key(u32* left, u32* left_last, u32* right, u32* right_last, u32* left_values,
                    u32* right_values, u32* keys_out, u32* out) {
    BENCH_CUB(DeviceMerge::MergePairs, left, left_values, size(left, left_last), right,
              right_values, size(right, right_last), keys_out, out);
  }
};

}  // namespace

void cuda_data::download(array output, std::size_t bytes) {
  const bool reversed = output == array::second_output && reversed_end != nullptr;
  const std::size_t words = bytes / sizeof(u32);
  u32* const to = static_cast<u32*>(host.get(output));
  const void* const from = reversed ? static_cast<const void*>(reversed_end - words) : get(output);
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
  if (reversed) std::reverse(to, to + words);
}

std::vector<implementation> cuda_peers(host_data& host, const std::string& device_name) {
  if (!select_device(device_name)) return {};
  const auto data = std::make_shared<cuda_data>(host);
  std::vector<test_case> cases = cases_of(cub_library(*data), host);
  for (test_case& each : cub_sorting_cases(*data)) cases.push_back(std::move(each));
  return {{"cub", data, std::move(cases)}, thrust_peer(data)};
}

}  // namespace bench
