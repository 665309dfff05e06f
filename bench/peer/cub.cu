// CUB, with its scratch allocated beforehand and its results returned through pinned memory.

#include <cstring>
#include <stdexcept>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>

#include "../elements.hpp"
#include "../implementation.hpp"

namespace bench {
namespace {

using plus = cuda::std::plus<>;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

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

// Its allocations last until the process ends.
class cuda_data : public memory {
 public:
  explicit cuda_data(host_data& host) : host_(host) {
    check(cudaMalloc(&scratch, scratch_bytes));
    check(cudaMallocHost(&pinned_, sizeof(struct40)));
  }

  template <class T>
  T* get(array which) {
    void*& device = arrays_[which];
    if (!device) {
      check(cudaMalloc(&device, host_.bytes(which)));
      check(cudaMemcpy(device, host_.get<void>(which), host_.bytes(which), cudaMemcpyDefault));
    }
    return static_cast<T*>(device);
  }

  template <class Iterator, class Op, class Sum>
  void reduce_to_host(Iterator first, int n, Op op, Sum init) {
    Sum* sum = get<Sum>(array::output);
    check(cub::DeviceReduce::Reduce(scratch, scratch_bytes, first, sum, n, op, init));
    check(cudaMemcpyAsync(pinned_, sum, sizeof(Sum), cudaMemcpyDeviceToHost));
    finish();
    std::memcpy(host_.get<void>(array::output), pinned_, sizeof(Sum));
  }

  void finish() override { check(cudaStreamSynchronize(nullptr)); }

  void clear_output(std::size_t bytes) override {
    check(cudaMemset(get<void>(array::output), host_data::blank, bytes));
  }

  void download_output(std::size_t bytes) override {
    check(cudaMemcpy(host_.get<void>(array::output), get<void>(array::output), bytes,
                     cudaMemcpyDeviceToHost));
  }

  // More than any case needs; CUB reports an error if it is not.
  std::size_t scratch_bytes = 256 << 20;
  void* scratch = nullptr;

 private:
  host_data& host_;
  per_array<void*> arrays_;
  void* pinned_ = nullptr;
};

struct saxpy {
  __device__ float operator()(float x, float y) const { return saxpy_gain * x + y; }
};

struct product_at {
  const float *x, *y;
  __host__ __device__ float operator()(int i) const { return x[i] * y[i]; }
};

// Sizes are passed as int, since CUB is fastest with 32-bit offsets.
struct call_maker {
  cuda_data* data;

  template <class T, class Sum = T, class Op = plus>
  call reduce(array input = array::bits, offsets at = {}, Sum init = {}) const {
    return [=, d = data](int n) { d->reduce_to_host(d->get<T>(input) + at.in, n, Op{}, init); };
  }

  template <class T, class Op = plus>
  call scan(array input = array::bits, offsets at = {}) const {
    return [=, d = data](int n) {
      check(cub::DeviceScan::InclusiveScan(d->scratch, d->scratch_bytes, d->get<T>(input) + at.in,
                                           d->get<T>(array::output) + at.out, Op{}, n));
    };
  }
};

}  // namespace

implementation cub_peer(host_data& host, const std::string& device_name) {
  if (!select_device(device_name)) return {};
  const auto data = std::make_shared<cuda_data>(host);
  cuda_data* d = data.get();
  const call_maker c{d};
  std::map<std::string, call> calls;

  calls["copy/u32"] = [d](std::size_t n) {
    check(cudaMemcpyAsync(d->get<u32>(array::output), d->get<u32>(array::bits), n * sizeof(u32),
                          cudaMemcpyDeviceToDevice));
  };
  calls["saxpy/f32"] = [d](int n) {
    const auto inputs =
        cuda::std::make_tuple(d->get<float>(array::floats), d->get<float>(array::more_floats));
    check(cub::DeviceTransform::Transform(inputs, d->get<float>(array::output), n, saxpy{}));
  };
  calls["reduce/u32"] = c.reduce<u32>();
  calls["reduce/f32"] = c.reduce<float>(array::floats);
  calls["dot/f32"] = [d](int n) {
    const product_at product{d->get<float>(array::floats), d->get<float>(array::more_floats)};
    const auto products =
        thrust::make_transform_iterator(thrust::counting_iterator<int>(0), product);
    d->reduce_to_host(products, n, plus{}, 0.F);
  };
  calls["inclusive_scan/u32"] = c.scan<u32>();
  calls["inclusive_scan/f32"] = c.scan<float>(array::floats);
  calls["exclusive_scan/u32"] = [d](int n) {
    check(cub::DeviceScan::ExclusiveSum(d->scratch, d->scratch_bytes, d->get<u32>(array::bits),
                                        d->get<u32>(array::output), n));
  };
  calls["scan_by_key/u32"] = [d](int n) {
    check(cub::DeviceScan::InclusiveSumByKey(d->scratch, d->scratch_bytes, d->get<u32>(array::keys),
                                             d->get<u32>(array::bits), d->get<u32>(array::output),
                                             n));
  };
  // CUB has no scan by head flags; the keys describe the same segments.
  calls["segmented_scan/u32"] = calls["scan_by_key/u32"];

  // CUB's reduce needs a commutative operator, so it has no affine case.
  calls["untuned/reduce_offset/u8"] = c.reduce<u8, u32>(array::bits, misaligned);
  calls["untuned/reduce_offset/u32"] = c.reduce<u32>(array::bits, misaligned);
  calls["untuned/reduce/u64"] = c.reduce<u64>();
  calls["untuned/reduce/f64"] = c.reduce<double>(array::doubles);
  calls["untuned/reduce/struct12"] = c.reduce<struct12>();
  calls["untuned/reduce/struct40"] = c.reduce<struct40>();
  calls["untuned/scan_offset/u8"] = c.scan<u8>(array::bits, misaligned);
  calls["untuned/scan_offset/u32"] = c.scan<u32>(array::bits, misaligned);
  calls["untuned/scan/u8"] = c.scan<u8>();
  calls["untuned/scan/u16"] = c.scan<u16>();
  calls["untuned/scan/u64"] = c.scan<u64>();
  calls["untuned/scan/f64"] = c.scan<double>(array::doubles);
  calls["untuned/scan/affine"] = c.scan<affine, compose>();
  calls["untuned/scan/struct12"] = c.scan<struct12>();
  calls["untuned/scan/struct40"] = c.scan<struct40>();
  return {"cub", data, std::move(calls)};
}

}  // namespace bench
