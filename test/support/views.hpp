// Seeded shapes and layouts, and host loops over their lines.
#pragma once

#include <numeric>

#include "support/checks.hpp"

namespace nd = us::nd;

/// The offsets of a layout's elements, in row-major order.
inline std::vector<std::size_t> offsets_in(const nd::layout& places) {
  std::vector<std::size_t> offsets{static_cast<std::size_t>(places.offset())};
  for (std::size_t axis = 0; axis < places.rank(); ++axis) {
    std::vector<std::size_t> finer;
    for (const std::size_t outer : offsets) {
      for (std::int64_t index = 0; index < places.shape()[axis]; ++index) {
        finer.push_back(outer + index * places.strides()[axis]);
      }
    }
    offsets = finer;
  }
  return offsets;
}

/// Dense one time in three. Otherwise its axes are in any order, and may be padded, reversed, take
/// every second element or, if it `may_repeat`, have a stride of 0.
inline nd::layout random_layout(const nd::dims& shape, std::minstd_rand& random, bool may_repeat) {
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  std::int64_t offset = one_in(2) ? 0 : static_cast<std::int64_t>(random() % 17);
  if (one_in(3)) return {shape, nd::layout(shape).strides(), offset};
  std::vector<std::size_t> order(shape.size());
  std::iota(order.rbegin(), order.rend(), 0);
  if (one_in(2)) std::shuffle(order.begin(), order.end(), random);
  nd::dims strides = shape;
  std::int64_t inner = one_in(5) ? 2 : 1;
  for (const std::size_t axis : order) {
    strides[axis] = may_repeat && one_in(8) ? 0 : one_in(5) ? -inner : inner;
    if (strides[axis] < 0 && shape[axis] > 0) offset += (shape[axis] - 1) * inner;
    if (strides[axis] != 0) inner *= std::max<std::int64_t>(shape[axis], 1);
    if (one_in(4)) inner += inner >= 16 && one_in(2) ? 16 : 1;
  }
  return {shape, strides, offset};
}

/// A layout's elements and the gaps among them, on the host and on the device.
template <class T>
struct laid_out {
  laid_out(const nd::layout& given, unsigned seed)
      : places(given),
        offsets(offsets_in(places)),
        host(random_values<T>(places.bounds().second + 20, seed)),
        device(host) {}

  auto view() { return nd::view(device, places); }
  T& operator[](std::size_t number) { return host[offsets[number]]; }

  /// Whether the device holds what the host does, gaps included.
  testing::AssertionResult agrees() const {
    return holds(device, host) << " with strides " << places.strides().text();
  }

  nd::layout places;
  std::vector<std::size_t> offsets;
  std::vector<T> host;
  us::vector<T> device;
};

struct axis_case {
  nd::dims shape;
  std::int64_t axis;

  std::size_t length() const { return shape[axis]; }
  nd::dims reduced() const { return nd::layout(shape).reduced_shape(axis); }
  std::size_t lines() const { return nd::layout(reduced()).size(); }

  /// The number, in row-major order, of a line's element.
  std::size_t element(std::size_t line, std::size_t index) const {
    const std::size_t inner =
        std::accumulate(shape.begin() + axis + 1, shape.end(), std::size_t{1}, std::multiplies<>());
    return (line / inner * length() + index) * inner + line % inner;
  }
};

/// Few and many, short and long, narrow and wide lines of about `size` elements in all, then
/// random shapes.
inline std::vector<axis_case> axis_cases(std::int64_t size) {
  std::vector<axis_case> cases{
      {{size}, 0}, {{1}, 0}, {{1, 1, 5}, 1}, {{2, 1, 3, 2, 2, 3, 2, 2}, 3}};
  for (const std::int64_t side : {2, 3, 16, 17, 33, 64, 100, 257, 1024}) {
    if (on_simulator() && side != 3 && side != 33) continue;
    for (const std::int64_t axis : {0, 1}) {
      cases.push_back({{size / side + 1, side}, axis});
      cases.push_back({{side, size / side + 1}, axis});
    }
    cases.push_back({{3, size / side / 3 + 1, side}, 1});
    cases.push_back({{size / side / 5 + 1, 5, side}, 1});
  }
  std::minstd_rand random(size);
  for (int count = on_simulator() ? 4 : 40; count > 0; --count) {
    nd::dims shape;
    for (std::int64_t left = size, rank = 1 + random() % 4; rank > 0; --rank) {
      shape.push_back(1 + static_cast<std::int64_t>(random() % (1 + (left >> random() % 14))));
      left /= shape[shape.size() - 1];
    }
    cases.push_back({shape, static_cast<std::int64_t>(random() % shape.size())});
  }
  return cases;
}

/// Tunes the default queue while it lives.
class tuned_axis_tiles {
 public:
  explicit tuned_axis_tiles(const us::tile_policy& tiles) {
    us::tuning tuned = usual_;
    tuned.axis_reduce = tuned.axis_scan = tiles;
    us::set_tuning(us::system::default_queue(), tuned);
  }
  tuned_axis_tiles(const tuned_axis_tiles&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): the default queue exists
  ~tuned_axis_tiles() { us::set_tuning(us::system::default_queue(), usual_); }

 private:
  const us::tuning usual_ = us::get_tuning(us::system::default_queue());
};

inline std::int64_t small_array_size() { return on_simulator() ? 300 : 6000; }
inline std::int64_t large_array_size() { return on_simulator() ? 300 : 140'000; }

/// Calls `check(case, random)` for each case, up to the first that fails, and expects only the
/// first to build anything.
inline void for_axis_cases(std::int64_t size,
                           const std::function<void(const axis_case&, std::minstd_rand&)>& check) {
  std::minstd_rand random(7);
  bool is_first = true;
  for (const axis_case& each : axis_cases(size)) {
    SCOPED_TRACE(each.shape.text() + " along " + std::to_string(each.axis));
    const auto cost = cost_of([&] { check(each, random); });
    if (testing::Test::HasFailure()) return;
    if (!std::exchange(is_first, false)) {
      ASSERT_EQ(cost.source_builds + cost.binary_loads, 0U);
    }
  }
}
