// Multiplies a sparse matrix by a vector on an OpenCL device, and checks the product on the host.
//
//   spmv [ROWS]

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <upsweep/upsweep.hpp>

#include "arguments.hpp"

namespace us = upsweep;
using namespace us::placeholders;

namespace {

/// Compressed sparse rows: row `r` has the entries from `offsets[r]` up to `offsets[r + 1]`.
template <template <class...> class Vector>
struct csr_matrix {
  Vector<std::uint64_t> offsets;
  Vector<std::uint32_t> columns;
  Vector<float> values;
};

/// `y = a * x`. The products are computed as they are summed, and never stored.
void multiply(const csr_matrix<us::vector>& a, const us::vector<float>& x, us::vector<float>& y) {
  const auto gathered = us::make_permutation_iterator(x.begin(), a.columns.begin());
  const auto products = us::make_transform_iterator(
      us::make_zip_iterator(a.values.begin(), gathered), us::get<0>(_1) * us::get<1>(_1));
  us::segmented_reduce(products, a.offsets.begin(), a.offsets.end(), y.begin(), 0.F);
}

/// Lengths follow a power law, as in a graph of links: many rows are empty, and a few are huge. A
/// kernel with a work-item for each row would wait for those few.
csr_matrix<std::vector> random_matrix(std::uint32_t rows, std::mt19937& random) {
  csr_matrix<std::vector> a{{0}, {}, {}};
  std::uniform_int_distribution<std::uint32_t> index(0, rows - 1);
  std::uniform_real_distribution<float> value(-1, 1);
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t left = rows / (index(random) + 1) - 1; left > 0; --left) {
      a.columns.push_back(index(random));
      a.values.push_back(value(random));
    }
    a.offsets.push_back(a.values.size());
  }
  return a;
}

/// Refuses a matrix that is too large, before making it has filled the host's memory.
void check_size(std::uint32_t rows) {
  // No array of a `random_matrix` is likely to be larger.
  const auto bytes = static_cast<std::uint64_t>(sizeof(float) * (std::log(rows) + 1) * rows);
  const us::device device = us::system::default_device();
  const std::uint64_t limit =
      std::min(device.max_memory_alloc_size(), device.global_memory_size() / 4);
  if (bytes <= limit) return;
  throw std::runtime_error(std::to_string(rows) + " rows need arrays of about " +
                           std::to_string(bytes >> 20) + " MiB, and " + device.name() +
                           " has room for " + std::to_string(limit >> 20) +
                           " MiB each. Ask for fewer rows.");
}

/// The rows of `y` that are further from the exact product than rounding explains.
std::size_t wrong_rows(const csr_matrix<std::vector>& a, const std::vector<float>& x,
                       const std::vector<float>& y) {
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < y.size(); ++row) {
    double sum = 0;
    double magnitude = 0;
    for (std::uint64_t i = a.offsets[row]; i < a.offsets[row + 1]; ++i) {
      const double product = double{a.values[i]} * x[a.columns[i]];
      sum += product;
      magnitude += std::abs(product);
    }
    wrong += !(std::abs(y[row] - sum) <= 1e-5 * magnitude);
  }
  return wrong;
}

bool run(std::uint32_t rows) {
  check_size(rows);
  std::mt19937 random(1);
  const csr_matrix<std::vector> host_a = random_matrix(rows, random);
  std::vector<float> host_x(rows);
  for (float& each : host_x) each = std::uniform_real_distribution<float>(-1, 1)(random);

  const csr_matrix<us::vector> a{host_a.offsets, host_a.columns, host_a.values};
  const us::vector<float> x(host_x);
  us::vector<float> y(rows, NAN);  // so that a row which is left out shows

  // The first call builds the kernel, and the next may wait while its binary is saved.
  using milliseconds = std::chrono::duration<double, std::milli>;
  milliseconds best = milliseconds::max();
  for (int call = 0; call < 5; ++call) {
    const auto start = std::chrono::steady_clock::now();
    multiply(a, x, y);
    us::system::finish();
    best = std::min<milliseconds>(best, std::chrono::steady_clock::now() - start);
  }

  const std::size_t wrong = wrong_rows(host_a, host_x, us::to_host(y));
  std::cout << "matrix: " << rows << " rows, " << a.values.size() << " entries\n"
            << "device: " << us::system::default_device().name() << '\n'
            << "time: " << best.count() << " ms (the best of 5)\n"
            << "rows that differ from the host's: " << wrong << '\n';
  return wrong == 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::uint32_t rows = 500'000;
  if (argc > 2 || (argc == 2 && !parse_count(argv[1], rows))) {
    std::cerr << "usage: spmv [ROWS]    ROWS is a whole number from 1 to 4294967295\n";
    return 2;
  }
  try {
    return run(rows) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "spmv: " << error.what() << '\n';
    return 1;
  }
}
