file(GLOB families CONFIGURE_DEPENDS models/*/CMakeLists.txt)
foreach(family IN LISTS families)
  include(${family})
endforeach()

foreach(target IN LISTS FOATA_ISA_TARGETS)
  target_sources(${target} PRIVATE cpu/by_isa/matrix_product.cpp cpu/by_isa/power_sums.cpp)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/host/(cli|cpu/by_isa|mpi|python)/")
if(FOATA_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "/no_cuda.cpp$")
endif()

# What a program that links the installed library needs too.
add_library(foata_dependencies INTERFACE)
target_link_libraries(foata_dependencies INTERFACE foata_options fmt::fmt nlohmann_json::nlohmann_json
                                                   OpenMP::OpenMP_CXX $<LINK_ONLY:muparser::muparser>)

# Everything but the GPU's side, which tests/simt replaces.
add_library(foata_host OBJECT ${sources})
target_link_libraries(foata_host PUBLIC foata_dependencies Boost::headers PRIVATE muparser::muparser Eigen3::Eigen)
set_property(SOURCE io/result_json.cpp PROPERTY COMPILE_DEFINITIONS FOATA_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(foata_library STATIC ${cli_sources})
set_target_properties(foata_library PROPERTIES OUTPUT_NAME foata EXPORT_NAME foata)
target_link_libraries(foata_library PUBLIC foata_dependencies $<BUILD_INTERFACE:foata_host>
                      PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> "$<BUILD_INTERFACE:${FOATA_ISA_TARGETS}>")

# With this, a user's program is the whole command line.
add_library(foata_main STATIC cli/main.cpp)
target_link_libraries(foata_main PUBLIC foata_library)

add_executable(foata cli/main.cpp)
target_link_libraries(foata PRIVATE foata_library)
set_property(SOURCE cli/program.cpp PROPERTY COMPILE_OPTIONS -O1)

foata_unite_folders(foata_host)
foata_unite_folders(foata_library)
