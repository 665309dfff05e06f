#include "data.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>
#include <vector>

#include <upsweep/types/half.hpp>

#include "elements.hpp"
#include "parallel.hpp"

namespace bench {
namespace {

void set_bytes(void* memory, std::size_t bytes, u8 value) {
  in_parallel(bytes, [=](auto begin, auto count) {
    std::memset(static_cast<u8*>(memory) + begin, value, count);
  });
}

u32 random_at(u64 index, array which) {
  u64 x = index + (static_cast<u64>(which) << 40);
  for (int round = 0; round < 3; ++round) x = (x ^ (x >> 29)) * 0x9e3779b97f4a7c15;
  return static_cast<u32>(x >> 32);
}

struct filler {
  void* memory;
  std::size_t bytes;

  template <class T, class Element>
  void tabulate(Element element) const {
    T* const out = static_cast<T*>(memory);
    for_each_index(bytes / sizeof(T), [=](u64 i) { out[i] = static_cast<T>(element(i)); });
  }

  template <class T, class Step>
  void running_sum(Step step) const {
    tabulate<T>(step);
    T* first = static_cast<T*>(memory);
    std::inclusive_scan(first, first + bytes / sizeof(T), first);
  }
};

void generate(array which, filler to, std::size_t n) {
  const auto random = [=](u64 i) { return random_at(i, which); };
  const auto small = [=](u64 i) { return static_cast<int>(random(i) % 9) - 4; };
  const auto starts_segment = [](u64 i) { return random_at(i, array::flags) % 64 == 0; };
  // Seven steps in eight reach a new value, and they average 7/4: half of all values occur.
  const auto steps_of = [=](u64 unit) {
    return [=](u64 i) { return unit * ((0x33222110U >> (random(i) % 8 * 4)) & 3); };
  };
  const auto wide = [=](u64 i) { return u64{random(2 * i)} << 32 | random(2 * i + 1); };
  // Never 0 or 1.
  const auto fraction = [=](u64 i) { return (static_cast<double>(wide(i) >> 12) + 0.5) * 0x1p-52; };
  const auto zipf = [=](u64 i) { return static_cast<u64>(std::exp2(32 * fraction(i))); };
  const auto normal = [=](u64 i) {
    return std::sqrt(-2 * std::log(fraction(2 * i))) *
           std::cos(std::numbers::pi * fraction(2 * i + 1));
  };
  switch (which) {
    case array::bits:
    case array::same_bits:
      // Odd, or a product of affine maps would soon forget its early factors.
      return to.tabulate<u32>([](u64 i) { return random_at(i, array::bits) | 1; });
    case array::digits:
      return to.tabulate<u32>([=](u64 i) { return random(i) % 16; });
    case array::floats:
    case array::more_floats:
      return to.tabulate<float>(small);
    case array::doubles:
    case array::more_doubles:
      return to.tabulate<double>(small);
    case array::halves:
      return to.tabulate<upsweep::half>(small);
    case array::zeros:
      return set_bytes(to.memory, to.bytes, 0);
    case array::ascending:
      return to.tabulate<u32>([](u64 i) { return i; });
    case array::descending:
      return to.tabulate<u32>([](u64 i) { return ~i; });
    case array::evens:
      return to.tabulate<u32>([](u64 i) { return 2 * i; });
    case array::shuffle:
      // The factor is a prime above any n.
      return to.tabulate<u32>([=](u64 i) { return i * 2654435761 % n; });
    case array::flags:
      return to.tabulate<u8>(starts_segment);
    case array::all_flags:
      return set_bytes(to.memory, to.bytes, 1);
    case array::keys:
      return to.running_sum<u32>(starts_segment);
    case array::short_keys:
      return to.running_sum<u32>([=](u64 i) { return random(i) % 2; });
    case array::sorted:
    case array::more_sorted:
      return to.running_sum<u32>(steps_of(1));
    case array::sparse_sorted:
      return to.running_sum<u32>(steps_of(999));
    case array::sorted_u64:
    case array::more_sorted_u64:
      return to.running_sum<u64>(steps_of(1000003));
    case array::uniform:
      return to.tabulate<u32>(random);
    case array::few_values:
      return to.tabulate<u32>([=](u64 i) { return random(random(i) % 16); });
    case array::clustered:
      return to.tabulate<u32>([=](u64 i) { return random(i) & 0xffff003f; });
    case array::sparse_bits:
      return to.tabulate<u32>(
          [=](u64 i) { return random(3 * i) & random(3 * i + 1) & random(3 * i + 2); });
    case array::nine_digits:
      return to.tabulate<u32>([=](u64 i) { return wide(i) % 1'000'000'000; });
    case array::zipf:
      return to.tabulate<u32>(zipf);
    case array::zipf_u64:
      return to.tabulate<u64>([=](u64 i) { return wide(zipf(i)); });
    case array::fractions:
      return to.tabulate<float>([=](u64 i) { return (random(i) >> 8) * 0x1p-24; });
    case array::normal_floats:
      return to.tabulate<float>(normal);
    case array::normal_doubles:
      return to.tabulate<double>(normal);
    case array::factors:
      return to.tabulate<float>([](u64 i) { return i + 3; });
    case array::edges:
      return to.tabulate<float>([](u64 i) { return static_cast<double>(i * i) * 0x1p-16; });
    default:
      return set_bytes(to.memory, to.bytes, host_data::blank);
  }
}

u32 mean_length(array offsets, std::size_t n) {
  if (offsets == array::offsets_huge) return n / 8;
  return offsets == array::offsets_4 ? 4 : offsets == array::offsets_64 ? 64 : 4096;
}

std::vector<u32> offsets_up_to(std::size_t n, array which) {
  const u32 mean = mean_length(which, n);
  std::vector<u32> offsets{0};
  while (offsets.back() < n) {
    const u32 random = random_at(offsets.size(), which);
    const u64 length =
        which == array::offsets_zipf ? (u64{1} << 32) / (random + u64{1}) : random % (2 * mean + 1);
    offsets.push_back(static_cast<u32>(std::min<u64>(offsets.back() + length, n)));
  }
  return offsets;
}

}  // namespace

void host_data::reserve(array which, std::size_t bytes, std::size_t n) {
  entry& e = arrays_[which];
  const bool depends_on_n = which == array::shuffle || is_offsets(which);
  if (e.memory && bytes <= e.bytes && (!depends_on_n || e.n == n)) return;

  const std::vector<u32> offsets = is_offsets(which) ? offsets_up_to(n, which) : std::vector<u32>();
  // The slack saves growing again for a case at an offset.
  e.bytes = in_huge_pages(std::max(bytes, offsets.size() * sizeof(u32)));
  e.n = n;
  e.offset_count = offsets.size();
  ++e.version;
  e.memory.reset(allocate(e.bytes));
  generate(which, {e.memory.get(), e.bytes}, n);
  std::ranges::copy(offsets, static_cast<u32*>(e.memory.get()));
  if (is_output(which)) e.expected.reset(allocate(e.bytes));
}

void host_data::clear(array which, std::size_t bytes) { set_bytes(get(which), bytes, blank); }

void host_data::expect(array which, std::size_t bytes) {
  entry& e = arrays_[which];
  e.expected_bytes = bytes;
  e.memory.swap(e.expected);
  // Also touches a new block's pages, which a download would do on one thread.
  clear(which, bytes);
}

bool host_data::is_as_expected(array which, double tolerance) {
  if (tolerance != 0) {
    const float* first = static_cast<float*>(get(which));
    return std::equal(first, first + expected_bytes(which) / sizeof(float),
                      static_cast<float*>(arrays_[which].expected.get()),
                      [=](float x, float right) { return is_near(x, right, tolerance); });
  }
  const u8* output = static_cast<u8*>(get(which));
  const u8* expected = static_cast<u8*>(arrays_[which].expected.get());
  std::atomic<bool> equal = true;
  in_parallel(expected_bytes(which), [&](auto begin, auto count) {
    if (std::memcmp(output + begin, expected + begin, count) != 0) equal = false;
  });
  return equal;
}

}  // namespace bench
