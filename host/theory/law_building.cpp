#include "host/theory/law_building.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace foata {
namespace {

// Both laws are unimodal, so the products that matter form one stretch of each row.
DiscreteLaw convolved(const DiscreteLaw& left, const DiscreteLaw& right) {
  const std::vector<double>& row = right.probabilities;
  DiscreteLaw sum{left.first + right.first,
                  std::vector<double>(left.probabilities.size() + row.size() - 1)};
  const auto mode = std::ranges::max_element(row);
  for (std::size_t i = 0; i < left.probabilities.size(); ++i) {
    const double factor = left.probabilities[i];
    const double least = kNegligible / factor;
    const auto begin = std::lower_bound(row.begin(), mode, least);
    const auto end = std::upper_bound(mode, row.end(), least, std::greater<>());
    double* const target = sum.probabilities.data() + i + (begin - row.begin());
    std::transform(begin, end, target, target,
                   [factor](double term, double total) { return total + factor * term; });
  }
  drop_negligible_tails(sum);
  return sum;
}

// Halving keeps most of the work on narrow laws: O(count log count) where one trial at a time
// takes O(count^1.5).
DiscreteLaw successes_between(std::uint64_t first, std::uint64_t last,
                              const std::function<Trial(Wide)>& trial) {
  if (first == last) {
    const auto [success, failure] = trial(static_cast<Wide>(first));
    DiscreteLaw law{0, {static_cast<double>(failure), static_cast<double>(success)}};
    drop_negligible_tails(law);
    return law;
  }
  const std::uint64_t middle = std::midpoint(first, last);
  return convolved(successes_between(first, middle, trial),
                   successes_between(middle + 1, last, trial));
}

}  // namespace

void drop_negligible_tails(DiscreteLaw& law) {
  std::vector<double>& probabilities = law.probabilities;
  const auto matters = [](double probability) { return probability >= kNegligible; };
  probabilities.erase(std::find_if(probabilities.rbegin(), probabilities.rend(), matters).base(),
                      probabilities.end());
  const auto begin = std::ranges::find_if(probabilities, matters);
  law.first += static_cast<std::uint64_t>(begin - probabilities.begin());
  probabilities.erase(probabilities.begin(), begin);
}

DiscreteLaw normalised(DiscreteLaw weights) {
  std::vector<double>& probabilities = weights.probabilities;
  const Wide scale = 1 / std::accumulate(probabilities.begin(), probabilities.end(), Wide{0});
  for (double& probability : probabilities) probability = static_cast<double>(probability * scale);
  drop_negligible_tails(weights);
  return weights;
}

DiscreteLaw reflected(DiscreteLaw law, std::uint64_t total) {
  law.first = total - (law.first + law.probabilities.size() - 1);
  std::ranges::reverse(law.probabilities);
  return law;
}

DiscreteLaw unimodal_law(std::uint64_t lowest, std::uint64_t highest, const WideFunction& ratio,
                         double cutoff) {
  std::uint64_t mode = lowest;
  for (std::uint64_t bound = highest; mode < bound;) {
    const std::uint64_t middle = std::midpoint(mode, bound);
    if (ratio(static_cast<Wide>(middle)) < 1) {
      bound = middle;
    } else {
      mode = middle + 1;
    }
  }
  DiscreteLaw law{mode, {1}};
  for (Wide weight = 1; law.first > lowest && weight >= cutoff;) {
    weight /= ratio(static_cast<Wide>(--law.first));
    law.probabilities.push_back(static_cast<double>(weight));
  }
  std::ranges::reverse(law.probabilities);
  Wide weight = 1;
  for (std::uint64_t k = mode; k < highest && weight >= cutoff; ++k) {
    weight *= ratio(static_cast<Wide>(k));
    law.probabilities.push_back(static_cast<double>(weight));
  }
  return normalised(std::move(law));
}

DiscreteLaw successes_law(std::uint64_t count, const std::function<Trial(Wide)>& trial) {
  return normalised(successes_between(1, count, trial));
}

// Cut into blocks of `length`, a window is the end of one block and the start of the next, so each
// block is scanned once in each direction and nothing ever leaves a running sum.
void window_sums(const std::vector<double>& values, std::size_t length, double ratio,
                 std::vector<double>& sums) {
  std::vector<double> powers(length + 1, 1);
  for (std::size_t k = 1; k <= length; ++k) {
    powers[k] = powers[k - 1] < kNegligible ? 0 : powers[k - 1] * ratio;
  }
  const auto value = [&](std::size_t k) { return k < values.size() ? values[k] : 0; };
  const std::size_t count = values.size() + length - 1;
  sums.assign(count + 2 * length, 0);
  for (std::size_t start = 0; start < count; start += length) {
    double head = 0;
    double tail = 0;
    for (std::size_t k = 0; k < length; ++k) {
      head = ratio * head + value(start + k);
      sums[start + k] += head;
      sums[start + 2 * length - 1 - k] = powers[length - k] * tail;
      tail += powers[k] * value(start + length - 1 - k);
    }
  }
  sums.resize(count);
}

}  // namespace foata
