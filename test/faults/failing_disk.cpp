// Processes that die while they write, disks that fill up, and many processes on one cache.
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <iostream>
#include <list>
#include <thread>

#include "faults/file_layer.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

namespace fs = std::filesystem;
using us::detail::disk_cache;

const std::string old_binary(30'000, 'o'), new_binary(40'000, 'n');

/// It has room for one of each binary, so a third has to evict.
disk_cache small_cache() { return disk_cache(us::detail::in_cache_folder("binaries"), 75'000); }

void store_binary(const std::string& key, const std::string& binary) {
  if (small_cache().prepare()) small_cache().store(key, binary);
}

us::tuning tuning_with(std::size_t item_bytes) {
  us::tuning values = us::built_in_tuning(us::system::default_device());
  values.scan.item_bytes = item_bytes;
  return values;
}

void save_tuning_with(std::size_t item_bytes) {
  us::save_tuning(us::system::default_device(), tuning_with(item_bytes));
}

std::size_t stored_item_bytes() {
  return us::default_tuning(us::system::default_device()).scan.item_bytes;
}

file_layer::scoped_fault kill_at_given_step() {
  return {file_layer::fault::killed, std::stol(us::detail::setting("KILL_AT"))};
}

const child_program die_storing("die-storing", [] {
  umask(S_IWOTH);  // as for users with a group of their own
  const auto fault = kill_at_given_step();
  store_binary("key", new_binary);
});

const child_program die_saving_tuning("die-saving-tuning", [] {
  const us::tuning values = tuning_with(96);
  const auto fault = kill_at_given_step();
  us::save_tuning(us::system::default_device(), values);
});

class FailingDisk : public testing::Test {
 protected:
  static bool is_killed(const child_program& program, int step) {
    return child_process(program, {{"KILL_AT", std::to_string(step)}}).was_killed();
  }

  std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const auto& each : fs::recursive_directory_iterator(folder.path())) {
      if (each.is_regular_file()) found.push_back(each);
    }
    return found;
  }

  void let_minutes_pass() const {
    for (const fs::path& file : files())
      fs::last_write_time(file, fs::last_write_time(file) - std::chrono::minutes(2));
  }

  const temporary_folder folder;
  const scoped_environment cache{environment{{"UPSWEEP_CACHE_DIR", folder / "cache"}}};
};

TEST_F(FailingDisk, AKillAtAnyStepLeavesTheFirstCacheUsable) {
  int step = 1;
  for (; is_killed(die_storing, step); ++step) {
    EXPECT_TRUE(small_cache().load("key").empty()) << step;
    store_binary("key", old_binary);
    EXPECT_TRUE(small_cache().load("key") == old_binary) << step;
    fs::remove_all(folder / "cache");
  }
  EXPECT_GT(step, 6);
  EXPECT_TRUE(small_cache().load("key") == new_binary);
  std::printf("             %d kills\n", step - 1);
}

TEST_F(FailingDisk, AKillAtAnyStepLeavesAWholeEntry) {
  int step = 0;
  for (bool was_killed = true; was_killed;) {
    let_minutes_pass();
    store_binary("key", old_binary);
    store_binary("other", new_binary);
    EXPECT_EQ(files().size(), 2U) << "a draft is left from step " << step;
    let_minutes_pass();
    was_killed = is_killed(die_storing, ++step);
    const std::string found = small_cache().load("key");
    EXPECT_TRUE(found == new_binary || (was_killed && found == old_binary)) << step;
  }
  EXPECT_GT(step, 5);
  std::printf("             %d kills\n", step - 1);
}

TEST_F(FailingDisk, DraftsDoNotPileUp) {
  for (int kill = 0; kill < 5; ++kill) {
    store_binary("small", "binary");
    ASSERT_TRUE(is_killed(die_storing, 2));
    EXPECT_EQ(files().size(), 2U);
    let_minutes_pass();
  }
}

TEST_F(FailingDisk, AKillAtAnyStepLosesNoTuning) {
  save_tuning_with(48);
  const std::string backup = us::tuning_file(us::system::default_device()) + ".2026-01";
  write_file(backup, "the user's own");
  int step = 1;
  for (; is_killed(die_saving_tuning, step); ++step) {
    EXPECT_EQ(stored_item_bytes(), 48U) << step;
    EXPECT_LE(files().size(), 3U) << step;
    let_minutes_pass();
  }
  EXPECT_GT(step, 4);
  EXPECT_EQ(stored_item_bytes(), 96U);
  EXPECT_EQ(files().size(), 2U);
  EXPECT_EQ(read_file(backup), "the user's own");
  std::printf("             %d kills\n", step - 1);
}

TEST_F(FailingDisk, ADiskThatFillsAtAnyStepKeepsWhatItHad) {
  store_binary("key", old_binary);
  save_tuning_with(48);
  int faults = 0;
  const auto is_struck = [&](int step, const std::function<void()>& action) {
    const file_layer::scoped_fault fault(file_layer::fault::full_disk, step);
    action();
    faults += fault.has_struck() ? 1 : 0;
    return fault.has_struck();
  };
  for (int step = 1; is_struck(step, [] { store_binary("key", new_binary); }); ++step) {
    EXPECT_TRUE(small_cache().load("key") == old_binary) << step;
    EXPECT_EQ(files().size(), 2U) << step;
  }
  testing::AssertionResult says_why = testing::AssertionSuccess();
  const auto save = [&] {
    says_why = throws<us::error>([] { save_tuning_with(96); }, {"No space left"});
  };
  for (int step = 1; is_struck(step, save); ++step) {
    EXPECT_TRUE(says_why) << step;
    EXPECT_EQ(stored_item_bytes(), 48U) << step;
    EXPECT_EQ(files().size(), 2U) << step;
  }
  EXPECT_GE(faults, 8);
  EXPECT_TRUE(small_cache().load("key") == new_binary);
  EXPECT_EQ(stored_item_bytes(), 96U);
  std::printf("             %d full disks\n", faults);
}

