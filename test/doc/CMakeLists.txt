# The manual's samples, taken from its pages. README.md has the rules.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(python "${Python3_EXECUTABLE}" -B)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/doc/*.md")
file(GLOB scripts *.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/README.md" ${pages} ${scripts})
set(written "${CMAKE_CURRENT_BINARY_DIR}/sources")
execute_process(COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/write_sources.py" "${written}"
  COMMAND_ERROR_IS_FATAL ANY)

function(add_sample_executable name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE upsweep::upsweep upsweep_warnings)
  # Samples are written for readers, not for clang-tidy.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(add_doc_test name)
  add_test(NAME doc.${name} COMMAND ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  configure_test(doc.${name} doc UPSWEEP_CACHE_DIR=off)
endfunction()

add_doc_test(pages ${python} check_pages.py)
add_doc_test(rules ${python} -m unittest test_rules)

file(GLOB sources "${written}/*.cpp")
add_sample_executable(upsweep-doc-samples)
add_as_one(upsweep-doc-samples results.cpp ${sources})
target_link_libraries(upsweep-doc-samples PRIVATE GTest::gtest_main)
# One process, since the samples share kernels. It must find more than the test in results.cpp.
add_doc_test(samples upsweep-doc-samples)
set_tests_properties(doc.samples PROPERTIES COST 100 FAIL_REGULAR_EXPRESSION "Running 1 test ")

file(GLOB programs "${written}/programs/*.cpp")
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_sample_executable(upsweep-doc-${name} "${source}")
  add_dependencies(upsweep-doc-samples upsweep-doc-${name})
  add_doc_test(${name} upsweep-doc-${name})
endforeach()

if(TARGET mpi-tests)
  foreach(variable launch launch_settings)
    get_directory_property(${variable} DIRECTORY ../mpi DEFINITION ${variable})
  endforeach()
  file(GLOB programs "${written}/mpi/*.cpp")
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_sample_executable(upsweep-doc-${name} "${source}")
    target_link_libraries(upsweep-doc-${name} PRIVATE MPI::MPI_CXX)
    add_dependencies(mpi-tests upsweep-doc-${name})
    add_mpi_test(doc_${name} ${launch} 2 $<TARGET_FILE:upsweep-doc-${name}>)
  endforeach()
endif()
