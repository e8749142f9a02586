execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS module.cpp)
target_link_libraries(_core PRIVATE foata_library)
# Hidden, the static CUDA runtime cannot be mixed up with that of PyTorch or CuPy.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

# The package as the tests import it.
set(package ${PROJECT_BINARY_DIR}/python/foata)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/foata foata/*.py)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/foata/${module} ${package}/${module} SYMBOLIC)
endforeach()

install(TARGETS _core RUNTIME_DEPENDENCY_SET python_libraries LIBRARY DESTINATION foata COMPONENT python EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET python_libraries PRE_EXCLUDE_REGEXES ${FOATA_SYSTEM_LIBRARIES}
        DESTINATION foata/lib COMPONENT python EXCLUDE_FROM_ALL)
