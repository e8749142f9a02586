#include <fmt/format.h>
#include <fmt/ranges.h>

#include "foata/core/error.hpp"
#include "host/models/partitions/block_output.hpp"
#include "host/models/partitions/block_parameters.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/up_down_experiment.hpp"
#include "host/theory/partitions/exit_limits.hpp"
#include "host/theory/partitions/three_masses_theory.hpp"

namespace foata {
namespace {

// A subtree of m leaves has 2m - 1 edges, and the side with the root has 2m + 1.
WeightedBlocks three_masses_start(const Parameters& parameters) {
  WeightedBlocks start{block_sizes(parameters, 3, 3),
                       {-0.5, -0.5, parameters.text("tree") == "rooted" ? 0.5 : -0.5}};
  for (uint32_t block = 0; block < 3; ++block) {
    if (start.sizes[block] > 0 || start.weights[block] > 0) continue;
    throw BadInput(fmt::format(
        "block {} of --blocks must have a leaf; only the third, of a rooted tree, may have none",
        block + 1));
  }
  return start;
}

class ThreeMasses final : public UpDownExperiment {
 public:
  explicit ThreeMasses(const Parameters& parameters)
      : UpDownExperiment(parameters, three_masses_start(parameters), false,
                         {"exit_time", "Probability that the branch point is gone"}),
        theory_(start(), schedule().steps) {}

  const ProcessTheory& theory() const override { return theory_; }

  void complete(Result& result) const override {
    UpDownExperiment::complete(result);
    add_block_law(theory_, "exit_block", "Probability that each block is the one to empty", 3,
                  result);
    const std::vector<double> shares = start().shares();
    result.notes.push_back(
        fmt::format("As n grows, the law of exit_block tends to ({:.6g}), and the mean of "
                    "exit_time to {:.6g} n^2.",
                    fmt::join(exit_law(shares, start().weights), ", "),
                    mean_exit_time(shares, start().weights).value()));
  }

 private:
  ThreeMassesTheory theory_;
};

}  // namespace

Model three_masses_model() {
  std::vector<ParameterInfo> parameters = block_parameters(3, true);
  parameters.push_back({.name = "tree",
                        .help = "In a rooted tree the third block holds the root, and may refill",
                        .kind = ParameterInfo::Choice{{"unrooted", "rooted"}},
                        .fallback = "unrooted"});
  return {
      .name = "three-masses",
      .summary = "The leaves around a branch point under the Aldous chain, until it is gone",
      .example = "--blocks 20,30,50",
      .parameters = up_down_parameters(std::move(parameters),
                                       "The most steps (default: until the branch point is gone)"),
      .statistics = {{"exit_time", "The steps until a subtree empties, that one included", true},
                     {"exit_block", "The number of that subtree", true},
                     {"heterozygosity", "The share of the n^2 pairs that span two blocks"},
                     {"first_share", "The share of the first block"},
                     {"largest_share", "The share of the largest block"}},
      .prepare = prepare<ThreeMasses>};
}

}  // namespace foata
