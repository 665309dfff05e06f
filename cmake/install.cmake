# Installs the headers and the files that find_package and pkg-config read, and sets up CPack.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/upsweep")

write_basic_package_version_file(upsweep-config-version.cmake
  COMPATIBILITY SameMinorVersion
  ARCH_INDEPENDENT)

install(DIRECTORY include/upsweep TYPE INCLUDE)
install(TARGETS upsweep EXPORT upsweep-targets)
install(EXPORT upsweep-targets NAMESPACE upsweep:: DESTINATION "${package_dir}")
install(FILES cmake/upsweep-config.cmake "${PROJECT_BINARY_DIR}/upsweep-config-version.cmake"
  DESTINATION "${package_dir}")

# The path is relative, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_headers "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
  "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
# Not every OpenCL loader has a .pc file to require.
if(APPLE)
  set(pc_libraries "-framework OpenCL")
else()
  list(TRANSFORM CMAKE_DL_LIBS PREPEND " -l" OUTPUT_VARIABLE pc_loader)
  set(pc_libraries "-lOpenCL -pthread${pc_loader}")
endif()
configure_file(cmake/upsweep.pc.in upsweep.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/upsweep.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  # Without the tools, an archive suits every system.
  if(NOT UPSWEEP_BUILD_TOOLS)
    set(CPACK_PACKAGE_FILE_NAME "upsweep-${PROJECT_VERSION}")
  endif()
  set(CPACK_SOURCE_GENERATOR TGZ)
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build/|\\.git(/|$)|\\.cache/)")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
