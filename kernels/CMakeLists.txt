target_sources(foata_kernels PRIVATE device_wide.cu estimator_kernels.cu)

# Plain C++ over the CUDA runtime's interface, so tests/simt links these very objects.
add_library(foata_launcher OBJECT batch_memory.cpp cuda_backend.cpp estimator_launches.cpp runtime.cpp)
target_link_libraries(foata_launcher PRIVATE foata_options fmt::fmt)
target_include_directories(foata_launcher SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})

target_link_libraries(foata_library PRIVATE $<BUILD_INTERFACE:foata_kernels> $<BUILD_INTERFACE:foata_launcher> CUDA::cudart_static)
