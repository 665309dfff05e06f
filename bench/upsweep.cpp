// Every case, as a user of upsweep would write it.

#include <functional>

#include "device_data.hpp"

using bench::affine;
using bench::struct12;
using bench::struct40;

UPSWEEP_ADAPT_STRUCT(affine, affine, (a, b))
UPSWEEP_ADAPT_STRUCT(struct12, struct12, (x, y, z))
UPSWEEP_ADAPT_STRUCT(struct40, struct40, (a, b, c, d, e))

namespace bench {
namespace {

using namespace us::placeholders;

UPSWEEP_FUNCTION(u32, add_u32, (u32 l, u32 r), { return l + r; });

UPSWEEP_FUNCTION(affine, compose_maps, (affine f, affine g), {
  g.b += f.b * g.a;
  g.a *= f.a;
  return g;
});

UPSWEEP_FUNCTION(struct12, add_struct12, (struct12 l, struct12 r), {
  l.x += r.x, l.y += r.y, l.z += r.z;
  return l;
});

UPSWEEP_FUNCTION(struct40, add_struct40, (struct40 l, struct40 r), {
  l.a += r.a, l.b += r.b, l.c += r.c, l.d += r.d, l.e += r.e;
  return l;
});

// Each member makes the call for one shape of case.
struct call_maker {
  device_data* data;

  template <class T>
  auto in(array which = array::bits, std::size_t offset = 0) const {
    return us::make_buffer_iterator<T>(data->buffer(which), offset);
  }

  template <class T>
  auto out(std::size_t offset = 0) const {
    return in<T>(array::output, offset);
  }

  template <class T>
  void keep(T result) const {
    *data->host.get<T>(array::output) = result;
  }

  auto x() const { return in<float>(array::floats); }
  auto y() const { return in<float>(array::more_floats); }

  template <class T, class Function>
  call transform(Function function, offsets at = {}) const {
    return [=, *this](std::size_t n) {
      const auto first = in<T>(array::bits, at.in);
      us::transform(first, first + n, out<T>(at.out), function);
    };
  }

  template <class T, class Sum = T, class Op = std::plus<>>
  call reduce(array input = array::bits, offsets at = {}, Op op = {}, Sum init = {}) const {
    return [=, *this](std::size_t n) {
      const auto first = in<T>(input, at.in);
      keep<Sum>(us::reduce(first, first + n, init, op));
    };
  }

  template <class T, class Out = T, class Op = std::plus<>>
  call scan(array input = array::bits, offsets at = {}, Op op = {}) const {
    return [=, *this](std::size_t n) {
      const auto first = in<T>(input, at.in);
      us::inclusive_scan(first, first + n, out<Out>(at.out), op);
    };
  }

  call segmented_scan(array flags) const {
    return [=, *this](std::size_t n) {
      us::segmented_inclusive_scan(in<u32>(), in<u32>() + n, in<u8>(flags), out<u32>());
    };
  }

