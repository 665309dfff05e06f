# Fails if the C++ in LIBRARY_DIR has what only some systems or compilers take, outside the two
# headers that are there for it.
cmake_minimum_required(VERSION 3.21)

set(longest_msvc_literal 16380)

# Takes the raw strings, which are OpenCL C, out of the variable `code`.
function(drop_raw_strings header)
  set(kept "")
  while(code MATCHES "R\"([A-Za-z_]*)\\(")
    set(ending ")${CMAKE_MATCH_1}\"")
    string(FIND "${code}" "${CMAKE_MATCH_0}" start)
    string(SUBSTRING "${code}" 0 ${start} before)
    string(SUBSTRING "${code}" ${start} -1 code)
    string(FIND "${code}" "${ending}" length)
    if(length GREATER longest_msvc_literal)
      message(SEND_ERROR "${header} has a string of ${length} bytes, too long for MSVC")
    endif()
    string(LENGTH "${ending}" ending_length)
    math(EXPR length "${length} + ${ending_length}")
    string(SUBSTRING "${code}" ${length} -1 code)
    string(APPEND kept "${before}")
  endwhile()
  set(code "${kept}${code}" PARENT_SCOPE)
endfunction()

function(forbid pattern advice)
  if(code MATCHES "${pattern}")
    message(SEND_ERROR "${header} has `${CMAKE_MATCH_0}`: ${advice}")
  endif()
endfunction()

file(GLOB_RECURSE headers RELATIVE "${LIBRARY_DIR}" "${LIBRARY_DIR}/*")
if(NOT headers)
  message(FATAL_ERROR "No headers under ${LIBRARY_DIR}")
endif()
list(REMOVE_ITEM headers core/os.hpp core/compiler.hpp)

foreach(header IN LISTS headers)
  file(READ "${LIBRARY_DIR}/${header}" code)
  drop_raw_strings(${header})
  string(REGEX REPLACE "'\\\\?.'|\"([^\"\\\n]|\\\\.)*\"|//[^\n]*" "" code "${code}")
  string(REGEX REPLACE "<(CL/[a-z_]+|mpi)\\.h>|__(VA_ARGS|LINE|FILE)__|__has_include" ""
    code "${code}")

  forbid("<[a-z_/]+\\.h>|_WIN(32|64)" "what depends on the system belongs in core/os.hpp")
  forbid("[^A-Za-z0-9_]__[A-Za-z_0-9]+|_MSC_VER|gnu::|pragma +(GCC|clang)"
    "what depends on the system or the compiler belongs in core/os.hpp or core/compiler.hpp")
  forbid("jthread|stop_token" "Apple's libc++ lacks it")
endforeach()
