// Times the two searches for the minimum and the maximum on record-biased inputs, beside the
// mispredictions that theory gives for simple predictors.
#include <fmt/format.h>

#include <algorithm>

#include "host/driver/exact.hpp"
#include "host/driver/sample.hpp"
#include "host/io/table.hpp"

namespace {

using namespace foata;
using Input = std::span<const uint32_t>;

struct Extremes {
  uint32_t lowest;
  uint32_t highest;

  // The empty asm keeps each test a branch, where the compiler would make it a conditional move.
  void update(uint32_t smaller, uint32_t larger) {
    if (smaller < lowest) {
      lowest = smaller;
      asm volatile("");
    }
    if (larger > highest) {
      highest = larger;
      asm volatile("");
    }
  }
};

Extremes naive(Input input) {
  Extremes extremes{input[0], input[0]};
  for (const uint32_t value : input.subspan(1)) extremes.update(value, value);
  return extremes;
}

// The length is even.
Extremes by_pairs(Input input) {
  Extremes extremes{std::min(input[0], input[1]), std::max(input[0], input[1])};
  for (std::size_t i = 2; i < input.size(); i += 2) {
    if (input[i] < input[i + 1]) {
      extremes.update(input[i], input[i + 1]);
    } else {
      asm volatile("");
      extremes.update(input[i + 1], input[i]);
    }
  }
  return extremes;
}

double nanoseconds_per_element(Extremes (*search)(Input), const Objects& inputs) {
  double best = 1e9;
  for (int round = 0; round < 5; ++round) {
    const Stopwatch clock;
    for (uint64_t s = 0; s < inputs.sampling.samples; ++s) {
      const auto [lowest, highest] = search(inputs[s]);
      if (lowest != 1 || highest != inputs.words_each) throw std::logic_error("a search is wrong");
    }
    best = std::min(best, clock.seconds());
  }
  return best * 1e9 / static_cast<double>(inputs.words.size());
}

}  // namespace

int main() try {
  constexpr int kN = 10'000;
  Table table(">");
  table.add({"lambda", "naive, ns", "pairs, ns", "naive misses, 1 bit", "pairs, 1 bit",
             "naive, 2 bits", "pairs, 2 bits"});
  for (const std::string lambda : {"0.0001", "0.03", "0.1", "0.2", "0.3", "0.5", "1", "3", "10"}) {
    Request request{.model = "record-biased",
                    .parameters = {{"n", std::to_string(kN)}, {"theta", lambda + "*n"}},
                    .samples = 400,
                    .seed = 1};
    const Objects inputs = sample_objects(request);
    std::vector row{lambda, fmt::format("{:.2f}", nanoseconds_per_element(naive, inputs)),
                    fmt::format("{:.2f}", nanoseconds_per_element(by_pairs, inputs))};
    request.statistics = {"minmax_naive_misses", "minmax_pairs_misses"};
    for (const char* bits : {"1", "2"}) {
      request.parameters["predictor-bits"] = bits;
      for (const StatisticResult& misses : exact(request).statistics)
        row.push_back(fmt::format("{:.3f}", misses.exact.value().mean / kN));
    }
    table.add(row);
  }
  fmt::print("For each element, at n = {} and theta = lambda n:\n{}", kN, table.text());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
