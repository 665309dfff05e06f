#include "fuzz/campaign.hpp"

#include <iostream>

namespace {

us::tuning drawn_tuning(dice& roll) {
  const us::detail::device_traits traits(us::system::default_device());
  const bool usually_serial = us::default_tuning(us::system::default_device()).serial;
  us::tuning tuned = us::detail::table_for(traits, usually_serial != roll.one_in(4)).values;
  tuned.single_pass = !roll.one_in(3) && traits.groups_can_wait();
  tuned.vendor_code = !roll.one_in(4);
  const auto form = static_cast<us::collective_form>(roll.below(3));
  if (us::detail::can_use(traits, tuned, form)) tuned.collectives = form;
  if (roll.one_in(3)) return tuned;
  for (const us::named_policy& each : us::tile_policies) {
    tuned.*
        each.member = {roll.pick<std::size_t>({1, 3, 5, 17, 32, 64, 96, 100, 128, 256, 512, 1024}),
                       1 + roll.up_to(tuned.serial ? 300'000 : 600), 1 + roll.up_to(20)};
  }
  return tuned;
}

std::string describe(const us::tuning& tuned, bool in_order) {
  std::string tiles = to_string(tuned);
  std::replace(tiles.begin(), tiles.end(), '\n', ';');
  return us::detail::format(
      "the $0 policy, $1, vendor code $2, queue $3\n$4",
      {tuned.serial ? "CPU" : "GPU", tuned.single_pass ? "one pass" : "two passes",
       tuned.vendor_code ? "on" : "off", in_order ? "in order" : "out of order", tiles});
}

/// A policy for another kind of device is slow, and so is one with tiny tiles.
std::size_t largest_size(const us::tuning& tuned) {
  if (on_simulator()) return 1500;
  const std::size_t largest = number_from("UPSWEEP_FUZZ_LARGEST", 100'000);
  const us::tuning usual = us::default_tuning(us::system::default_device());
  return tuned.serial == usual.serial ? largest : std::min<std::size_t>(largest, 70'000);
}

testing::AssertionResult agree(const outcome& actual, const outcome& expected) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (auto result = same(actual.at(i), expected[i]); !result) {
      return result << (i == 0 ? " among the results" : " in operand " + std::to_string(i));
    }
  }
  return testing::AssertionSuccess();
}

class tally : public testing::Environment {
 public:
  static inline std::size_t cases = 0;
  void TearDown() override { std::cout << "fuzzed: " << cases << " cases\n"; }
};
const auto* const counted = testing::AddGlobalTestEnvironment(new tally);

}  // namespace

void run_campaign(ulong_ seed, const std::string& flavour, trial_runner on_host,
                  trial_runner on_device) {
  const std::size_t first = number_from("UPSWEEP_FUZZ_SEED", 0);
  for (std::size_t round = first; round < first + number_from("UPSWEEP_FUZZ_POLICIES", 1);
       ++round) {
    dice roll(seed + round);
    const us::tuning tuned = drawn_tuning(roll);
    const auto offered = us::system::default_device().get_info<cl_command_queue_properties>(
        CL_DEVICE_QUEUE_PROPERTIES);
    const auto order = roll.one_in(5) ? offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    const us::command_queue queue = new_queue(order);
    us::set_tuning(queue, tuned);
    // Said first, in case the driver crashes.
    std::cout << "Draw " << UPSWEEP_FUZZ_DRAW << ", seed " << round << ": " << flavour << "; "
              << describe(tuned, order == 0) << std::endl;

    const std::size_t largest = largest_size(tuned);
    for (std::size_t number = 0; number < number_from("UPSWEEP_FUZZ_CASES", 25); ++number) {
      // Most cases are short, so that many fit the time.
      const std::size_t size = number % 25 == 24
                                   ? largest / 8 + roll.below(largest - largest / 8)
                                   : roll.up_to(std::min<std::size_t>(largest, 40'000));
      const trial each{roll.bits(), number == 0 ? 0 : size, queue};
      SCOPED_TRACE(us::detail::format("case $0, of size $1", {number, each.size}));
      ++tally::cases;
      ASSERT_NO_THROW(ASSERT_TRUE(agree(on_device(each), on_host(each))));
    }
  }
}
