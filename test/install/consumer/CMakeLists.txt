# An outside project. routes.sh gives it a program's sources, and route.cmake from the manual.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
enable_testing()

add_executable(app ${SOURCES})
include(route.cmake)

get_target_property(is_installed upsweep::upsweep IMPORTED)
if(NOT is_installed)
  get_target_property(folder upsweep::upsweep SOURCE_DIR)
  foreach(property BUILDSYSTEM_TARGETS SUBDIRECTORIES TESTS)
    get_directory_property(found DIRECTORY "${folder}" ${property})
    list(APPEND added ${found})
  endforeach()
  if(NOT added STREQUAL "upsweep")
    message(FATAL_ERROR "As a dependency, upsweep must add one target only, and not: ${added}")
  endif()
endif()

# The same code twice: linked to the program, and as a plug-in.
if(WITH_LIBRARIES)
  add_library(code OBJECT library.cpp)
  target_link_libraries(code PUBLIC upsweep::upsweep)
  set_target_properties(code app PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  add_library(linked SHARED)
  add_library(plugin MODULE)
  target_link_libraries(linked PRIVATE code)
  target_link_libraries(plugin PRIVATE code)
  # As Python's modules often are: nothing but the entry point is left for the loader to merge.
  file(WRITE "${PROJECT_BINARY_DIR}/exports" "{ global: get_library; start_work; _ZT[IS]*; local: *; };")
  target_link_options(plugin PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports")
  add_executable(plugin_host plugin_host.cpp)
  target_link_libraries(plugin_host PRIVATE ${CMAKE_DL_LIBS})
  target_link_libraries(app PRIVATE linked)
  target_compile_definitions(app PRIVATE "PLUGIN=\"$<TARGET_FILE:plugin>\"")
endif()
