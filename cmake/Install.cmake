include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME foata)

install(TARGETS foata RUNTIME_DEPENDENCY_SET program_libraries RUNTIME)
file(CONFIGURE OUTPUT completion/foata CONTENT "eval \"$(foata completion)\"\n")
install(FILES ${PROJECT_BINARY_DIR}/completion/foata DESTINATION share/bash-completion/completions)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/foata)
install(DIRECTORY docs examples DESTINATION share/doc/foata)

foreach(name options dependencies main)
  set_target_properties(foata_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
install(TARGETS foata_library foata_main foata_options foata_dependencies EXPORT foata-targets ARCHIVE DESTINATION lib)
install(DIRECTORY include/foata DESTINATION include)
install(DIRECTORY host kernels DESTINATION include/foata/engine FILES_MATCHING PATTERN *.hpp PATTERN *.cuh PATTERN python EXCLUDE)
install(EXPORT foata-targets NAMESPACE foata:: DESTINATION lib/cmake/foata)
configure_file(cmake/foata-config.cmake.in package/foata-config.cmake @ONLY)
write_basic_package_version_file(package/foata-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/Models.cmake ${PROJECT_BINARY_DIR}/package/foata-config.cmake
              ${PROJECT_BINARY_DIR}/package/foata-config-version.cmake DESTINATION lib/cmake/foata)

# The archive carries the shared libraries that the .deb depends on.
install(RUNTIME_DEPENDENCY_SET program_libraries PRE_EXCLUDE_REGEXES ${FOATA_SYSTEM_LIBRARIES}
        DESTINATION lib/foata COMPONENT libraries EXCLUDE_FROM_ALL)

# The component gpu-check is a folder that runs on a machine with a GPU and nothing else: no
# packages, no network, no compiler.
if(FOATA_TESTS AND FOATA_HAS_CUDA)
  install(TARGETS foata foata_tests foata_gpu_rivals RUNTIME_DEPENDENCY_SET libraries
          RUNTIME COMPONENT gpu-check EXCLUDE_FROM_ALL)
  install(RUNTIME_DEPENDENCY_SET libraries
          PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
          DESTINATION lib/foata COMPONENT gpu-check EXCLUDE_FROM_ALL)
  install(PROGRAMS bench/gpu-check bench/rivals/gpu_arrays.py TYPE BIN COMPONENT gpu-check EXCLUDE_FROM_ALL)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The foata project")
set(CPACK_PACKAGE_DESCRIPTION "It samples permutations, chains and partitions by the billion, and sets each\nestimate beside its exact value.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gnuplot-nox)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libfmt-dev, libhwy-dev, libmuparser-dev, nlohmann-json3-dev")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/Archive.cmake)
include(CPack)
