# The include paths and flags of every target.
add_library(foata_options INTERFACE)
target_include_directories(foata_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

# The standard is a plain flag because CMake 3.25 would pass its own setting on to CUDA, for which it
# does not know C++20. Contraction would round differently on each instruction set. GCC 12 sees
# overlaps in std::string that are not there.
set(cxx_flags -std=c++20 -ffp-contract=off -Wall -Wextra -Wconversion -Wshadow
              -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
set(cuda_flags -std=c++20 --fmad=false --expt-relaxed-constexpr -Xptxas=--warn-on-spills)
if(FOATA_WERROR)
  list(APPEND cxx_flags -Werror)
  list(APPEND cuda_flags -Werror=all-warnings)
endif()
target_compile_options(foata_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>"
                                               "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")

# The hot loops are in the sampler objects, which ask for -O3 themselves.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
