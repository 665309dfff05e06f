// Solves Poisson's equation on the unit square by conjugate gradients, and checks the answer
// against the known solution. The iteration's scalars stay on the device, so the host waits only
// when it looks at the residual.

#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>

#include <upsweep/upsweep.hpp>

#include "arguments.hpp"

namespace us = upsweep;

namespace {

constexpr double tolerance = 1e-10;  // of the residual, relative to the right-hand side
constexpr std::size_t steps_between_looks = 25;

/// The unknowns at `side` by `side` inner points, row by row. Each row ends in a zero, and a row of
/// zeros lies above and below, so that every point has four neighbours.
struct grid {
  std::size_t side;
  std::size_t pitch = side + 1;

  std::size_t size() const { return (side + 2) * pitch; }
  double spacing() const { return 1.0 / pitch; }

  /// The rows between the two of zeros, moved on by `shift` elements.
  auto rows(auto& values, std::ptrdiff_t shift = 0) const {
    return us::slice(values, pitch + shift, size() - pitch + shift);
  }
};

struct problem {
  us::vector<bool> is_inner;
  us::vector<double> solution;
  us::vector<double> load;
};

/// u = x (1 - x^2) y (1 - y) is zero on the boundary, and the five-point stencil is exact for it.
problem make_problem(const grid& mesh) {
  const us::counting_iterator<std::int64_t> zero;
  const auto index = us::slice(zero, zero + mesh.size());
  const auto column = index % mesh.pitch + 1;
  const auto row = index / mesh.pitch;
  const auto x = column * mesh.spacing();
  const auto y = row * mesh.spacing();
  const auto along_x = x * (1 - x * x);
  const auto along_y = y * (1 - y);

  const us::vector<bool> is_inner = column <= mesh.side && row >= 1 && row <= mesh.side;
  return {is_inner, us::select(is_inner, along_x * along_y, 0),
          us::select(is_inner, (6 * x * along_y + 2 * along_x) * std::pow(mesh.spacing(), 2), 0)};
}

/// `product` = A `p`, where A is the negative Laplacian times the squared spacing.
void apply(const grid& mesh, const us::vector<bool>& is_inner, const us::vector<double>& p,
           us::vector<double>& product) {
  const auto neighbours =
      mesh.rows(p, -1) + mesh.rows(p, 1) + mesh.rows(p, -mesh.pitch) + mesh.rows(p, mesh.pitch);
  mesh.rows(product) = us::select(mesh.rows(is_inner), 4 * mesh.rows(p) - neighbours, 0);
}

/// Improves `u`, which starts as zeros, and returns the number of steps.
std::size_t solve(const grid& mesh, const problem& given, us::vector<double>& u) {
  us::vector<double> r = given.load;
  us::vector<double> p = r;
  us::vector<double> q(u.size());
  us::scalar<double> rr;
  us::scalar<double> earlier_rr;
  us::scalar<double> pq;
  us::dot(r, r, &rr);
  const double goal = tolerance * us::norm_2(given.load);

  // A small grid can reach a residual of exactly zero between two looks.
  const auto ratio = [](const auto& a, const auto& b) { return us::select(b > 0, a / b, 0); };

  std::size_t steps = 0;
  for (; steps < 10 * mesh.pitch; ++steps) {
    if (steps % steps_between_looks == 0 && std::sqrt(rr.read()) <= goal) break;
    apply(mesh, given.is_inner, p, q);
    us::dot(p, q, &pq);
    u += ratio(rr, pq) * p;
    r -= ratio(rr, pq) * q;
    std::swap(rr, earlier_rr);
    us::dot(r, r, &rr);
    p = r + ratio(rr, earlier_rr) * p;
  }
  return steps;
}

bool run(std::uint32_t side) {
  const grid mesh{side};
  const problem given = make_problem(mesh);
  us::vector<double> u(mesh.size());

  const auto start = std::chrono::steady_clock::now();
  const std::size_t steps = solve(mesh, given, u);
  const auto [error, largest] =
      us::in_one_pass(us::lazy::norm_inf(u - given.solution), us::lazy::norm_inf(given.solution));
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  std::cout << "grid: " << side << " by " << side << '\n'
            << "device: " << us::system::default_device().name() << '\n'
            << "steps: " << steps << '\n'
            << "time: " << took.count() << " s, with any building of kernels\n"
            << "largest error: " << error / largest << " of the solution's peak\n";
  return error <= 1e-8 * largest;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::uint32_t largest_side = 1 << 20;
  std::uint32_t side = 300;
  if (argc > 2 || (argc == 2 && (!parse_count(argv[1], side) || side > largest_side))) {
    std::cerr << "usage: conjugate_gradients [SIDE]    SIDE is a whole number from 1 to "
              << largest_side << '\n';
    return 2;
  }
  try {
    return run(side) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "conjugate_gradients: " << error.what() << '\n';
    return 1;
  }
}
