# The ways to get the library into a program, and the compilers and neighbours that it must suit.

function(add_install_test name)
  add_test(NAME install.${name} COMMAND ${ARGN})
  cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
  set_tests_properties(install.${name} PROPERTIES LABELS install SKIP_RETURN_CODE 77
    ENVIRONMENT "UPSWEEP_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache;CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_append:${cmake_folder}")
endfunction()

foreach(case find_package archive fetch_content add_subdirectory pkg_config compiler_line
    opencl_versions refusals mingw)
  add_install_test(${case} "${CMAKE_CURRENT_SOURCE_DIR}/routes.sh" ${case})
endforeach()

add_install_test(portable_text "${CMAKE_COMMAND}"
  "-DLIBRARY_DIR=${PROJECT_SOURCE_DIR}/include/upsweep"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/portable_text.cmake")

# Never built here: it gives these sources a compile command, for clang-tidy.
add_library(install_sources OBJECT EXCLUDE_FROM_ALL)
add_as_one(install_sources programs/library.cpp programs/library_user.cpp)
target_include_directories(install_sources PRIVATE programs)
target_link_libraries(install_sources PRIVATE upsweep::upsweep upsweep_warnings)
