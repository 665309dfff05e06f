find_file(UPSWEEP_DEMO_FILE NAMES CL/cl.h OpenCL/cl.h HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED
  DOC "The file that text_stats reads when it is given none")

add_executable(text_stats text_stats.cpp)
target_compile_definitions(text_stats PRIVATE "DEFAULT_FILE=\"${UPSWEEP_DEMO_FILE}\"")
target_link_libraries(text_stats PRIVATE upsweep::upsweep upsweep_warnings)

foreach(example conjugate_gradients ngrams run_length spmv)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE upsweep::upsweep upsweep_warnings)
endforeach()
