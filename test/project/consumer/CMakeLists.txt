# An outside project that uses upsweep, either installed or from a checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(UPSWEEP_CHECKOUT)
  add_subdirectory("${UPSWEEP_CHECKOUT}" upsweep)
  get_directory_property(extras DIRECTORY "${UPSWEEP_CHECKOUT}" SUBDIRECTORIES)
  if(extras)
    message(FATAL_ERROR "As a dependency, upsweep must not build ${extras}")
  endif()
else()
  find_package(upsweep 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE upsweep::upsweep)
