find_package(GTest REQUIRED)
include(GoogleTest)

add_library(foata_test_options INTERFACE)
target_link_libraries(foata_test_options INTERFACE foata_host GTest::gmock GTest::gtest_main)
# Tests are many and their own code is rarely hot.
target_compile_options(foata_test_options INTERFACE -O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(foata_test_support OBJECT ${support_sources})
target_link_libraries(foata_test_support PUBLIC foata_test_options)

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*_test.cpp)
add_library(foata_kernel_tests OBJECT ${kernel_sources})
target_link_libraries(foata_kernel_tests PUBLIC foata_test_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS include/*_test.cpp host/*_test.cpp)
add_executable(foata_tests ${sources})
target_link_libraries(foata_tests PRIVATE foata_kernel_tests foata_test_support foata_library)
set_property(SOURCE include/core/real_draws_test.cpp PROPERTY COMPILE_OPTIONS -O1)
add_dependencies(foata_tests foata)
set_property(SOURCE host/ledger/stored_files_test.cpp PROPERTY COMPILE_DEFINITIONS
             FOATA_STORED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/stored")
foata_unite_folders(foata_test_support)
foata_unite_folders(foata_tests)
gtest_discover_tests(foata_tests DISCOVERY_MODE PRE_TEST)

foreach(target IN LISTS FOATA_ISA_TARGETS)
  string(REPLACE foata_ "" isa ${target})
  if(NOT isa STREQUAL portable)
    add_test(NAME objects_keep_to_${isa} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no-shared-symbols ${isa} $<TARGET_OBJECTS:${target}> COMMAND_EXPAND_LISTS)
  endif()
endforeach()

if(FOATA_HAS_CUDA)
  set_property(SOURCE include/core/curand_test.cpp PROPERTY COMPILE_OPTIONS "-isystem$<JOIN:${CUDAToolkit_INCLUDE_DIRS},;-isystem>")
  add_subdirectory(simt)
else()
  add_test(NAME simt_needs_the_cuda_toolkit COMMAND false)
  set_tests_properties(simt_needs_the_cuda_toolkit PROPERTIES SKIP_RETURN_CODE 1)
endif()

foreach(name commands control docs installed samples)
  if(FOATA_PYTHON)
    add_test(NAME python_${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider
                                         ${CMAKE_CURRENT_SOURCE_DIR}/python/${name}_test.py)
    set_tests_properties(python_${name} PROPERTIES COST 100
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FOATA_BUILD=${PROJECT_BINARY_DIR};OMP_WAIT_POLICY=passive")
  else()
    add_test(NAME python_${name} COMMAND false)
    set_tests_properties(python_${name} PROPERTIES SKIP_RETURN_CODE 1)
  endif()
endforeach()