  // The container is filled by the first call at each size, which is not timed.
  template <class Algorithm>
  call on_container(Algorithm algorithm) const {
    return [=, *this, values = us::vector<u32>()](std::size_t n) mutable {
      if (values.size() != n) values.assign(in<u32>(), in<u32>() + n);
      algorithm(values);
    };
  }
};

}  // namespace

implementation upsweep_implementation(const std::shared_ptr<device_data>& data) {
  const call_maker c{data.get()};
  std::map<std::string, call> calls;

  calls["copy/u32"] = [c](std::size_t n) { us::copy(c.in<u32>(), c.in<u32>() + n, c.out<u32>()); };
  calls["fill/u32"] = [c](std::size_t n) { us::fill(c.out<u32>(), c.out<u32>() + n, fill_value); };
  calls["saxpy/f32"] = [c](std::size_t n) {
    us::transform(c.x(), c.x() + n, c.y(), c.out<float>(), saxpy_gain * _1 + _2);
  };
  calls["reduce/u32"] = c.reduce<u32>();
  calls["reduce/f32"] = c.reduce<float>(array::floats);
  calls["dot/f32"] = [c](std::size_t n) {
    c.keep<float>(us::inner_product(c.x(), c.x() + n, c.y(), 0.F));
  };
  calls["inclusive_scan/u32"] = c.scan<u32>();
  calls["inclusive_scan/f32"] = c.scan<float>(array::floats);
  calls["exclusive_scan/u32"] = [c](std::size_t n) {
    us::exclusive_scan(c.in<u32>(), c.in<u32>() + n, c.out<u32>(), 0U);
  };
  calls["scan_by_key/u32"] = [c](std::size_t n) {
    const auto keys = c.in<u32>(array::keys);
    us::inclusive_scan_by_key(keys, keys + n, c.in<u32>(), c.out<u32>());
  };
  calls["segmented_scan/u32"] = c.segmented_scan(array::flags);

  calls["untuned/transform_offset/u8"] = c.transform<u8>(_1 + 1, misaligned);
  calls["untuned/transform_offset/u32"] = c.transform<u32>(_1 + 1, misaligned);
  calls["untuned/transform_lambda/u32"] = c.transform<u32>([](auto x) { return x * x + 1; });
  calls["untuned/saxpy_zip/f32"] = [c](std::size_t n) {
    const auto pairs = us::make_zip_iterator(c.x(), c.y());
    us::transform(pairs, pairs + n, c.out<float>(), saxpy_gain * us::get<0>(_1) + us::get<1>(_1));
  };
  calls["untuned/reduce_offset/u8"] = c.reduce<u8, u32>(array::bits, misaligned);
  calls["untuned/reduce_offset/u32"] = c.reduce<u32>(array::bits, misaligned);
  calls["untuned/reduce/u64"] = c.reduce<u64>();
  calls["untuned/reduce/f64"] = c.reduce<double>(array::doubles);
  calls["untuned/reduce/affine"] = c.reduce<affine>(array::bits, {}, compose_maps, identity_map);
  calls["untuned/reduce/struct12"] = c.reduce<struct12>(array::bits, {}, add_struct12);
  calls["untuned/reduce/struct40"] = c.reduce<struct40>(array::bits, {}, add_struct40);
  calls["untuned/reduce_function/u32"] = c.reduce<u32>(array::bits, {}, add_u32);
  calls["untuned/reduce_range/u32"] =
      c.on_container([c](const us::vector<u32>& values) { c.keep<u32>(us::reduce(values)); });
  calls["untuned/dot_zip/f32"] = [c](std::size_t n) {
    const auto pairs = us::make_zip_iterator(c.x(), c.y());
    const auto product = us::get<0>(_1) * us::get<1>(_1);
    c.keep<float>(us::transform_reduce(pairs, pairs + n, 0.F, std::plus<>{}, product));
  };
  calls["untuned/scan_offset/u8"] = c.scan<u8>(array::bits, misaligned);
  calls["untuned/scan_offset/u32"] = c.scan<u32>(array::bits, misaligned);
  calls["untuned/scan/u8"] = c.scan<u8>();
  calls["untuned/scan/u16"] = c.scan<u16>();
  calls["untuned/scan/u64"] = c.scan<u64>();
  calls["untuned/scan/f64"] = c.scan<double>(array::doubles);
  calls["untuned/scan/u8_to_u32"] = c.scan<u8, u32>();
  calls["untuned/scan/affine"] = c.scan<affine>(array::bits, {}, compose_maps);
  calls["untuned/scan/struct12"] = c.scan<struct12>(array::bits, {}, add_struct12);
  calls["untuned/scan/struct40"] = c.scan<struct40>(array::bits, {}, add_struct40);
  calls["untuned/scan_function/u32"] = c.scan<u32>(array::bits, {}, add_u32);
  calls["untuned/scan_lambda/u32"] =
      c.scan<u32>(array::bits, {}, [](auto l, auto r) { return l + r; });
  calls["untuned/scan_range/u32"] = c.on_container(
      [c](const us::vector<u32>& values) { us::inclusive_scan(values, c.out<u32>()); });
  calls["untuned/scan_transformed/u32"] = [c](std::size_t n) {
    const auto squares = us::make_transform_iterator(c.in<u32>(), _1 * _1);
    us::inclusive_scan(squares, squares + n, c.out<u32>());
  };
  calls["untuned/segments_of_one/u32"] = c.segmented_scan(array::all_flags);
  calls["untuned/one_segment/u32"] = c.segmented_scan(array::no_flags);
  return {"upsweep", data, std::move(calls)};
}

}  // namespace bench
