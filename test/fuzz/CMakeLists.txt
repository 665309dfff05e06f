# The differential fuzzer. doc/testing.md has its settings.
set(draw 0)
if(DEFINED ENV{UPSWEEP_FUZZ_DRAW})
  set(draw "$ENV{UPSWEEP_FUZZ_DRAW}")
endif()

add_executable(upsweep-fuzz)
add_as_one(upsweep-fuzz campaign.cpp folding.cpp moving.cpp ordering.cpp piecewise.cpp searching.cpp)
target_compile_definitions(upsweep-fuzz PRIVATE UPSWEEP_FUZZ_DRAW=${draw})
target_link_libraries(upsweep-fuzz PRIVATE upsweep_test_support)

foreach(shard 0 1 2 3)
  add_test(NAME fuzz.${shard} COMMAND upsweep-fuzz)
  configure_test(fuzz.${shard} "fuzz;sanitize" GTEST_TOTAL_SHARDS=4 GTEST_SHARD_INDEX=${shard})
endforeach()
