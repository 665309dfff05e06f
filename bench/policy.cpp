#include "policy.hpp"

#include <map>
#include <stdexcept>

#include <upsweep/runtime/workspace.hpp>

#include "device_data.hpp"
#include "options.hpp"

namespace bench {
namespace {

us::tile_policy& member_of(us::tuning& tuning, const std::string& name) {
  const std::map<std::string, us::tile_policy*> members{
      {"map", &tuning.map},
      {"reduce", &tuning.reduce},
      {"scan", &tuning.scan},
      {"heavy_scan", &tuning.heavy_scan},
      {"segmented_scan", &tuning.segmented_scan},
      {"find", &tuning.find},
      {"extremum", &tuning.extremum},
      {"compact", &tuning.compact},
      {"reduce_by_key", &tuning.reduce_by_key},
      {"merge", &tuning.merge},
      {"set_operation", &tuning.set_operation},
      {"segmented_reduce", &tuning.segmented_reduce},
      {"radix_sort", &tuning.radix_sort},
      {"wide_radix_sort", &tuning.wide_radix_sort},
      {"tile_sort", &tuning.tile_sort},
      {"wide_merge_sort", &tuning.wide_merge_sort},
      {"short_sort", &tuning.short_sort},
      {"select", &tuning.select},
      {"histogram", &tuning.histogram},
      {"axis_reduce", &tuning.axis_reduce},
      {"axis_scan", &tuning.axis_scan}};
  if (members.contains(name)) return *members.at(name);
  std::string known;
  for (const auto& member : members) known += " " + member.first;
  throw std::invalid_argument("the tuning has no \"" + name + "\"; it has" + known);
}

us::tuning changed(us::tuning tuning, const std::string& policy) {
  for (const std::string& change : split(policy, '+')) {
    const std::size_t equals = change.find('=');
    const auto numbers = split(change.substr(equals + 1), ',');
    if (equals == std::string::npos || numbers.size() != 3) {
      throw std::invalid_argument("a policy looks like compact=256,128,4, unlike " + change);
    }
    member_of(tuning, change.substr(0, equals)) = {to_number(numbers[0]), to_number(numbers[1]),
                                                   to_number(numbers[2])};
  }
  return tuning;
}

implementation under(const us::tuning& tuning, implementation ours, device_data& data) {
  for (test_case& test : ours.cases) {
    test.bind = [tuning, &data, bind = test.bind](std::size_t n) {
      us::set_tuning(data.queue, tuning);
      return bind(n);
    };
  }
  return ours;
}

}  // namespace

std::vector<implementation> with_policies(const implementation& ours, device_data& data,
                                          const std::vector<std::string>& policies) {
  if (policies.empty()) return {ours};
  const us::tuning usual = us::get_tuning(data.queue);
  std::vector<implementation> all{under(usual, ours, data)};
  for (const std::string& policy : policies) {
    all.push_back(under(changed(usual, policy), ours, data));
    all.back().name += ":" + policy;
  }
  return all;
}

}  // namespace bench
