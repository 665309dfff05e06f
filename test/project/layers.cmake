# Fails if a folder of LIBRARY_DIR includes from a folder that comes after it in this list.
cmake_minimum_required(VERSION 3.21)

set(layers core types codegen functional iterator tuning runtime kernel skeleton piecewise
  stream random algorithm container mpi)

function(layer_of path result)
  string(REGEX MATCH "^[^/]+" folder "${path}")
  list(FIND layers "${folder}" index)
  set(${result} ${index} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers RELATIVE "${LIBRARY_DIR}" "${LIBRARY_DIR}/*")
# Headers at the top, such as upsweep.hpp, gather all the layers.
list(FILTER headers INCLUDE REGEX "/")
if(NOT headers)
  message(FATAL_ERROR "No headers under ${LIBRARY_DIR}")
endif()

foreach(header IN LISTS headers)
  layer_of("${header}" own_layer)
  if(own_layer EQUAL -1)
    message(SEND_ERROR "${header} is in no known layer")
  endif()

  cmake_path(GET header PARENT_PATH folder)
  file(STRINGS "${LIBRARY_DIR}/${header}" includes REGEX "^ *# *include")
  foreach(line IN LISTS includes)
    if(line MATCHES "[<\"]upsweep/([^>\"]+)")
      cmake_path(SET included NORMALIZE "${CMAKE_MATCH_1}")
    elseif(line MATCHES "include *\"([^\"]+)")
      cmake_path(SET included NORMALIZE "${folder}/${CMAKE_MATCH_1}")
    else()
      continue()
    endif()
    if(included STREQUAL "version.hpp")
      continue()
    endif()
    layer_of("${included}" included_layer)
    if(included_layer EQUAL -1 OR included_layer GREATER own_layer)
      message(SEND_ERROR "${header} includes ${included}, which is not in its layer or an earlier one")
    endif()
  endforeach()
endforeach()
