#include <list>

#include "tests/host/io/read/sample_file.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/tsp_files.hpp"

namespace foata::test {
namespace {

std::string tsp(std::string_view instance, std::string_view options) {
  static std::list<SampleFile> files;
  files.emplace_back(instance, fmt::format("case{}.tsp", files.size()));
  return fmt::format("tsp --instance {} {}", files.back().path(), options);
}

const AddCases kTspCases{
    {"tsp --n 3 --algorithm or-opt --stats all", 2},
    {"tsp --n 7 --weights random --algorithm or-opt --stats all --covariance", 5},
    {"tsp --n 31 --weights random --stats length,moves,start_length", 2},
    // A sample to each lane.
    {"tsp --n 14 --stats length,moves,start_length,mst", 5},
    {"tsp --n 6 --weights random --moves 2", 50, true},
    {"tsp --n 32 --weights random --moves 9", 2, true},
    {"tsp --n 15 --algorithm or-opt --start nearest-neighbour --coordinates", 3, true},
    // Several launches to a sample.
    {"tsp --n 65 --weights random --stats length,moves", 1},
    {"tsp --n 11 --algorithm exact", 1, true},
    // With a pass on the host.
    {"tsp --n 20 --algorithm christofides --stats length,mst,matching_bound --covariance", 5},
    {"tsp --n 12 --weights random --algorithm christofides", 5, true},
    // Ties, and constants beside random starts.
    {tsp(crowded_cities(18, 4), "--algorithm or-opt"), 3, true},
    {tsp(kSpur, "--stats all"), 4},
    {tsp(crowded_cities(64, 4), "--algorithm or-opt --start nearest-neighbour"), 1, true},
    // Rows computed from points.
    {"tsp --n 128 --moves 2", 1, true},
    {tsp(crowded_cities(1025, 90, "ATT"), "--algorithm nearest-neighbour"), 1},
};

}  // namespace
}  // namespace foata::test
