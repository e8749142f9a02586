#include "host/theory/permutations/mallows_laws.hpp"

#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "host/theory/law_building.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/size_limit.hpp"
#include "host/theory/truncated_geometric.hpp"

namespace foata::mallows {
namespace {

// Reversing a permutation turns q into 1/q, so the recurrences only meet ratios of at most 1.
double falling_ratio(double q) { return q > 1 ? 1 / q : q; }

// joint[d][c] = P(d descents so far, and the last entry of the code is c).
using DescentsAndLastEntry = std::vector<std::vector<double>>;

// Appends an entry of the code, whose law starts at 0.
void append_entry(DescentsAndLastEntry& joint, const std::vector<double>& entry) {
  joint.emplace_back();
  // Downwards, so that row d - 1 is still the old one when row d reads it.
  for (std::size_t descents = joint.size(); descents-- > 0;) {
    std::vector<double>& row = joint[descents];
    std::partial_sum(row.rbegin(), row.rend(), row.rbegin());
    row.resize(entry.size());
    double smaller = 0;
    for (std::size_t c = 0; c < entry.size(); ++c) {
      const double reaching = row[c] + smaller;
      if (descents > 0 && c < joint[descents - 1].size()) smaller += joint[descents - 1][c];
      row[c] = reaching < kNegligible / entry[c] ? 0 : reaching * entry[c];
    }
  }
}

}  // namespace

DiscreteLaw records_law(std::uint64_t n, double q) {
  require_n_at_most(n, kLargestRecordsLawN, "law of records",
                    "the exact moments and, for q <= 1, the Gaussian limit law");
  const Wide rate = rate_of(q);
  return successes_law(n, [rate](Wide j) { return record_trial(j, rate); });
}

DiscreteLaw descents_law(std::uint64_t n, double q) {
  require_n_at_most(n, kLargestDescentsLawN, "law of descents", "the Gaussian limit law");
  DescentsAndLastEntry joint = {{1}};
  for (std::uint64_t j = 2; j <= n; ++j) {
    // c_j has the law of sigma(1) - 1 at length j.
    append_entry(joint, first_law(j, falling_ratio(q)).probabilities);
  }
  DiscreteLaw law;
  for (const std::vector<double>& row : joint) {
    law.probabilities.push_back(std::accumulate(row.begin(), row.end(), 0.0));
  }
  return normalised(q > 1 ? reflected(std::move(law), n - 1) : std::move(law));
}

DiscreteLaw inversions_law(std::uint64_t n, double q) {
  require_n_at_most(n, kLargestInversionsLawN, "law of inversions", "the Gaussian limit law");
  const Wide steepness = std::abs(rate_of(q));
  DiscreteLaw law{0, {1}};
  std::vector<double> windows;
  for (std::uint64_t j = 2; j <= n; ++j) {
    window_sums(law.probabilities, j, falling_ratio(q), windows);
    law.probabilities.swap(windows);
    const auto zero = static_cast<double>(1 / geometric_series(steepness, static_cast<Wide>(j)));
    for (double& probability : law.probabilities) probability *= zero;
    drop_negligible_tails(law);
  }
  return normalised(q > 1 ? reflected(std::move(law), n * (n - 1) / 2) : std::move(law));
}

DiscreteLaw first_law(std::uint64_t n, double q) {
  require_n_at_most(n, kLargestFirstLawN, "law of the first value", "the geometric limit law");
  return unimodal_law(1, n, [q](Wide) { return q; });
}

}  // namespace foata::mallows
