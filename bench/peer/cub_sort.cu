// CUB's sorts. Those that cannot work in place read the array that the input was restored from,
// which spares them a copy. CUB has no selection by rank, so there it sorts everything.

#include <vector>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_transform.cuh>

#include "../cases/sorting.hpp"
#include "cuda_data.hpp"

#define BENCH_CUB(algorithm, ...) check(cub::algorithm(scratch_, scratch_bytes_, __VA_ARGS__))

namespace bench {
namespace {

struct x_as_key {
  __host__ __device__ cuda::std::tuple<u32&> operator()(struct12& s) const { return {s.x}; }
};

class cub_sorts : public cuda_library {
 public:
  using cuda_library::cuda_library;

  template <class T>
  void sort(T* first, T* last) {
    const int n = reserve(first, last);
    BENCH_CUB(DeviceRadixSort::SortKeys, source(first), first, n);
  }

  void sort(u32* first, u32* last, greater) {
    const int n = reserve(first, last);
    BENCH_CUB(DeviceRadixSort::SortKeysDescending, source(first), first, n);
  }

  void sort(u32* first, u32* last, less_in_c compare) {
    const int n = reserve(first, last);
    BENCH_CUB(DeviceMergeSort::StableSortKeys, first, n, compare);
  }

  void sort_by_x(struct12* first, struct12* last) {
    const int n = reserve(first, last);
    BENCH_CUB(DeviceRadixSort::SortKeys, source(first), first, n, x_as_key{});
  }

  template <class Key, class Value>
  void sort_by_key(Key* keys, Key* last, Value* values) {
    const int n = reserve(keys, last, sizeof(Value));
    BENCH_CUB(DeviceRadixSort::SortPairs, source(keys), keys, source(values), values, n);
  }

  void sort_by_key(u32* keys, u32* last, u32* values, less_in_c compare) {
    const int n = reserve(keys, last, sizeof(u32));
    BENCH_CUB(DeviceMergeSort::StableSortPairs, keys, values, n, compare);
  }

  void argsort(float* first, float* last, u32* out) {
    const int n = reserve(first, last, 3 * sizeof(u32));
    float* const keys = take<float>(n);
    u32* const indices = take<u32>(n);
    check(cub::DeviceTransform::Transform(thrust::counting_iterator<u32>(0), indices, n,
                                          cuda::std::identity{}));
    BENCH_CUB(DeviceRadixSort::SortPairs, first, keys, indices, out, n);
  }

  void segmented_sort(u32* keys, u32* offsets, u32* last) {
    const int n = reserve(keys, end_of(keys), sizeof(u32)), segments = size(offsets, last) - 1;
    if (n / segments < 1 << 16) {
      BENCH_CUB(DeviceSegmentedSort::SortKeys, source(keys), keys, n, segments, offsets,
                offsets + 1);
      return;
    }
    // DeviceSegmentedSort would give each of these a single thread block.
    std::vector<u32> at(segments + 1);
    check(cudaMemcpy(at.data(), offsets, at.size() * sizeof(u32), cudaMemcpyDeviceToHost));
    for (int i = 0; i < segments; ++i) {
      BENCH_CUB(DeviceRadixSort::SortKeys, source(keys) + at[i], keys + at[i],
                static_cast<int>(at[i + 1] - at[i]));
    }
  }

  void segmented_sort_by_key(u32* keys, u32* values, u32* offsets, u32* last) {
    const int n = reserve(keys, end_of(keys), sizeof(u32));
    BENCH_CUB(DeviceSegmentedSort::StableSortPairs, source(keys), keys, source(values), values, n,
              size(offsets, last) - 1, offsets, offsets + 1);
  }

  void nth_element(u32* first, u32*, u32* last) { sort(first, last); }
  void partial_sort(u32* first, u32*, u32* last) { sort(first, last); }

  void partial_sort_copy(u32* first, u32* last, u32* out, u32* out_last) {
    const u32* const all = sorted(first, last);
    check(cudaMemcpyAsync(out, all, size(out, out_last) * sizeof(u32), cudaMemcpyDeviceToDevice));
  }

  template <class T>
  void top_k(T* first, T* last, std::size_t k, T* out) {
    const auto greatest = thrust::make_reverse_iterator(sorted(first, last) + (last - first));
    check(
        cub::DeviceTransform::Transform(greatest, out, static_cast<int>(k), cuda::std::identity{}));
  }

 private:
  template <class T>
  const T* source(T* restored) const {
    return static_cast<const T*>(arrays->restored.at(restored).source);
  }

  u32* end_of(u32* restored) const {
    return restored + arrays->restored.at(restored).bytes / sizeof(u32);
  }

  // Makes room for a copy of the range, with `more` bytes for each element. Returns its length.
  template <class T>
  int reserve(T* first, T* last, std::size_t more = 0) {
    arrays->reserve_scratch((last - first) * (sizeof(T) + more));
    scratch_ = static_cast<char*>(arrays->scratch);
    scratch_bytes_ = arrays->scratch_bytes;
    return size(first, last);
  }

  template <class T>
  T* take(int n) {
    const std::size_t bytes = (n * sizeof(T) + 255) / 256 * 256;
    scratch_bytes_ -= bytes;
    return reinterpret_cast<T*>(std::exchange(scratch_, scratch_ + bytes));
  }

  template <class T>
  T* sorted(T* first, T* last) {
    const int n = reserve(first, last, sizeof(T));
    T* const all = take<T>(n);
    BENCH_CUB(DeviceRadixSort::SortKeys, first, all, n);
    return all;
  }

  char* scratch_ = nullptr;
  std::size_t scratch_bytes_ = 0;
};

}  // namespace

std::vector<test_case> cub_sorting_cases(cuda_data& data) {
  case_table<cub_sorts> table{cub_sorts(data), &data.host};
  add_sorting(table);
  return std::move(table.cases);
}

}  // namespace bench
