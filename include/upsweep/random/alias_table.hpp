// Walker's table, which draws an index with any weights in one look-up.
#pragma once

#include <mutex>
#include <upsweep/iterator/buffer_iterator.hpp>
#include <upsweep/random/distribution.hpp>
#include <vector>

namespace upsweep::detail {

/// Each index has a column of 2^32 units, all equally likely. A column is a threshold and an alias:
/// the units from the threshold on belong to that other index.
class alias_table {
 public:
  /// `most` is the greatest index that the caller can take.
  UPSWEEP_COLD alias_table(std::vector<double> weights, std::uint64_t most)
      : probabilities_(weights.empty() ? std::vector{1.0} : std::move(weights)) {
    most = std::min<std::uint64_t>(most, INT32_MAX);
    if (size() - 1 > most) {
      fail<invalid_argument>("discrete_distribution has $0 weights, and its results end at $1",
                             {size(), most});
    }
    double total = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!(probabilities_[i] >= 0)) {
        fail<invalid_argument>("weight $0 of discrete_distribution is negative or NaN", {i});
      }
      total += probabilities_[i];
    }
    if (total == 0 || !is_finite(total)) {
      fail<invalid_argument>("the weights of discrete_distribution need a finite sum above 0");
    }
    fill_columns(units(total));
    for (double& each : probabilities_) each /= total;
  }

  std::size_t size() const noexcept { return probabilities_.size(); }
  const std::vector<double>& probabilities() const noexcept { return probabilities_; }

  /// The columns in `owner`, to which they are copied the first time.
  buffer_iterator<const uint2_> in(const context& owner) {
    const std::lock_guard lock(mutex_);
    for (const buffer& copy : copies_) {
      if (copy.state().owner == owner.get()) return {copy, 0};
    }
    return {copies_.emplace_back(owner, size() * sizeof(uint2_),
                                 buffer::read_only | buffer::copy_host_ptr, columns_.data()),
            0};
  }

 private:
  static constexpr std::uint64_t column_units = std::uint64_t{1} << 32;

  /// Each index's share of all units. Cutting at running totals loses none, and gives a weight of
  /// zero none. From here on all is in integers, so every host builds the same table.
  std::vector<std::uint64_t> units(double total) const {
    std::vector<std::uint64_t> shares;
    double so_far = 0;
    std::uint64_t given = 0;
    for (const double weight : probabilities_) {
      so_far += weight;
      const auto end =
          static_cast<std::uint64_t>(so_far / total * static_cast<double>(size() * column_units));
      shares.push_back(end - std::exchange(given, end));
    }
    return shares;
  }

  /// An index with less than a column fills its own up from one that has more.
  void fill_columns(std::vector<std::uint64_t> left) {
    std::vector<cl_uint> poor;
    std::vector<cl_uint> rich;
    for (cl_uint i = 0; i < size(); ++i) {
      columns_.emplace_back(0, i);
      (left[i] < column_units ? poor : rich).push_back(i);
    }
    while (!poor.empty()) {
      const cl_uint taker = poor.back();
      const cl_uint giver = rich.back();
      poor.pop_back();
      columns_[taker] = {left[taker], giver};
      left[giver] -= column_units - left[taker];
      if (left[giver] >= column_units) continue;
      rich.pop_back();
      poor.push_back(giver);
    }
  }

  std::vector<double> probabilities_;
  std::vector<uint2_> columns_;
  std::mutex mutex_;
  std::vector<buffer> copies_;
};

}  // namespace upsweep::detail
