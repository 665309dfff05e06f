#include <unistd.h>

#include <iostream>
#include <list>

#include "support/checks.hpp"
#include "support/process.hpp"

namespace fs = std::filesystem;

namespace {

const child_program run_one_kernel("one-kernel", [] {
  us::vector<int> x(100);
  us::iota(x, 1);
  const auto counts = us::statistics();
  std::cout << x.back().read() << ", built " << counts.source_builds << ", loaded "
            << counts.binary_loads;
});
const std::string built = "100, built 1, loaded 0";
const std::string loaded = "100, built 0, loaded 1";

// Keeps kernels running until their binaries are on disk.
const child_program run_while_saving("run-while-saving", [] {
  const us::command_queue& queue = us::system::default_queue();
  us::vector<int> x(1 << 20);
  us::kernel own(
      us::program::build_with_source(
          "kernel __attribute__((reqd_work_group_size(1, 1, 1))) void own(global int* x) {"
          " for (int i = 0; i < 60000; ++i) x[i] = i; }",
          queue.get_context()),
      "own");
  own.set_arg(0, x);
  const auto saved = [] {
    const fs::path folder = fs::path(us::detail::setting("UPSWEEP_CACHE_DIR")) / "binaries";
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
  };
  for (int round = 0; round < 100'000 && (round == 0 || saved() < 3); ++round) {
    queue.enqueue_task(own);
    us::inclusive_scan(x, x.begin());
    us::reduce(x);
  }
  std::cout << saved();
});

class DiskCache : public testing::Test {
 protected:
  /// The home folder is the test's own too, so that a stray write shows.
  environment settings(const std::optional<std::string>& cache) const {
    return {
        {"UPSWEEP_CACHE_DIR", cache}, {"HOME", folder / "home"}, {"XDG_CACHE_HOME", std::nullopt}};
  }
  std::string run(const std::optional<std::string>& cache) const {
    return child_process(run_one_kernel, settings(cache)).output();
  }
  std::string run() const { return run(folder / "cache"); }

  std::vector<fs::path> entries() const {
    std::vector<fs::path> found;
    for (const auto& file : fs::recursive_directory_iterator(folder.path())) {
      if (file.path().filename().string().find(".upsweep") != std::string::npos)
        found.push_back(file);
    }
    return found;
  }

  const temporary_folder folder;
  const std::string binaries = folder / "cache/binaries";
};

TEST_F(DiskCache, ASecondProcessBuildsNothing) {
  EXPECT_EQ(run(folder / "not there/yet"), built);
  environment without_the_runtimes_cache = settings(folder / "not there/yet");
  without_the_runtimes_cache["POCL_CACHE_DIR"] = folder / "pocl";
  EXPECT_EQ(child_process(run_one_kernel, without_the_runtimes_cache).output(), loaded);
}

TEST_F(DiskCache, SavesWhileKernelsRun) {
  environment cold = settings(folder / "cache");
  cold["POCL_CACHE_DIR"] = folder / "pocl";
  EXPECT_EQ(child_process(run_while_saving, cold).output(), "3");
}

TEST_F(DiskCache, DamagedEntriesAreBuiltAgainAndReplaced) {
  ASSERT_EQ(run(), built);
  const fs::path entry = entries().at(0);
  const std::string whole = read_file(entry);
  std::string flipped = whole;
  flipped[whole.size() - 100] ^= 4;
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), flipped, std::string()}) {
    write_file(entry, damaged);
    EXPECT_EQ(run(), built);
    EXPECT_EQ(run(), loaded);
  }
}

TEST_F(DiskCache, EightProcessesAtOnce) {
  std::list<child_process> children;
  for (int i = 0; i < 8; ++i) children.emplace_back(run_one_kernel, settings(folder / "cache"));
  for (const child_process& child : children) {
    const std::string output = child.output();
    EXPECT_TRUE(output == built || output == loaded) << output;
  }
  EXPECT_EQ(entries().size(), 1U);
  EXPECT_EQ(run(), loaded);
}

TEST_F(DiskCache, OffKeepsNothing) {
  EXPECT_EQ(run("off"), built);
  EXPECT_EQ(run(" OFF "), built);
  EXPECT_TRUE(entries().empty());
}

TEST_F(DiskCache, IsInTheUsersCacheFolderByDefault) {
  EXPECT_EQ(run(std::nullopt), built);
  EXPECT_EQ(run("~/.cache/upsweep"), loaded);
}

TEST_F(DiskCache, AFolderThatCannotBeWrittenIsNoError) {
  write_file(folder / "file", "");
  EXPECT_EQ(run(folder / "file/cache"), built);

  fs::create_directories(binaries);
  fs::permissions(binaries, fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_EQ(run(), built);
  const bool ignores_permissions = geteuid() == 0;
  EXPECT_TRUE(entries().empty() || ignores_permissions);
}

TEST_F(DiskCache, TrustsOnlyAPrivateFolder) {
  const us::detail::disk_cache cache(binaries);
  ASSERT_TRUE(cache.prepare());
  EXPECT_EQ(fs::status(binaries).permissions() & fs::perms::all, fs::perms::owner_all);
  cache.store("key", "binary");
  EXPECT_EQ(cache.load("key"), "binary");
  fs::permissions(binaries, fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(cache.load("key"), "");
  EXPECT_FALSE(cache.prepare());
}

TEST_F(DiskCache, NoticesDamageAtAnyByte) {
  const us::detail::disk_cache cache(binaries);
  ASSERT_TRUE(cache.prepare());
  cache.store("key", "some\nbinary");
  const fs::path entry = entries().at(0);
  const std::string whole = read_file(entry);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      write_file(entry, damaged);
      EXPECT_EQ(cache.load("key"), "") << "byte " << at;
    }
  }
}

TEST_F(DiskCache, DropsTheLeastRecentlyUsedToStayInBounds) {
  const us::detail::disk_cache cache(binaries, 3500);
  ASSERT_TRUE(cache.prepare());
  write_file(binaries + "/notes.txt", std::string(5000, 'x'));
  const auto age_all = [&] {
    for (const fs::path& entry : entries())
      fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
  };
  const std::string binary(1000, 'b');
  for (const char* key : {"a", "b", "c"}) {
    cache.store(key, binary);
    age_all();
  }
  ASSERT_NE(cache.load("a"), "");
  cache.store("d", binary);
  EXPECT_EQ(cache.load("b"), "");
  for (const char* key : {"a", "c", "d"}) EXPECT_NE(cache.load(key), "") << key;
  EXPECT_TRUE(fs::exists(binaries + "/notes.txt"));
}

}  // namespace
