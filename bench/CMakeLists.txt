option(UPSWEEP_BENCH_BOOST_COMPUTE "Compare with Boost.Compute, if it is installed" ON)
option(UPSWEEP_BENCH_TBB "Compare with the standard parallel algorithms, if TBB is installed" ON)
option(UPSWEEP_BENCH_VQSORT "Compare with vqsort, if Highway is installed" ON)
option(UPSWEEP_BENCH_VIENNACL "Compare with ViennaCL, if it is installed" ON)
option(UPSWEEP_BENCH_CUB "Compare with CUB, if nvcc is installed" ON)

find_package(benchmark REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# A folder that runs on a machine without Google Benchmark, TBB or Highway:
#   cmake --install build/bench --component bench --prefix FOLDER
set(bundle DESTINATION . COMPONENT bench EXCLUDE_FROM_ALL)

function(add_small_benchmark name source)
  add_executable(upsweep-${name} ${source})
  target_link_libraries(upsweep-${name} PRIVATE upsweep::upsweep upsweep_warnings ${ARGN})
  install(TARGETS upsweep-${name} ${bundle})
endfunction()

add_small_benchmark(first-call first_call.cpp)
add_small_benchmark(axes axes.cpp)
add_small_benchmark(streams streams.cpp)
if(MPI_FOUND)
  add_small_benchmark(ranks ranks.cpp MPI::MPI_CXX)
endif()

# Never built here: it gives compile_time.sh's program a compile command, for clang-tidy.
add_library(small_program OBJECT EXCLUDE_FROM_ALL small_program.cpp)
target_link_libraries(small_program PRIVATE upsweep::upsweep upsweep_warnings)

add_executable(upsweep-bench upsweep.cpp upsweep_arrays.cpp data.cpp floor.cpp main.cpp options.cpp
  overhead.cpp policy.cpp serial.cpp sorted_answers.cpp speed.cpp summary.cpp transfer.cpp
  trial.cpp upsweep_numbers.cpp journal.cpp)
target_link_libraries(upsweep-bench PRIVATE upsweep::upsweep upsweep_warnings benchmark::benchmark
  nlohmann_json::nlohmann_json)
set_source_files_properties(journal.cpp
  PROPERTIES COMPILE_DEFINITIONS BENCH_UPSWEEP_VERSION="${PROJECT_VERSION}")
set(shared_libraries benchmark::benchmark)

# The device's compiler uses the CPU's vector units, so the host peers should too. A fixed level,
# unlike -march=native, leaves a binary that runs on other machines.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(serial.cpp peer/std_parallel.cpp
    PROPERTIES COMPILE_OPTIONS -march=x86-64-v3)
endif()

function(add_peer name source)
  message(STATUS "Benchmark peer: ${name}")
  target_sources(upsweep-bench PRIVATE "${source}")
  target_compile_definitions(upsweep-bench PRIVATE BENCH_HAS_${name})
endfunction()

if(UPSWEEP_BENCH_BOOST_COMPUTE AND EXISTS "${Boost_INCLUDE_DIRS}/boost/compute.hpp")
  add_peer(BOOST_COMPUTE peer/boost_compute.cpp)
endif()

if(UPSWEEP_BENCH_TBB)
  find_package(TBB CONFIG QUIET)
  if(TBB_FOUND)
    add_peer(TBB peer/std_parallel.cpp)
    # libstdc++ marks its unsequenced loops with OpenMP's simd pragmas.
    set_property(SOURCE peer/std_parallel.cpp APPEND PROPERTY COMPILE_OPTIONS -fopenmp-simd)
    target_link_libraries(upsweep-bench PRIVATE TBB::tbb)
    list(APPEND shared_libraries TBB::tbb)
  endif()
endif()

if(UPSWEEP_BENCH_VQSORT)
  find_package(hwy CONFIG QUIET)
  if(TARGET hwy::hwy_contrib)
    add_peer(VQSORT peer/vqsort.cpp)
    set_source_files_properties(peer/vqsort.cpp
      PROPERTIES COMPILE_DEFINITIONS BENCH_HIGHWAY_VERSION="${hwy_VERSION}")
    target_link_libraries(upsweep-bench PRIVATE hwy::hwy_contrib hwy::hwy)
    list(APPEND shared_libraries hwy::hwy_contrib hwy::hwy)
  endif()
endif()

if(UPSWEEP_BENCH_VIENNACL)
  find_path(VIENNACL_INCLUDE_DIR viennacl/vector.hpp)
  if(VIENNACL_INCLUDE_DIR)
    add_peer(VIENNACL peer/viennacl.cpp)
    target_include_directories(upsweep-bench SYSTEM PRIVATE "${VIENNACL_INCLUDE_DIR}")
  endif()
endif()

if(UPSWEEP_BENCH_CUB)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      set(CMAKE_CUDA_ARCHITECTURES 90)
    endif()
    enable_language(CUDA)
    # A target of its own, in C++17: CMake before 3.25.2 cannot ask nvcc for C++20.
    add_library(cub_peer OBJECT peer/cub.cu peer/cub_sort.cu peer/thrust.cu)
    set_target_properties(cub_peer PROPERTIES CUDA_STANDARD 17)
    set_target_properties(upsweep-bench PROPERTIES CUDA_RUNTIME_LIBRARY Static)
    add_peer(CUB $<TARGET_OBJECTS:cub_peer>)
  endif()
endif()

set_target_properties(upsweep-bench PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS upsweep-bench ${bundle})
install(PROGRAMS startup.sh ${bundle})
foreach(library IN LISTS shared_libraries)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    install(IMPORTED_RUNTIME_ARTIFACTS ${library} ${bundle})
  endif()
endforeach()
