# Compiles samplers once for each instruction set and once for the GPU.
#
# Highway's foreach_target cannot do this: it includes a source several times, and include-once model
# headers then silently keep the first target's code.

function(foata_add_isa name)
  add_library(foata_${name} OBJECT)
  target_link_libraries(foata_${name} PRIVATE foata_options)
  target_compile_definitions(foata_${name} PRIVATE FOATA_ISA=${name})
  target_compile_options(foata_${name} PRIVATE -O3 ${ARGN})
  if(ARGN)
    target_include_directories(foata_${name} SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(foata_${name} PRIVATE FOATA_HAS_SIMD HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
    # Otherwise GCC keeps a struct of several vectors in memory, and undoes their interleaving.
    target_compile_options(foata_${name} PRIVATE 
      "$<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192;-fno-tree-ter>")
  endif()
  set(FOATA_ISA_TARGETS ${FOATA_ISA_TARGETS} foata_${name} PARENT_SCOPE)
endfunction()

foata_add_isa(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  foata_add_isa(avx2 -march=x86-64-v3)
  foata_add_isa(avx512 -march=x86-64-v4)
endif()

if(FOATA_HAS_CUDA)
  add_library(foata_kernels OBJECT)
  target_link_libraries(foata_kernels PRIVATE foata_options)
endif()

# foata_add_model(<name> HEADERS <header>... SAMPLERS <type>...)
function(foata_add_model name)
  cmake_parse_arguments(PARSE_ARGV 1 model "" "" "HEADERS;SAMPLERS")
  foreach(header IN LISTS model_HEADERS)
    string(APPEND includes "#include \"${header}\"\n")
  endforeach()
  foreach(sampler IN LISTS model_SAMPLERS)
    string(APPEND on_cpu "template bool run_chunk<${sampler}, Isa::FOATA_ISA>(const void*, uint64_t, const Chunk&);\n")
    string(APPEND on_gpu "template DeviceKernel device_kernel<${sampler}>();\n")
  endforeach()

  set(stem ${PROJECT_BINARY_DIR}/samplers/${name})
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "#include \"host/cpu/run_chunk.hpp\"\n${includes}namespace foata {\n${on_cpu}}\n")
  file(CONFIGURE OUTPUT ${stem}.cu CONTENT "#include \"kernels/sampler_kernels.cuh\"\n${includes}namespace foata {\n${on_gpu}}\n")
  foreach(target IN LISTS FOATA_ISA_TARGETS)
    target_sources(${target} PRIVATE ${stem}.cpp)
  endforeach()
  if(FOATA_HAS_CUDA)
    target_sources(foata_kernels PRIVATE ${stem}.cu)
  endif()
endfunction()
