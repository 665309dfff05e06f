// Complex numbers, against <complex>.
#include <cmath>
#include <complex>

#include "support/evaluate.hpp"

/// Its member is aligned less than the device's vector of two floats.
struct tagged_wave {
  int tag;
  std::complex<float> value;
};
UPSWEEP_ADAPT_STRUCT(tagged_wave, tagged_wave, (tag, value))

namespace {

using complex_f = std::complex<float>;
using complex_d = std::complex<double>;

/// Their parts are small integers, so sums and products are exact.
std::vector<complex_f> gaussian_integers(std::size_t count, unsigned seed = 1) {
  return mapped<complex_f>(random_values<us::float2_>(count, seed),
                           [](us::float2_ v) { return complex_f(v.x, v.y); });
}

/// Compares each member of the tuple that `function` gives with the host's, in double.
template <class T, class Function>
void expect_near_host(const std::vector<std::complex<T>>& values, double epsilons,
                      const Function& function) {
  const auto results = on_device(values, function);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto listed = [](const auto&... each) { return std::vector{complex_d(each)...}; };
    const auto got = std::apply(listed, results[i]);
    const auto exact = std::apply(listed, function(complex_d(values[i])));
    for (std::size_t k = 0; k < got.size(); ++k) {
      EXPECT_LE(std::abs(got[k] - exact[k]),
                epsilons * std::numeric_limits<T>::epsilon() * std::abs(exact[k]))
          << "member " << k << " at " << values[i] << " is " << got[k] << ", not " << exact[k];
    }
  }
}

TEST(Complex, ArithmeticIsTheHosts) {
  const complex_f w(2, -3);
  expect_as_on_host(gaussian_integers(100), [=](auto z) {
    return us::make_tuple(-z * w + z - w, 2.F * z - 1.F, (1.F - z) / 4.F + (3.F + z * 2.F) + 5.F,
                          conj(+z), real(z) - imag(z) * norm(z), z == w, z != 0.F,
                          us::select(real(z) > 0, z, w));
  });
}

template <class T>
void expect_complex_functions() {
  std::vector<std::complex<T>> values{{1.0001F, 0.001F}, {-4, 0}, {-4, -0.F}, {0, 2}, {25, 1}};
  for (const complex_f z : gaussian_integers(100)) values.emplace_back(z * 0.37F + 0.01F);
  expect_near_host(values, 8, [](auto z) {
    return us::make_tuple(abs(z), arg(z), sqrt(z), exp(z), log(z), log10(z), sin(z), cos(z), tan(z),
                          sinh(z), cosh(z), tanh(z), conj(z) / z, real(z) / z);
  });
}

TEST(Complex, FunctionsOfFloats) { expect_complex_functions<float>(); }

TEST(Complex, FunctionsOfDoubles) {
  SKIP_WITHOUT_DOUBLE();
  expect_complex_functions<double>();
}

TEST(Complex, NothingOverflowsNeedlessly) {
  const std::vector<complex_f> values{
      {3e38F, -3e38F}, {-1e30F, 2e30F}, {1e-30F, 3e-30F}, {1, 1e25F}};
  expect_near_host(values, 8, [](auto z) { return us::make_tuple(z / conj(z), sqrt(z), log(z)); });
}

TEST(Complex, ZerosInfinitiesAndPowers) {
  const auto results = on_device(std::vector<complex_f>{{0, 0}, {INFINITY, 1}, {0, 2}}, [](auto z) {
    return us::make_tuple(complex_f(1, -1) / z, z * 2, sqrt(z), pow(z, 2), pow(z, z), isinf(z),
                          isfinite(z), isnan(z));
  });
  const complex_f zero;
  EXPECT_EQ(results[0], std::tuple(complex_f(INFINITY, -INFINITY), zero, zero, zero, complex_f(1),
                                   false, true, false));
  EXPECT_EQ(std::get<0>(results[1]), zero);
  EXPECT_EQ(std::get<1>(results[1]), complex_f(INFINITY, 2));
  EXPECT_EQ(std::get<2>(results[1]), complex_f(INFINITY, 0));
  EXPECT_TRUE(std::get<5>(results[1]));
  EXPECT_LE(std::abs(std::get<3>(results[2]) + 4.F), 1e-5);
  EXPECT_LE(std::abs(std::get<4>(results[2]) - std::pow(complex_f(0, 2), complex_f(0, 2))), 1e-6);
}

TEST(Complex, InStructsAndOpenCLC) {
  UPSWEEP_FUNCTION(complex_f, swapped, (tagged_wave w), { return w.value.yx * (float)w.tag; });
  const std::vector<tagged_wave> waves{{1, {2, 3}}, {2, {4, 5}}};
  EXPECT_EQ(on_device(waves, swapped(_1) + us::real<float>()(us::field<complex_f>("value")(_1))),
            (std::vector<complex_f>{{5, 2}, {14, 8}}));
}

TEST(Complex, StatementsAndTheirReductions) {
  const us::vector<float> radius{3, 0, 4}, angle{0, 1, 0};
  us::vector<complex_f> z = us::polar(radius, angle) * complex_f(0, 1);
  const us::scalar<complex_f> shift = complex_f(1, 1);
  z += us::make_complex(radius, 1) - shift + 1;
  EXPECT_TRUE(holds(z, {{3, 3}, {0, 0}, {4, 4}}));

  const auto [total, energy, length, largest] = us::in_one_pass(
      us::lazy::sum(z), us::lazy::dot(conj(z), z), us::lazy::norm_2(z), us::lazy::norm_inf(z));
  EXPECT_EQ(total, complex_f(7, 7));
  EXPECT_EQ(energy, 50.F);
  EXPECT_FLOAT_EQ(length, std::sqrt(50.F));
  EXPECT_FLOAT_EQ(largest, std::sqrt(32.F));
}

TEST(Complex, ReductionsAndScans) {
  const std::vector<complex_f> values = gaussian_integers(several_tiles(8));
  expect_totals(values, totals_from(complex_f(), values),
                [](const auto& x) { return us::accumulate(x, 0); });
  expect_writes(values, running_totals<complex_f>(values),
                [](const auto& x, const auto& out) { return us::inclusive_scan(x, out); });

  const us::vector<complex_f> turns(1001, complex_f(0, 1));
  EXPECT_EQ(us::reduce(turns, 2, std::multiplies<>{}), complex_f(0, 2));
  EXPECT_EQ(us::inner_product(turns, turns.begin(), 0), -1001.F);
}

TEST(Complex, LongSumsStayAccurate) {
  constexpr int count = 4'000'000;
  us::vector<complex_f> z(count, complex_f(0.1F, -0.3F));
  const complex_d exact = complex_d(0.1F, -0.3F) * double{count};
  EXPECT_LE(std::abs(complex_d(us::accumulate(z, 0)) / exact - 1.0), 2e-6);
  us::inclusive_scan(z, z.begin());
  EXPECT_LE(std::abs(complex_d(complex_f(z.back())) / exact - 1.0), 2e-6);
}

TEST(Complex, WidensToAnOutputOfDoubles) {
  SKIP_WITHOUT_DOUBLE();
  const us::vector<complex_f> z{{0x1p30F, 1}, {1, 0x1p30F}};
  complex_d total;
  us::reduce(z, &total);
  EXPECT_EQ(total, complex_d(0x1p30 + 1, 0x1p30 + 1));
  static_assert(std::is_same_v<decltype(*(z * 0.5).begin()), complex_d>);
}

}  // namespace
