#include <list>

#include "foata/core/draws.hpp"
#include "tests/host/io/read/sample_file.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/chain_files.hpp"

namespace foata::test {
namespace {

std::string markov(std::string_view matrix, std::string_view options) {
  static std::list<SampleFile> files;
  files.emplace_back(matrix, fmt::format("case{}.csv", files.size()));
  return fmt::format("markov --matrix {} {}", files.back().path(), options);
}

// The first two states draw alike, with a split so near one sample's third fraction that only its
// trailing word can tell the side. Further states make the chain sparse.
std::string chain_with_a_tie(double offset, unsigned states,
                             std::string_view options = "--steps 3 --stats state") {
  const uint64_t seed = request_of("markov", 1).seed.value();
  double fraction = 1;
  for (uint64_t sample = 5; fraction > 0.5; ++sample) {
    fraction = static_cast<double>(fractions(stream_of(seed, sample), 0)[2]) * 0x1p-64;
  }
  const double split = fraction + offset;
  std::string text =
      fmt::format("from,to,p\n1,1,{0}\n1,2,{1}\n2,1,{0}\n2,2,{1}\n", split, 1 - split);
  for (unsigned state = 3; state <= states; ++state) text += fmt::format("{},1,1\n", state);
  return markov(text, options);
}

// A sparse walk on a line. Its first row is short, so it repeats its cells.
std::string ladder(unsigned states) {
  std::string text = "from,to,p\n1,1,1\n1,2,2\n";
  for (unsigned state = 2; state <= states; ++state) {
    text += fmt::format("{0},{1},3\n{0},{0},1\n", state, state - 1);
    if (state < states) text += fmt::format("{},{},3\n", state, state + 1);
  }
  return text;
}

// With 520 samples each has a lane, and with a few each has a thread.
const AddCases kChainCases{
    {"markov --example mixing --steps 1", 520},
    {"markov --example mixing --steps 23 --burn-in 5 --observe 4 --target C --stats all", 520},
    {"markov --example cyclic --steps 10 --observe 10 --start A --target A,C --stats all", 3},
    {"markov --example mixing --steps 4103 --burn-in 4097 --first-sample 4294967200", 520},
    {"markov --example mixing --steps 70001 --observe 3 --covariance", 2},
    {markov(sparse_edges(300), "--normalize --steps 30 --target 9,40 --observe 2 --stats all"),
     520},
    {markov(sparse_edges(300), "--normalize --steps 301 --target 9"), 5},
    {markov(sparse_edges(11), "--normalize --steps 30"), 520},
    {markov(sparse_edges(40), "--normalize --steps 30"), 520},
    {chain_with_a_tie(0x1p-48, 2), 520},
    {chain_with_a_tie(-0x1p-48, 2), 520},
    {chain_with_a_tie(0x1p-48, 300), 520},
    {chain_with_a_tie(0x1p-48, 300), 20},
    // A CPU guesses the segments of these. On the ladder they seldom meet the path.
    {chain_with_a_tie(0x1p-48, 2, "--steps 600"), 20},
    {chain_with_a_tie(-0x1p-48, 2, "--steps 600"), 20},
    {"markov --example cyclic --steps 9001 --burn-in 1001 --stats all --target C", 2},
    {markov(ladder(300), "--normalize --steps 9001 --start 150 --stats all --target 160"), 2},
    {markov(ladder(300), "--normalize --steps 40 --observe 2"), 520},
    {markov(sparse_edges(300), "--normalize --steps 5003 --target 9,40 --observe 3 --stats all"),
     2},
    {markov(sparse_edges(40), "--normalize --steps 1500 --burn-in 7"), 2, true},
    // These end once their passages are decided.
    {markov(kTwoFates, "--steps 1e12 --target d --stats hitting_time,return_time --observe 3"),
     520},
    {"markov --example mixing --steps 40 --target C --stats hitting_time --observe 20", 520},
    {markov(sparse_edges(300),
            "--normalize --steps 4500 --target 9 --stats hitting_time --observe 50"),
     520},
    {"markov --example mixing --steps 1e14 --stats return_time", 5},
    {"markov --example cyclic --steps 9", 520, true},
    {"markov --example mixing --steps 4200 --burn-in 4096", 3, true},

    {"list --rule move-to-front --weights 5,3,0,2 --steps 21 --burn-in 3 --observe 5", 520},
    {"list --rule transpose --weights 5,3,2,1,1 --start 3,5,1,2,4 --steps 21 --observe 5", 520},
    {"list --rule move-to-front --n 32 --zipf 0.5 --start reversed --steps 50", 520},
    {"list --rule transpose --n 17 --zipf 1 --start reversed --steps 50", 520},
    {"list --rule transpose --n 1 --zipf 1 --steps 3", 520},
    {"list --rule move-to-front --n 5 --zipf 1 --steps 300", 7},
    {"list --rule transpose --n 4 --zipf 1 --steps 300", 7},
    {"list --rule move-to-front --n 300 --zipf 0.7 --steps 4500 --observe 2", 3},
    {"list --rule transpose --n 33 --zipf 1 --steps 100 --start reversed", 70},
    {"list --rule transpose --n 97 --zipf 1 --steps 30 --start reversed --observe 3", 520},
    {"list --rule transpose --n 40 --zipf 1 --steps 4700 --burn-in 3", 2},
    {"list --rule move-to-front --n 9 --zipf 1 --steps 12 --burn-in 2", 520, true},
    {"list --rule move-to-front --n 40 --zipf 1 --steps 500 --final-order", 3, true},
    {"list --rule transpose --n 6 --zipf 1 --steps 20 --final-order", 70, true},
};

}  // namespace
}  // namespace foata::test
