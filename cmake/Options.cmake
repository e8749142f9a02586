# The include paths and flags of every target. Only the warnings stay behind on installing.
add_library(foata_options INTERFACE)
add_library(foata::options ALIAS foata_options)
target_include_directories(
  foata_options INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>"
                          "$<INSTALL_INTERFACE:include;include/foata/engine>")

# The standard is a plain flag because CMake 3.25 would pass its own setting on to CUDA, for which it
# does not know C++20. Contraction would round differently on each instruction set.
target_compile_options(
  foata_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-std=c++20;-ffp-contract=off;-fno-semantic-interposition>"
                          "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--fmad=false;--expt-relaxed-constexpr>")

# GCC 12 sees overlaps in std::string that are not there.
set(cxx_warnings -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                 $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
set(cuda_warnings -Xptxas=--warn-on-spills)
if(FOATA_WERROR)
  list(APPEND cxx_warnings -Werror)
  list(APPEND cuda_warnings -Werror=all-warnings)
endif()
target_compile_options(foata_options INTERFACE "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:${cxx_warnings}>>"
                                               "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:${cuda_warnings}>>")

# What a folder that carries its own libraries still takes from the system.
set(FOATA_SYSTEM_LIBRARIES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

# The library also goes into the Python module.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The hot loops are in the sampler objects, which ask for -O3 themselves.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
