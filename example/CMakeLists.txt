find_file(UPSWEEP_DEMO_FILE NAMES CL/cl.h OpenCL/cl.h HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED
  DOC "The file that text_stats reads when it is given none")

add_executable(text_stats text_stats.cpp)
target_compile_definitions(text_stats PRIVATE "DEFAULT_FILE=\"${UPSWEEP_DEMO_FILE}\"")
target_link_libraries(text_stats PRIVATE upsweep::upsweep upsweep_warnings)

foreach(example conjugate_gradients ngrams run_length spmv)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE upsweep::upsweep upsweep_warnings)
endforeach()

# The library itself does not need the Khronos C++ bindings, which some systems package apart.
find_file(UPSWEEP_KHRONOS_HEADER CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
if(UPSWEEP_KHRONOS_HEADER)
  add_executable(ndarray ndarray/main.cpp ndarray/ndarray.cpp)
  target_link_libraries(ndarray PRIVATE upsweep::upsweep upsweep_warnings)
endif()

if(MPI_FOUND)
  add_executable(inequality inequality.cpp)
  target_link_libraries(inequality PRIVATE upsweep::upsweep upsweep_warnings MPI::MPI_CXX)
endif()
