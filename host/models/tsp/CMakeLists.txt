foata_add_model(
  tsp
  HEADERS foata/models/tsp/ascent.hpp foata/models/tsp/optimum.hpp foata/models/tsp/tiny_search.hpp
          host/cpu/hypotenuse.hpp host/cpu/rearrange.hpp
  SAMPLERS tsp::Task<tsp::TourSearch> tsp::TinySearch tsp::Task<tsp::SpanningTree> tsp::Task<tsp::Ascent>
           tsp::Task<tsp::Optimum>)

# Only LEMON's headers are used. They call members of std::allocator that C++20 removed.
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)
set_source_files_properties(
  ${CMAKE_CURRENT_LIST_DIR}/graphs.cpp
  PROPERTIES COMPILE_OPTIONS "-std=c++17;-idirafter${LEMON_INCLUDE_DIR}" COMPILE_DEFINITIONS LEMON_ONLY_TEMPLATES)
