#include "cases.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "elements.hpp"

namespace bench {
namespace {

// Builds the table; each member is one shape of case.
struct case_table {
  host_data* host;
  std::vector<test_case> cases{};

  template <class Out, class Loop>
  void add(const char* name, footprint bytes, Loop loop) {
    cases.push_back({name, bytes, [=, host = host](std::size_t n, void* out) {
                       loop(*host, n, static_cast<Out*>(out) + bytes.skipped);
                     }});
  }

  template <class In, class Out>
  static footprint one_to_one(offsets at = {}) {
    return {sizeof(In) + sizeof(Out), sizeof(Out), sizeof(Out), false, at.out};
  }

  template <class T, class Function>
  void transform(const char* name, Function function, offsets at = {}) {
    add<T>(name, one_to_one<T, T>(at), [=](host_data& data, std::size_t n, T* out) {
      const T* in = data.get<T>(array::bits) + at.in;
      std::transform(in, in + n, out, function);
    });
  }

  template <class T, class Sum = T, class Op = std::plus<>>
  void reduce(const char* name, array input = array::bits, offsets at = {}, Sum init = {}) {
    add<Sum>(name, {sizeof(T), sizeof(T), sizeof(Sum), true},
             [=](host_data& data, std::size_t n, Sum* out) {
               const T* in = data.get<T>(input) + at.in;
               *out = std::accumulate(in, in + n, init, Op{});
             });
  }

  template <class T, class Out = T, class Op = std::plus<>>
  void scan(const char* name, array input = array::bits, offsets at = {}, Out init = {}) {
    add<Out>(name, one_to_one<T, Out>(at), [=](host_data& data, std::size_t n, Out* out) {
      const T* in = data.get<T>(input) + at.in;
      std::inclusive_scan(in, in + n, out, Op{}, init);
    });
  }

  template <class Mark, class IsHead>
  void segmented_scan(const char* name, array marks, IsHead is_head) {
    add<u32>(name, {8 + sizeof(Mark), 4, 4, false}, [=](host_data& data, std::size_t n, u32* out) {
      const u32* in = data.get<u32>(array::bits);
      const Mark* mark = data.get<Mark>(marks);
      u32 sum = out[0] = in[0];
      for (std::size_t i = 1; i < n; ++i) out[i] = sum = (is_head(mark + i) ? 0 : sum) + in[i];
    });
  }
};

void fill(host_data&, std::size_t n, u32* out) { std::fill_n(out, n, fill_value); }

void saxpy(host_data& data, std::size_t n, float* out) {
  const float* x = data.get<float>(array::floats);
  const float* y = data.get<float>(array::more_floats);
  for (std::size_t i = 0; i < n; ++i) out[i] = saxpy_gain * x[i] + y[i];
}

void dot(host_data& data, std::size_t n, float* out) {
  const float* x = data.get<float>(array::floats);
  *out = std::inner_product(x, x + n, data.get<float>(array::more_floats), 0.F);
}

void exclusive_scan(host_data& data, std::size_t n, u32* out) {
  const u32* in = data.get<u32>(array::bits);
  std::exclusive_scan(in, in + n, out, 0U);
}

void scan_of_squares(host_data& data, std::size_t n, u32* out) {
  const u32* in = data.get<u32>(array::bits);
  std::transform_inclusive_scan(in, in + n, out, std::plus<>{}, [](u32 x) { return x * x; });
}

}  // namespace

std::vector<test_case> all_cases(host_data& host) {
  const auto flag_is_set = [](const u8* flag) { return *flag != 0; };
  const auto key_changes = [](const u32* key) { return key[0] != key[-1]; };
  const auto add_one = [](auto x) { return x + 1; };
  constexpr footprint saxpy_bytes{12, 4, 4, false};
  constexpr footprint dot_bytes{8, 4, 4, true};
  case_table table{&host};

  table.transform<u32>("copy/u32", std::identity{});
  table.add<u32>("fill/u32", {4, 4, 4, false}, fill);
  table.add<float>("saxpy/f32", saxpy_bytes, saxpy);
  table.reduce<u32>("reduce/u32");
  table.reduce<float>("reduce/f32", array::floats);
  table.add<float>("dot/f32", dot_bytes, dot);
  table.scan<u32>("inclusive_scan/u32");
  table.scan<float>("inclusive_scan/f32", array::floats);
  table.add<u32>("exclusive_scan/u32", case_table::one_to_one<u32, u32>(), exclusive_scan);
  table.segmented_scan<u32>("scan_by_key/u32", array::keys, key_changes);
  table.segmented_scan<u8>("segmented_scan/u32", array::flags, flag_is_set);

  // Shapes that no policy is tuned for: they show whether the speed is general.
  table.transform<u8>("untuned/transform_offset/u8", add_one, misaligned);
  table.transform<u32>("untuned/transform_offset/u32", add_one, misaligned);
  table.transform<u32>("untuned/transform_lambda/u32", [](u32 x) { return x * x + 1; });
  table.add<float>("untuned/saxpy_zip/f32", saxpy_bytes, saxpy);
  table.reduce<u8, u32>("untuned/reduce_offset/u8", array::bits, misaligned);
  table.reduce<u32>("untuned/reduce_offset/u32", array::bits, misaligned);
  table.reduce<u64>("untuned/reduce/u64");
  table.reduce<double>("untuned/reduce/f64", array::doubles);
  table.reduce<affine, affine, compose>("untuned/reduce/affine", array::bits, {}, identity_map);
  table.reduce<struct12>("untuned/reduce/struct12");
  table.reduce<struct40>("untuned/reduce/struct40");
  table.reduce<u32>("untuned/reduce_function/u32");
  table.reduce<u32>("untuned/reduce_range/u32");
  table.add<float>("untuned/dot_zip/f32", dot_bytes, dot);
  table.scan<u8>("untuned/scan_offset/u8", array::bits, misaligned);
  table.scan<u32>("untuned/scan_offset/u32", array::bits, misaligned);
  table.scan<u8>("untuned/scan/u8");
  table.scan<u16>("untuned/scan/u16");
  table.scan<u64>("untuned/scan/u64");
  table.scan<double>("untuned/scan/f64", array::doubles);
  table.scan<u8, u32>("untuned/scan/u8_to_u32");
  table.scan<affine, affine, compose>("untuned/scan/affine", array::bits, {}, identity_map);
  table.scan<struct12>("untuned/scan/struct12");
  table.scan<struct40>("untuned/scan/struct40");
  table.scan<u32>("untuned/scan_function/u32");
  table.scan<u32>("untuned/scan_lambda/u32");
  table.scan<u32>("untuned/scan_range/u32");
  table.add<u32>("untuned/scan_transformed/u32", case_table::one_to_one<u32, u32>(),
                 scan_of_squares);
  table.segmented_scan<u8>("untuned/segments_of_one/u32", array::all_flags, flag_is_set);
  table.segmented_scan<u8>("untuned/one_segment/u32", array::no_flags, flag_is_set);
  return std::move(table.cases);
}

}  // namespace bench
