# Tests for a GPU with much memory.
add_executable(upsweep-stress)
add_as_one(upsweep-stress past_32_bits.cpp soak.cpp)
target_link_libraries(upsweep-stress PRIVATE upsweep_test_support)

add_test(NAME stress COMMAND upsweep-stress)
configure_test(stress stress)
