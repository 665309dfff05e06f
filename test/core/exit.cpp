// Processes that end while the library still has work or objects.
#include <iostream>
#include <thread>

#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

us::vector<int> made_before_main;

void start_work(us::vector<int>& x) {
  x.resize(2'000'000);
  for (int i = 0; i < 10; ++i) us::iota(x, i);
  std::cout << "started";
}

const child_program with_static_containers("static-containers", [] {
  static us::vector<int> made_on_first_use(100, 1);
  made_before_main = made_on_first_use;
  start_work(made_before_main);
});

const child_program from_another_thread("exit-from-thread", [] {
  std::thread([] {
    us::vector<int> x(new_queue());
    start_work(x);
    std::exit(0);
  }).join();
});

/// A crash at exit comes only in some runs. The first of them has a kernel to compile and to save.
void expect_clean_exits(const child_program& program) {
  const temporary_folder cache;
  const environment settings{{"UPSWEEP_CACHE_DIR", cache / "on"},
                             {"POCL_CACHE_DIR", cache / "pocl"}};
  for (int run = 0; run < 6; ++run) EXPECT_EQ(child_process(program, settings).output(), "started");
  EXPECT_EQ(child_process(program, {{"POCL_CACHE_DIR", cache / "cold"}}).output(), "started");
}

TEST(Exit, WithStaticContainersAndWorkInFlight) { expect_clean_exits(with_static_containers); }
TEST(Exit, FromAnotherThread) { expect_clean_exits(from_another_thread); }

}  // namespace
