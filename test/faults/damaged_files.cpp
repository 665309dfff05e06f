// Fuzzes the readers of cache entries and of tuning files.
#include <numeric>

#include "faults/driver_layer.hpp"
#include "faults/fuzzing.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

class DamagedFiles : public testing::Test {
 protected:
  std::filesystem::path only_entry() const {
    return *std::filesystem::directory_iterator(folder / "binaries");
  }

  /// A new file, since some file systems write out one that is truncated.
  static void put(const std::filesystem::path& file, const std::string& bytes) {
    std::filesystem::remove(file);
    write_file(file, bytes);
  }

  void store_tuning(const std::string& text) const {
    std::filesystem::create_directories(folder / "tuning");
    put(tuning_file, text);
  }

  const temporary_folder folder;
  const scoped_environment cache{
      {{"UPSWEEP_CACHE_DIR", folder.path().string()}, {"UPSWEEP_COLLECTIVES", std::nullopt}}};
  const us::device device = us::system::default_device();
  const us::detail::device_traits traits{device};
  const us::tuning built_in = us::built_in_tuning(device);
  const std::string tuning_file = us::tuning_file(device);
};

TEST_F(DamagedFiles, AnEntryLoadsWholeOrNotAtAll) {
  const auto disk = us::detail::disk_cache::from_settings();
  ASSERT_TRUE(disk.prepare());
  fuzz(1, [&](text_dice& random) {
    const std::string key = random.bytes(random.below(80));
    const std::string binary = random.bytes(1 + random.below(random.one_in(50) ? 20'000 : 300));
    disk.store(key, binary);
    EXPECT_EQ(disk.load(key), binary);
    const std::filesystem::path entry = only_entry();
    const std::string whole = read_file(entry);
    std::string changed = random.damaged(whole);
    if (random.one_in(8)) {  // a sound entry, whose key starts the same
      std::filesystem::remove(entry);
      disk.store(key + random.bytes(1), binary);
      changed = read_file(only_entry());
      std::filesystem::remove(only_entry());
    }
    put(entry, changed);
    EXPECT_EQ(disk.load(key), changed == whole ? binary : "");
    std::filesystem::remove(entry);
  });
}

TEST_F(DamagedFiles, NoDamagedEntryReachesTheDriver) {
  const us::context context = us::system::default_context();
  const auto binaries_given_for_a_run = [&] {
    us::detail::program_cache::forget(context);
    driver_layer::take_loaded_binaries();
    us::kernel seven = us::kernel::create_with_source(
        "kernel void seven(global int* x) { *x = 7; }", "seven", context);
    const us::vector<int> x(1);
    seven.set_args(x);
    x.get_queue().enqueue_task(seven);
    EXPECT_TRUE(holds(x, {7}));
    us::detail::binary_saver::instance().finish();
    return driver_layer::take_loaded_binaries();
  };
  binaries_given_for_a_run();
  const std::filesystem::path entry = only_entry();
  const std::string whole = read_file(entry);
  EXPECT_TRUE(whole.ends_with(binaries_given_for_a_run().at(0)));
  fuzz(40, [&](text_dice& random) {
    const std::string changed = random.damaged(whole);
    put(entry, changed);
    EXPECT_EQ(binaries_given_for_a_run().size(), changed == whole ? 1U : 0U);
    EXPECT_EQ(binaries_given_for_a_run().size(), 1U) << "it was not replaced";
  });
}

/// The limits that doc/tuning.md gives.
constexpr us::tile_policy most_allowed{4096, 16'777'216, 65'536};

std::size_t any_number(text_dice& random, std::size_t most) {
  const std::size_t power = std::size_t{1} << random.below(std::bit_width(most));
  return random.pick<std::size_t>(
      {1, most, power, 1 + random.below(power), 1 + random.below(power)});
}

us::tuning any_tuning(text_dice& random, us::tuning values, std::size_t one_member_in) {
  for (const us::named_policy& each : us::tile_policies) {
    if (!random.one_in(one_member_in)) continue;
    values.*each.member = {any_number(random, most_allowed.group_size),
                           any_number(random, most_allowed.item_bytes),
                           any_number(random, most_allowed.groups_per_unit)};
  }
  return values;
}

/// The file for `values`, as a person or another system's editor might write it.
std::string in_any_layout(text_dice& random, const us::tuning& values, const us::tuning& usual) {
  const std::string end = random.pick({"\n", "\r\n", "\r", " \n\n", "\t# scan = 0, \xC3\xA9\n"});
  std::string text = random.pick({"", "\xEF\xBB\xBF", "# mine\n"});
  text += random.in_any_case("upsweep tuning 1") + end;
  for (const us::named_policy& each : us::tile_policies) {
    const us::tile_policy& policy = values.*each.member;
    if (policy == usual.*each.member && !random.one_in(8)) continue;
    const char* const comma = random.pick({", ", ",", " ", " ,\t"});
    text += us::detail::format(
        "$0$1$2$5$3$5$4$6",
        {random.in_any_case(each.name), random.pick({"=", " = ", "\t=  "}), policy.group_size,
         policy.item_bytes, policy.groups_per_unit, comma, end});
  }
  return text;
}

TEST_F(DamagedFiles, TuningsComeBackAsTheyWereWritten) {
  fuzz(1, [&](text_dice& random) {
    const us::tuning values = any_tuning(random, built_in, 6);
    if (random.one_in(16)) {
      us::save_tuning(device, values);
    } else {
      store_tuning(in_any_layout(random, values, built_in));
    }
    const us::tuning found = us::detail::default_tuning(traits).values;
    for (const us::named_policy& each : us::tile_policies)
      EXPECT_TRUE(found.*each.member == values.*each.member) << each.name;
  });
}

/// Whether the text has `number` as a whole run of digits, apart from bytes that do not count.
bool spells(const std::string& text, std::size_t number) {
  std::string digits;
  for (const char c : text + "\n") {
    if (c >= '0' && c <= '9') {
      if (c != '0' || !digits.empty()) digits += c;
    } else if (static_cast<signed char>(c) > 0 &&
               std::exchange(digits, {}) == std::to_string(number)) {
      return true;
    }
  }
  return false;
}

TEST_F(DamagedFiles, ATuningIsValidOrNamedAsDamaged) {
  std::size_t accepted = 0, refused = 0;
  fuzz(1, [&](text_dice& random) {
    const std::string text =
        random.damaged(in_any_layout(random, any_tuning(random, built_in, 8), built_in));
    store_tuning(text);
    const auto [found, origin] = us::detail::default_tuning(traits);
    const bool is_used = origin == "stored in " + tuning_file;
    ++(is_used ? accepted : refused);
    if (!is_used) {
      EXPECT_TRUE(has_parts(origin, {tuning_file + " is not used: "}));
      EXPECT_LT(origin.size(), tuning_file.size() + 500);
      EXPECT_TRUE(std::ranges::none_of(origin, [](uchar_ c) {
        return (c < ' ' && c != '\t') || c == '\x7f';
      })) << origin;
    }
    EXPECT_TRUE(found.serial == built_in.serial && found.single_pass == built_in.single_pass);
    for (const us::named_policy& each : us::tile_policies) {
      const us::tile_policy& policy = found.*each.member;
      if (policy == built_in.*each.member) continue;
      EXPECT_TRUE(is_used) << "a part of a damaged file is used";
      for (const auto part : {&us::tile_policy::group_size, &us::tile_policy::item_bytes,
                              &us::tile_policy::groups_per_unit}) {
        EXPECT_TRUE(policy.*part >= 1 && policy.*part <= most_allowed.*part) << each.name;
        EXPECT_TRUE(spells(text, policy.*part)) << each.name << " in " << text;
      }
    }
  });
  EXPECT_TRUE(accepted > 0 && refused > 0);
}

void check_any_algorithm(text_dice& random, const us::command_queue& queue) {
  std::vector<uint_> host(1 + random.below(random.pick<std::size_t>({100, 20'000, 200'000})));
  for (uint_& value : host) value = static_cast<uint_>(random.below(UINT32_MAX));
  us::vector<uint_> x(host, queue), y(host.size(), queue);
  const std::size_t algorithm = random.below(6);
  SCOPED_TRACE(us::detail::format("algorithm $0 on $1 elements", {algorithm, host.size()}));
  if (algorithm == 0) {
    EXPECT_EQ(us::reduce(x), std::accumulate(host.begin(), host.end(), 0U));
  } else if (algorithm == 1) {
    const uint_ wanted = host[random.below(host.size())];
    EXPECT_EQ(us::find(x, wanted) - x.begin(), std::ranges::find(host, wanted) - host.begin());
  } else if (algorithm == 2) {
    us::inclusive_scan(x, x.begin());
    std::partial_sum(host.begin(), host.end(), host.begin());
  } else if (algorithm == 3) {
    y.erase(us::copy_if(x, y.begin(), _1 < 1U << 30), y.end());
    x.swap(y);
    std::erase_if(host, [](uint_ value) { return value >= 1U << 30; });
  } else if (algorithm == 4) {
    us::transform(x, x.begin(), _1 / 2U);
    for (uint_& value : host) value /= 2;
  } else {
    us::sort(x);
    std::sort(host.begin(), host.end());
  }
  EXPECT_TRUE(holds(x, host));
}

// Each case builds a kernel.
TEST_F(DamagedFiles, AnyValidTuningComputesRightly) {
  fuzz(700, [&](text_dice& random) {
    const us::tuning values = any_tuning(random, built_in, 1);
    SCOPED_TRACE(to_string(values));
    us::save_tuning(device, values);
    const us::command_queue queue = new_queue();
    ASSERT_EQ(to_string(us::get_tuning(queue)), to_string(values));
    const scoped_environment saves_no_binary(environment{{"UPSWEEP_CACHE_DIR", "off"}});
    check_any_algorithm(random, queue);
  });
}

}  // namespace
