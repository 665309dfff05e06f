# The mistakes of doc/mistakes.md and more_mistakes.md, each of which must give a short message
# that says what to do.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(add_misuse_test name script compiler)
  add_test(NAME misuse.${name} COMMAND_EXPAND_LISTS
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${compiler}"
      "-I$<JOIN:$<TARGET_PROPERTY:upsweep-test,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>" ${ARGN})
  set_tests_properties(misuse.${name} PROPERTIES LABELS misuse)
  if(NOT compiler)
    set_tests_properties(misuse.${name} PROPERTIES DISABLED TRUE)
  endif()
endfunction()

find_program(UPSWEEP_GCC g++)
find_program(UPSWEEP_CLANG clang++)
add_misuse_test(gcc compile_errors.py "${UPSWEEP_GCC}")
add_misuse_test(clang compile_errors.py "${UPSWEEP_CLANG}")
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_misuse_test(run_time run_errors.py "${CMAKE_CXX_COMPILER}" -pthread "${OpenCL_LIBRARY}")
endif()
