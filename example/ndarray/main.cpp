// Runs each operation of the array class, and checks it against loops on the host.
#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>
#include <upsweep/core/system.hpp>

#include "ndarray.hpp"

namespace {

using values = std::vector<float>;

// Small whole numbers, so that every type holds them and their sums exactly.
constexpr int rows = 37, columns = 50;

int failures = 0;

void check(const char* what, bool is_right) {
  std::cout << (is_right ? "ok     " : "WRONG  ") << what << '\n';
  failures += is_right ? 0 : 1;
}

/// `element(row, column)` for a matrix of this size, in row-major order.
values table(int height, int width, const std::function<float(int, int)>& element) {
  values all;
  for (int i = 0; i < height * width; ++i) all.push_back(element(i / width, i % width));
  return all;
}

float sample(int row, int column) {
  return static_cast<float>((row * row + 7 * column + row * column) % 19 - 9);
}
values row_at(int row) {
  return table(1, columns, [&](int, int j) { return sample(row, j); });
}
values column_at(int column) {
  return table(rows, 1, [&](int i, int) { return sample(i, column); });
}
float total(const values& line, int count) {
  return std::accumulate(line.begin(), line.begin() + count, 0.F);
}

ndarray samples(session& owner, dtype type) {
  return ndarray::from_host(owner, table(rows, columns, sample), {rows, columns}, type);
}

void check_elementwise(session& owner) {
  const ndarray x = samples(owner, dtype::float32);
  const ndarray column = samples(owner, dtype::float16).sliced(1, 3, 4);
  const ndarray backwards_row = x.sliced(0, 5, 6).sliced(1, 0, columns, -1);
  check("a float16 column times a float32 row, read backwards",
        (column * backwards_row).to_host() == table(rows, columns, [](int i, int j) {
          return sample(i, 3) * sample(5, columns - 1 - j);
        }));
  const ndarray peaks = x.fold("fmax(a, b)", 1);
  check("each row less its maximum, by an operator given as text",
        (x - peaks).to_host() == table(rows, columns, [](int i, int j) {
          return sample(i, j) - std::ranges::max(row_at(i));
        }));
}

void check_axes(session& owner) {
  const ndarray halves = samples(owner, dtype::float16), ints = samples(owner, dtype::int32);
  check("sums of float16 columns", halves.sum(0).to_host() == table(1, columns, [](int, int j) {
                                     return total(column_at(j), rows);
                                   }));
  check("argmax of int32 rows",
        ints.argmax(-1).to_host() == table(rows, 1, [](int i, int) {
          const values line = row_at(i);
          return static_cast<float>(std::ranges::max_element(line) - line.begin());
        }));
  check("running sums along a transpose's rows",
        ints.transposed().running_sum(1).to_host() ==
            table(columns, rows, [](int j, int i) { return total(column_at(j), i + 1); }));
  check("sorted float16 columns",
        halves.sorted(0).to_host() == table(rows, columns, [](int i, int j) {
          values line = column_at(j);
          std::ranges::sort(line);
          return line[i];
        }));

  values indices;
  for (int i = 0; i < rows * columns; ++i) {
    if (sample(i % rows, i / rows) != 0) indices.push_back(static_cast<float>(i));
  }
  check("indices of a transpose's non-zero elements",
        ints.transposed().nonzero().to_host() == indices);
}

void check_statistics(session& owner) {
  const ndarray noise = ndarray::normal(owner, {200, 100}, dtype::float16, 8, 2);
  const values drawn = noise.to_host();
  const auto n = static_cast<double>(drawn.size());
  const double mean = std::accumulate(drawn.begin(), drawn.end(), 0.0) / n;
  double variance = 0;
  values counts(8);
  for (const float each : drawn) {
    variance += (each - mean) * (each - mean) / n;
    if (each >= 4 && each < 12) ++counts[static_cast<std::size_t>(each) - 4];
  }
  check("normal float16 values", std::abs(mean - 8) < 0.1 && std::abs(variance - 4) < 0.2);
  const auto found = noise.mean_and_variance();
  check("their mean and variance",
        std::abs(found.first - mean) < 1e-4 && std::abs(found.second - variance) < 1e-4);
  check("their histogram", noise.histogram(8, 4, 12).to_host() == counts);
}

void check_costs(session& owner) {
  const auto builds = [] { return us::statistics().source_builds + us::statistics().binary_loads; };
  const std::uint64_t before = builds();
  const ndarray cube = ndarray::normal(owner, {4, 5, 6}, dtype::float16, 0, 1).sorted(1);
  const ndarray floats = cube.as_type(dtype::float32);
  check("another rank and shape build nothing",
        (floats - floats.fold("fmax(a, b)", 2)).to_host().size() == 120 && builds() == before);
  check("scratch came from the session alone, and is back", us::pool_statistics().misses == 0 &&
                                                                owner.scratch->free_blocks() != 0 &&
                                                                owner.scratch->lent_blocks() == 0);
}

}  // namespace

int main(int argc, char** /*argv*/) {
  if (argc != 1) {
    std::cerr << "usage: ndarray\n";
    return 2;
  }
  try {
    // Choosing a device makes no context.
    const us::device chosen = us::system::default_device();
    std::cout << "device: " << chosen.name() << '\n';
    session owner(us::to_khronos(chosen));
    check_elementwise(owner);
    check_axes(owner);
    check_statistics(owner);
    check_costs(owner);
    return failures == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "ndarray: " << error.what() << '\n';
    return 1;
  }
}
