// Random numbers, halves and complex numbers, as a user of upsweep would write them.

#include <complex>

#include <upsweep/upsweep.hpp>

#include "cases/number_types.hpp"
#include "cases/random.hpp"
#include "device_data.hpp"

namespace bench {
namespace {

using us::_1;

template <class T>
using iterator = us::buffer_iterator<T>;
using complex = std::complex<float>;

template <class T, class Bits>
iterator<T> seen_as(const iterator<Bits>& position) {
  return {position.get_buffer(), position.get_index()};
}

template <class T, class Bits>
auto seen_as(const iterator<Bits>& first, const iterator<Bits>& last) {
  return us::slice(seen_as<T>(first), seen_as<T>(last));
}

struct number_library : library {
  device_data* data;
  us::philox engine{};

  template <class T>
  auto begin(array which) const {
    return us::make_buffer_iterator<T>(data->buffer(which));
  }

  void random_uniform(const iterator<float>& first, const iterator<float>& last) {
    us::uniform_real_distribution<float>().generate(first, last, engine);
  }

  void random_normal(const iterator<float>& first, const iterator<float>& last) {
    us::normal_distribution<float>().generate(first, last, engine);
  }

  void shuffle(const iterator<u32>& first, const iterator<u32>& last) {
    us::shuffle(first, last, engine);
  }

  static void transform_halves(const iterator<u16>& first, const iterator<u16>& last,
                               const iterator<u16>& out, float a) {
    us::transform(seen_as<us::half>(first, last), seen_as<us::half>(out), _1 * a + a);
  }

  static float reduce_halves(const iterator<u16>& first, const iterator<u16>& last) {
    return us::reduce(seen_as<us::half>(first, last));
  }

  static void transform_complexes(const iterator<u64>& first, const iterator<u64>& last,
                                  const iterator<u64>& out, float a) {
    us::transform(seen_as<complex>(first, last), seen_as<complex>(out), _1 * complex(a, a) + a);
  }

  static std::array<float, 2> reduce_complexes(const iterator<u64>& first,
                                               const iterator<u64>& last) {
    const complex total = us::reduce(seen_as<complex>(first, last));
    return {total.real(), total.imag()};
  }
};

}  // namespace

std::vector<test_case> upsweep_number_cases(device_data& data) {
  case_table<number_library> table{{{}, &data}, &data.host};
  add_random(table);
  add_number_types(table);
  return std::move(table.cases);
}

}  // namespace bench
