# Installs the headers and the package that find_package(upsweep) reads.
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
