cmake_minimum_required(VERSION 3.21)

file(STRINGS include/upsweep/version.hpp version REGEX "^#define UPSWEEP_VERSION_")
list(TRANSFORM version REPLACE "[^0-9]" "")
list(JOIN version . version)

project(upsweep
  VERSION ${version}
  DESCRIPTION "STL-style algorithms for OpenCL devices"
  LANGUAGES CXX)

option(UPSWEEP_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(UPSWEEP_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(UPSWEEP_INSTALL "Install the headers, the CMake package and the tools" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)

# A project that holds this one may build these itself.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(NOT TARGET OpenCL::OpenCL)
  find_package(OpenCL REQUIRED)
endif()
find_package(Threads REQUIRED)

set(can_build_tests OFF)
set(can_build_tools OFF)
if(PROJECT_IS_TOP_LEVEL)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/upsweep/version.hpp)
  find_package(GTest QUIET)
  if(GTest_FOUND)
    set(can_build_tests ON)
  else()
    message(STATUS "The tests need GoogleTest, which was not found")
  endif()
  find_package(CLI11 CONFIG QUIET)
  find_package(nlohmann_json CONFIG QUIET)
  if(CLI11_FOUND AND nlohmann_json_FOUND)
    set(can_build_tools ON)
  endif()
endif()
option(UPSWEEP_BUILD_TESTS "Build the tests (needs GoogleTest)" ${can_build_tests})
option(UPSWEEP_BUILD_TOOLS "Build upsweep-info and upsweep-tune (needs CLI11 and nlohmann/json)"
  ${can_build_tools})

add_library(upsweep INTERFACE)
add_library(upsweep::upsweep ALIAS upsweep)
target_compile_features(upsweep INTERFACE cxx_std_20)
# Another project's choice of warnings is for its own code, as it is with the installed package.
set(as_system "")
if(NOT PROJECT_IS_TOP_LEVEL)
  set(as_system SYSTEM)
endif()
target_include_directories(upsweep ${as_system} INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(upsweep INTERFACE Boost::headers OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

if(UPSWEEP_INSTALL)
  include(cmake/install.cmake)
endif()

if(UPSWEEP_BUILD_EXAMPLES OR UPSWEEP_BUILD_TESTS OR UPSWEEP_BUILD_BENCHMARKS OR UPSWEEP_BUILD_TOOLS)
  include(cmake/own_programs.cmake)
endif()

# The tests run the demo.
if(UPSWEEP_BUILD_EXAMPLES OR UPSWEEP_BUILD_TESTS)
  add_subdirectory(example)
endif()

if(UPSWEEP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

if(UPSWEEP_BUILD_TOOLS)
  add_subdirectory(tool)
endif()

if(UPSWEEP_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
