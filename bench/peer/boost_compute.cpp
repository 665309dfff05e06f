// Boost.Compute, on the same queue and buffers as upsweep.

#include "../device_data.hpp"

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/fill.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/algorithm/transform_reduce.hpp>
#include <boost/compute/iterator/zip_iterator.hpp>
#include <boost/compute/lambda.hpp>

namespace bench {
namespace {

namespace compute = boost::compute;

struct call_maker {
  device_data* data;
  mutable compute::command_queue queue{data->queue.get()};

  // The iterator borrows the handle, which `data` keeps alive.
  template <class T>
  auto in(array which = array::bits) const {
    return compute::make_buffer_iterator<T>(compute::buffer(data->buffer(which).get()));
  }

  template <class T>
  auto out() const {
    return in<T>(array::output);
  }

  template <class T>
  T* result() const {
    return data->host.get<T>(array::output);
  }

  auto x() const { return in<float>(array::floats); }
  auto y() const { return in<float>(array::more_floats); }

  template <class T>
  call reduce(array input) const {
    return [=, *this](std::size_t n) {
      compute::reduce(in<T>(input), in<T>(input) + n, result<T>(), queue);
    };
  }

  template <class T>
  call scan(array input) const {
    return [=, *this](std::size_t n) {
      compute::inclusive_scan(in<T>(input), in<T>(input) + n, out<T>(), queue);
    };
  }
};

}  // namespace

implementation boost_compute_peer(const std::shared_ptr<device_data>& data) {
  const call_maker c{data.get()};
  std::map<std::string, call> calls;

  calls["copy/u32"] = [c](std::size_t n) {
    compute::copy(c.in<u32>(), c.in<u32>() + n, c.out<u32>(), c.queue);
  };
  calls["fill/u32"] = [c](std::size_t n) { compute::fill_n(c.out<u32>(), n, fill_value, c.queue); };
  calls["saxpy/f32"] = [c](std::size_t n) {
    compute::transform(c.x(), c.x() + n, c.y(), c.out<float>(),
                       saxpy_gain * compute::lambda::_1 + compute::lambda::_2, c.queue);
  };
  calls["reduce/u32"] = c.reduce<u32>(array::bits);
  calls["reduce/f32"] = c.reduce<float>(array::floats);
  calls["dot/f32"] = [c](std::size_t n) {
    // The binary form of transform_reduce cannot write to the host.
    using compute::lambda::_1, compute::lambda::get;
    const auto pairs = compute::make_zip_iterator(boost::make_tuple(c.x(), c.y()));
    compute::transform_reduce(pairs, pairs + n, c.result<float>(), get<0>(_1) * get<1>(_1),
                              compute::plus<float>(), c.queue);
  };
  calls["inclusive_scan/u32"] = c.scan<u32>(array::bits);
  calls["inclusive_scan/f32"] = c.scan<float>(array::floats);
  calls["exclusive_scan/u32"] = [c](std::size_t n) {
    compute::exclusive_scan(c.in<u32>(), c.in<u32>() + n, c.out<u32>(), c.queue);
  };
  return {"boost", data, std::move(calls)};
}

}  // namespace bench
