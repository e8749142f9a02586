#include "host/reference/permutations/algorithms.hpp"

#include <algorithm>

namespace foata::reference {
namespace {

using std::uint64_t;

class Branch {
 public:
  Branch(SearchCost& cost, std::uint32_t bits) : cost_(cost), states_(1 << bits) {}

  bool operator()(bool outcome) {
    ++cost_.comparisons;
    cost_.misses += outcome != (counter_ >= states_ / 2);
    counter_ = std::clamp(counter_ + (outcome ? 1 : -1), 0, states_ - 1);
    return outcome;
  }

 private:
  SearchCost& cost_;
  int states_;
  int counter_ = 0;
};

struct Extremes {
  Branch is_below;
  Branch is_above;
  std::uint32_t lowest;
  std::uint32_t highest;

  void update(std::uint32_t smaller, std::uint32_t larger) {
    if (is_below(smaller < lowest)) lowest = smaller;
    if (is_above(larger > highest)) highest = larger;
  }
};

// Where each run starts, and then n.
std::vector<uint64_t> run_boundaries(PermutationView sigma) {
  std::vector<uint64_t> boundaries{0};
  for (auto start = sigma.begin(); start != sigma.end();) {
    start = std::max(std::is_sorted_until(start, sigma.end()),
                     std::is_sorted_until(start, sigma.end(), std::greater()));
    boundaries.push_back(static_cast<uint64_t>(start - sigma.begin()));
  }
  return boundaries;
}

// The merge tree splits the runs where their midpoints pass the middle of a dyadic interval: here
// number `index` of the 2^depth.
uint64_t power_cost(std::span<const uint64_t> boundaries, uint64_t n, int depth, uint64_t index) {
  if (boundaries.size() <= 2) return 0;
  std::size_t split = 0;
  while (split + 1 < boundaries.size() &&
         (boundaries[split] + boundaries[split + 1]) << depth < (2 * index + 1) * n)
    ++split;
  const bool merges = split > 0 && split + 1 < boundaries.size();
  return (merges ? boundaries.back() - boundaries.front() : 0) +
         power_cost(boundaries.first(split + 1), n, depth + 1, 2 * index) +
         power_cost(boundaries.subspan(split), n, depth + 1, 2 * index + 1);
}

}  // namespace

SearchCost naive_min_max(PermutationView sigma, std::uint32_t predictor_bits) {
  SearchCost cost;
  Extremes extremes{{cost, predictor_bits}, {cost, predictor_bits}, sigma[0], sigma[0]};
  for (const std::uint32_t value : sigma.subspan(1)) extremes.update(value, value);
  return cost;
}

SearchCost min_max_by_pairs(PermutationView sigma, std::uint32_t predictor_bits) {
  SearchCost cost;
  if (sigma.size() == 1) return cost;
  Branch is_ordered(cost, predictor_bits);
  const auto sorted_pair = [&](std::size_t i) {
    return is_ordered(sigma[i] < sigma[i + 1]) ? std::pair(sigma[i], sigma[i + 1])
                                               : std::pair(sigma[i + 1], sigma[i]);
  };
  const auto [lowest, highest] = sorted_pair(0);
  Extremes extremes{{cost, predictor_bits}, {cost, predictor_bits}, lowest, highest};
  for (std::size_t i = 2; i + 1 < sigma.size(); i += 2) {
    const auto [smaller, larger] = sorted_pair(i);
    extremes.update(smaller, larger);
  }
  if (sigma.size() % 2 == 1) extremes.update(sigma.back(), sigma.back());
  return cost;
}

uint64_t timsort_merge_cost(PermutationView sigma) {
  const std::vector<uint64_t> boundaries = run_boundaries(sigma);
  std::vector<uint64_t> r;  // the top of the stack is r[0]
  uint64_t cost = 0;
  const auto merge = [&](std::size_t at) {
    cost += r[at] += r[at + 1];
    r.erase(r.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  };
  for (std::size_t run = 1; run < boundaries.size(); ++run) {
    r.insert(r.begin(), boundaries[run] - boundaries[run - 1]);
    for (;;) {
      if (r.size() >= 3 && r[0] > r[2]) {
        merge(1);
      } else if ((r.size() >= 2 && r[0] >= r[1]) || (r.size() >= 3 && r[0] + r[1] >= r[2]) ||
                 (r.size() >= 4 && r[1] + r[2] >= r[3])) {
        merge(0);
      } else {
        break;
      }
    }
  }
  while (r.size() > 1) merge(0);
  return cost;
}

uint64_t powersort_merge_cost(PermutationView sigma) {
  return power_cost(run_boundaries(sigma), sigma.size(), 0, 0);
}

}  // namespace foata::reference
