#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

#include "support/process.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc == 3 && std::string_view(argv[1]) == "--child") return child_program::run(argv[2]);

  // Saving binaries would double the time that each kernel costs. The cache's tests turn it on.
  setenv("UPSWEEP_CACHE_DIR", "off", 1);
  static const temporary_folder runtime_caches;
  for (const char* name : {"POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR"}) {
    setenv(name, runtime_caches.path().c_str(), 0);
  }

  testing::InitGoogleTest(&argc, argv);
  const int result = RUN_ALL_TESTS();
  // A filter that has outlived its suite's name must not pass.
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : result;
}
