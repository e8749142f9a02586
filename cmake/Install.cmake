install(TARGETS foata RUNTIME)

# The component gpu-check is a folder that runs on a machine with a GPU and nothing else: no
# packages, no network, no compiler.
if(FOATA_TESTS AND FOATA_HAS_CUDA)
  install(TARGETS foata foata_tests foata_gpu_rivals RUNTIME_DEPENDENCY_SET libraries
          RUNTIME COMPONENT gpu-check EXCLUDE_FROM_ALL)
  install(RUNTIME_DEPENDENCY_SET libraries
          PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
          DESTINATION lib COMPONENT gpu-check EXCLUDE_FROM_ALL)
  install(PROGRAMS bench/gpu-check bench/rivals/gpu_arrays.py TYPE BIN COMPONENT gpu-check EXCLUDE_FROM_ALL)
endif()
