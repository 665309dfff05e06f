# Compiler settings for the examples, tests and benchmarks. None of them reaches the library's users.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

include("${CMAKE_CURRENT_LIST_DIR}/batches.cmake")

# The warnings are in a file so that tool/headers_alone can pass the same ones.
set(warnings_file "${CMAKE_CURRENT_LIST_DIR}/warnings.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${warnings_file}")
file(STRINGS "${warnings_file}" warnings)

add_library(upsweep_warnings INTERFACE)
target_compile_options(upsweep_warnings INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${warnings}>")

# The library's target never links MPI. These programs do, if it is installed.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

set(UPSWEEP_SANITIZE "" CACHE STRING "A value for -fsanitize=: address,undefined or thread")
if(UPSWEEP_SANITIZE)
  add_compile_options(-fsanitize=${UPSWEEP_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${UPSWEEP_SANITIZE})
endif()
