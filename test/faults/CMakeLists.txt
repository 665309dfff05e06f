# Failing drivers, disks and processes, and damaged input. README.md has the method.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(support "${PROJECT_SOURCE_DIR}/test/support")
add_executable(upsweep-faults)
add_as_one(upsweep-faults ${sources} "${support}/checks.cpp" "${support}/main.cpp"
  "${support}/process.cpp")
target_include_directories(upsweep-faults PRIVATE ..)
target_compile_definitions(upsweep-faults PRIVATE "LIBRARY_HEADERS=\"${PROJECT_SOURCE_DIR}/include\"")
target_link_libraries(upsweep-faults PRIVATE upsweep::upsweep upsweep_warnings GTest::gtest)
# The program defines every OpenCL function that it calls, so the linker would drop the library.
target_link_options(upsweep-faults PRIVATE LINKER:--no-as-needed)

function(add_fault_test name filter)
  add_test(NAME faults.${name} COMMAND upsweep-faults "--gtest_filter=${filter}")
  configure_test(faults.${name} "faults;sanitize")
endfunction()

add_fault_test(driver "FailingDriver.*")
add_fault_test(disks-and-input "-FailingDriver.*")
