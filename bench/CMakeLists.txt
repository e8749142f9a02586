find_package(benchmark REQUIRED)

# Rivals get every advantage of the machine they are timed on.
add_executable(foata_textbook rivals/textbook.cpp)
target_link_libraries(foata_textbook PRIVATE foata_options benchmark::benchmark)
target_compile_options(foata_textbook PRIVATE -O3 -march=native -ffp-contract=fast)

add_executable(foata_min_max min_max.cpp)
target_link_libraries(foata_min_max PRIVATE foata_library)

add_custom_target(benchmarks DEPENDS foata_textbook foata_min_max)

if(FOATA_HAS_CUDA)
  add_executable(foata_gpu_rivals rivals/gpu_kernels.cu)
  target_link_libraries(foata_gpu_rivals PRIVATE foata_options)
endif()
