# The tests of tests/kernels, which need a GPU, run here against the simulated one as well.
find_package(Boost CONFIG REQUIRED COMPONENTS context)

get_target_property(kernel_sources foata_kernels SOURCES)
foreach(source IN LISTS kernel_sources)
  cmake_path(GET source STEM name)
  set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${wrapper} CONTENT "#include \"tests/simt/intrinsics.hpp\"\n#include \"${source}\"\n")
  list(APPEND wrappers ${wrapper})
endforeach()

add_library(simt_tests OBJECT devices_test.cpp faults_test.cpp runtime.cpp)
target_link_libraries(simt_tests PUBLIC foata_test_options Boost::context)
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE cccl_headers)
target_include_directories(simt_tests SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS} ${cccl_headers})

function(add_simt_test name)
  add_executable(${name} ${wrappers} scheduler.cpp planted_faults_test.cpp)
  target_link_libraries(${name} PRIVATE simt_tests foata_kernel_tests foata_test_support foata_launcher foata_host ${FOATA_ISA_TARGETS})
  target_compile_definitions(${name} PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
  # Thrust forms references from null pointers.
  target_compile_options(${name} PRIVATE -Og -g1 ${ARGN} -fno-sanitize=null -fno-sanitize-recover=all)
  target_link_options(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${FOATA_UNITY} UNITY_BUILD_BATCH_SIZE 6)
  # OpenMP's own barriers are invisible to ThreadSanitizer.
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  add_test(NAME ${name}_several_devices COMMAND ${name} --gtest_brief=1 --gtest_filter=Devices.*)
  set_tests_properties(${name} ${name}_several_devices PROPERTIES
                       ENVIRONMENT "OMP_NUM_THREADS=1;TSAN_OPTIONS=halt_on_error=1" COST 100)
  set_property(TEST ${name}_several_devices APPEND PROPERTY ENVIRONMENT SIMT_SEVERAL_DEVICES=1)
endfunction()

add_simt_test(simt_address -fsanitize=address,undefined)
add_simt_test(simt_thread -fsanitize=thread)
target_compile_definitions(simt_thread PRIVATE SIMT_THREAD)
set_property(SOURCE scheduler.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=thread)
set_property(SOURCE planted_faults_test.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