/// Prints the last of 1 to 100.
void count_on_device() {
  us::vector<int> x(100);
  us::iota(x, 1);
  std::cout << x.back().read();
  us::detail::binary_saver::instance().finish();
}

/// Prints why a tuning cannot be saved, and the one that is still stored.
void try_another_tuning() {
  try {
    save_tuning_with(96);
  } catch (const us::error& failure) {
    std::cout << " " << failure.what();
  }
  std::cout << " kept " << stored_item_bytes();
}

const child_program on_full_disk("on-full-disk", [] {
  // The mount is this process's alone, and ends with it.
  const std::string place = us::detail::setting("UPSWEEP_CACHE_DIR");
  if (unshare(CLONE_NEWNS) != 0 ||
      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
      mount("none", place.c_str(), "tmpfs", 0, "size=64k") != 0) {
    std::cout << "cannot mount";
    return;
  }
  save_tuning_with(48);
  write_file(place + "/filling", std::string(1 << 20, 'f'));
  count_on_device();
  try_another_tuning();
  std::cout << ", no entry " << fs::is_empty(place + "/binaries");
});

TEST_F(FailingDisk, AProgramRunsOnARealFullDisk) {
  fs::create_directory(folder / "cache");
  const std::string output = child_process(on_full_disk).output();
  if (output == "cannot mount") GTEST_SKIP() << "this user may not mount a small disk";
  EXPECT_TRUE(has_parts(output, {"100 cannot write", "No space left", "kept 48, no entry 1"}));
}

const child_program with_file_limit("with-file-limit", [] {
  save_tuning_with(48);
  const rlimit limit{500, 500};
  setrlimit(RLIMIT_FSIZE, &limit);
  store_binary("key", new_binary);
  try_another_tuning();
});

TEST_F(FailingDisk, ALimitOnFileSizesEndsNoProcess) {
  EXPECT_TRUE(has_parts(child_process(with_file_limit).output(), {"File too large", "kept 48"}));
  EXPECT_EQ(files().size(), 1U);
}

constexpr std::size_t crowded_capacity = 6'000;

/// Its length tells its contents.
std::string text_of_length(std::size_t length) {
  return std::string(length, static_cast<char>('a' + length % 26));
}

/// Prints the number of wrong reads, and whether it had hits.
const child_program share_files("share-files", [] {
  const disk_cache cache(us::detail::in_cache_folder("binaries"), crowded_capacity);
  const std::string shared = us::detail::in_cache_folder("shared.txt");
  std::mt19937 random(std::stoul(us::detail::setting("SEED")));
  int wrong = 0, hits = 0;
  for (int round = 0; round < 40; ++round) {
    const std::size_t length = 1000 + random() % 12;
    const std::string key = std::to_string(length), found = cache.load(key);
    hits += found.empty() ? 0 : 1;
    wrong += found.empty() || found == text_of_length(length) ? 0 : 1;
    if (found.empty() && cache.prepare()) cache.store(key, text_of_length(length));

    // As for a tuning, which has no checksum.
    wrong += us::detail::replace_file(shared, text_of_length(length)) ? 1 : 0;
    for (int read = 0; read < 20; ++read) {
      const std::string text = us::detail::read_file(shared, 1 << 20);
      wrong += text.size() >= 1000 && text == text_of_length(text.size()) ? 0 : 1;
    }
  }
  std::cout << wrong << " wrong" << (hits > 0 ? ", with hits" : "");
});

TEST_F(FailingDisk, ManyProcessesWriteReadAndEvict) {
  fs::create_directory(folder / "cache");
  std::list<child_process> children;
  for (int seed = 0; seed < 48; ++seed)
    children.emplace_back(share_files, environment{{"SEED", std::to_string(seed)}});
  std::string outputs;
  for (const child_process& child : children) {
    const std::string output = child.output();
    EXPECT_TRUE(output.starts_with("0 wrong")) << output;
    outputs += output;
  }
  EXPECT_TRUE(has_parts(outputs, {"with hits"}));
  fs::remove(folder / "cache/shared.txt");
  std::uintmax_t total = 0;
  for (const fs::path& file : files()) {
    EXPECT_EQ(file.extension(), ".upsweep");
    total += fs::file_size(file);
  }
  EXPECT_LE(total, crowded_capacity);
}

const child_program count_to_100("count-to-100", count_on_device);

TEST_F(FailingDisk, ManyProgramsRunWhileTheirEntriesAreEvicted) {
  ASSERT_EQ(child_process(count_to_100).output(), "100");
  std::list<child_process> children;
  for (int started = 0; started < 32; ++started) children.emplace_back(count_to_100);
  const disk_cache without_room(us::detail::in_cache_folder("binaries"), 0);
  {
    const std::jthread evictor([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        without_room.store("evicts", "all");
      }
    });
    for (const child_process& child : children) EXPECT_EQ(child.output(), "100");
  }
  EXPECT_EQ(child_process(count_to_100).output(), "100");
  EXPECT_EQ(files().size(), 1U);
}

}  // namespace
