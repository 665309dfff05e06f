add_executable(upsweep-mpi-test)
add_as_one(upsweep-mpi-test main.cpp communicator.cpp folds.cpp sort.cpp
  "${PROJECT_SOURCE_DIR}/test/support/checks.cpp")
target_include_directories(upsweep-mpi-test PRIVATE . ..)
target_link_libraries(upsweep-mpi-test PRIVATE upsweep::upsweep upsweep_warnings GTest::gtest
  MPI::MPI_CXX)
add_custom_target(mpi-tests DEPENDS upsweep-mpi-test inequality)

# Open MPI's settings: CI has few cores, and runs as root.
set(launch_settings OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 HWLOC_COMPONENTS=-opencl)
set(launch "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG})

function(add_mpi_test name)
  add_test(NAME mpi.${name} COMMAND ${ARGN})
  configure_test(mpi.${name} mpi ${launch_settings} UPSWEEP_CACHE_DIR=off "POCL_DEVICES=pthread pthread")
  # One after another, each finds the kernels that the last has built.
  set_tests_properties(mpi.${name} PROPERTIES RESOURCE_LOCK ranks)
endfunction()

foreach(ranks 1 2 5)
  add_mpi_test(on_${ranks} ${launch} ${ranks} $<TARGET_FILE:upsweep-mpi-test>)
endforeach()
add_mpi_test(example "${CMAKE_CURRENT_SOURCE_DIR}/inequality.sh" $<TARGET_FILE:inequality> ${launch})
