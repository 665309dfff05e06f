// The standard algorithms under std::execution::par_unseq, on TBB.

#include <algorithm>
#include <execution>
#include <numeric>

#include "../elements.hpp"
#include "../implementation.hpp"

namespace bench {
namespace {

using std::execution::par_unseq;

// Gives `algorithm` the input's first and last, and the output.
template <class T, class Algorithm>
call on(host_data& host, array input, Algorithm algorithm) {
  return [=, &host](std::size_t n) {
    const T* first = host.get<T>(input);
    algorithm(first, first + n, host.get<T>(array::output));
  };
}

}  // namespace

implementation std_parallel_peer(host_data& host) {
  const auto y = [&host] { return host.get<float>(array::more_floats); };
  const auto reduce = [](auto first, auto last, auto out) {
    *out = std::reduce(par_unseq, first, last);
  };
  const auto scan = [](auto first, auto last, auto out) {
    std::inclusive_scan(par_unseq, first, last, out);
  };
  std::map<std::string, call> calls;

  calls["copy/u32"] = on<u32>(host, array::bits, [](auto first, auto last, auto out) {
    std::copy(par_unseq, first, last, out);
  });
  calls["fill/u32"] = on<u32>(host, array::bits, [](auto first, auto last, auto out) {
    std::fill_n(par_unseq, out, last - first, fill_value);
  });
  calls["saxpy/f32"] = on<float>(host, array::floats, [y](auto first, auto last, auto out) {
    std::transform(par_unseq, first, last, y(), out,
                   [](float a, float b) { return saxpy_gain * a + b; });
  });
  calls["reduce/u32"] = on<u32>(host, array::bits, reduce);
  calls["reduce/f32"] = on<float>(host, array::floats, reduce);
  calls["dot/f32"] = on<float>(host, array::floats, [y](auto first, auto last, auto out) {
    *out = std::transform_reduce(par_unseq, first, last, y(), 0.F);
  });
  calls["inclusive_scan/u32"] = on<u32>(host, array::bits, scan);
  calls["inclusive_scan/f32"] = on<float>(host, array::floats, scan);
  calls["exclusive_scan/u32"] = on<u32>(host, array::bits, [](auto first, auto last, auto out) {
    std::exclusive_scan(par_unseq, first, last, out, 0U);
  });
  return {"std_par", std::make_shared<memory>(), std::move(calls)};
}

}  // namespace bench
