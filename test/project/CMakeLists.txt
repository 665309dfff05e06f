# Tests of the project as a whole: its layers, its installed tools, its examples, and moving over
# to it.

function(add_project_test name)
  add_test(NAME project.${name} COMMAND ${ARGN})
  # Saving binaries would double the time that each kernel costs.
  set_tests_properties(project.${name} PROPERTIES LABELS project ENVIRONMENT UPSWEEP_CACHE_DIR=off)
endfunction()

add_project_test(layers "${CMAKE_COMMAND}" "-DLIBRARY_DIR=${PROJECT_SOURCE_DIR}/include/upsweep"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake")

if(UPSWEEP_INSTALL AND UPSWEEP_BUILD_TOOLS)
  add_project_test(installed_tools "${CMAKE_CURRENT_SOURCE_DIR}/installed_tools.sh"
    "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_BINDIR}")
endif()

add_project_test(demo "${CMAKE_CURRENT_SOURCE_DIR}/demo.sh" $<TARGET_FILE:text_stats>
  "${UPSWEEP_DEMO_FILE}")
set_tests_properties(project.demo PROPERTIES
  ENVIRONMENT "UPSWEEP_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")

add_project_test(conjugate_gradients conjugate_gradients 101)
add_project_test(conjugate_gradients_on_one_point conjugate_gradients 1)
if(TARGET ndarray)
  add_project_test(ndarray ndarray)
endif()
add_project_test(ngrams "${CMAKE_CURRENT_SOURCE_DIR}/ngrams.sh" $<TARGET_FILE:ngrams>)
add_project_test(run_length "${CMAKE_CURRENT_SOURCE_DIR}/run_length.sh" $<TARGET_FILE:run_length>)
add_project_test(spmv spmv 100000)
add_project_test(spmv_without_entries spmv 1)
add_project_test(spmv_too_large spmv 4294967295)
set_tests_properties(project.spmv_too_large PROPERTIES PASS_REGULAR_EXPRESSION "Ask for fewer rows")

# The replacements of doc/boost-compute.md.
set(original "${CMAKE_CURRENT_SOURCE_DIR}/boost_compute_program.cpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${original}")
file(READ "${original}" text)
string(REGEX REPLACE "<boost/compute[^>]*>" "<upsweep/upsweep.hpp>" text "${text}")
string(REPLACE "boost::compute" "upsweep" text "${text}")
string(REPLACE "BOOST_COMPUTE_" "UPSWEEP_" text "${text}")
file(CONFIGURE OUTPUT moved_program.cpp CONTENT "@text@" @ONLY)

add_executable(boost_compute_program "${original}")
target_compile_definitions(boost_compute_program PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(boost_compute_program PRIVATE Boost::headers OpenCL::OpenCL)
add_executable(moved_program "${CMAKE_CURRENT_BINARY_DIR}/moved_program.cpp")
target_link_libraries(moved_program PRIVATE upsweep::upsweep upsweep_warnings)
add_project_test(boost_compute "${CMAKE_CURRENT_SOURCE_DIR}/same_output.sh"
  $<TARGET_FILE:boost_compute_program> $<TARGET_FILE:moved_program>)
