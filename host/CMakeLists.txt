file(GLOB families CONFIGURE_DEPENDS models/*/CMakeLists.txt)
foreach(family IN LISTS families)
  include(${family})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/host/cli/")
if(FOATA_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "/no_cuda.cpp$")
endif()

# Everything but the GPU's side, which tests/simt replaces.
add_library(foata_host OBJECT ${sources})
target_link_libraries(
  foata_host
  PUBLIC foata_options fmt::fmt nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX Boost::headers
  PRIVATE muparser::muparser Eigen3::Eigen)
set_property(SOURCE io/result_json.cpp PROPERTY COMPILE_DEFINITIONS FOATA_VERSION="${PROJECT_VERSION}")

add_library(foata_library STATIC)
set_target_properties(foata_library PROPERTIES OUTPUT_NAME foata LINKER_LANGUAGE CXX)
target_link_libraries(foata_library PUBLIC foata_host ${FOATA_ISA_TARGETS})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(foata ${cli_sources})
target_link_libraries(foata PRIVATE foata_library CLI11::CLI11)
set_property(SOURCE cli/main.cpp PROPERTY COMPILE_OPTIONS -O1)
