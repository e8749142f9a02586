#include "host/variance/classes.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/theory/cdf.hpp"

namespace foata::variance {
namespace {

// Machines must agree on the classes, though their last digits of a probability may differ.
constexpr double kSlack = 1e-9;

struct Cut {
  uint64_t greatest;  // as reported
  double share;       // at or below it
};

// The quantiles at 1 / most, 2 / most, ...
std::vector<Cut> cuts_of(const DiscreteLaw& law, uint32_t most) {
  std::vector<Cut> cuts;
  long double share = 0;
  for (std::size_t k = 0; k < law.probabilities.size(); ++k) {
    share += law.probabilities[k];
    while (cuts.size() + 1 < most && (share + kSlack) * most >= cuts.size() + 1)
      cuts.push_back({law.first + k, static_cast<double>(share)});
  }
  return cuts;
}

std::vector<Cut> cuts_of(const Cdf& cdf, const ValueRange& range, uint32_t most) {
  constexpr int kBitsKept = 24;
  std::vector<Cut> cuts;
  for (uint32_t k = 1; k < most; ++k) {
    const double quantile =
        quantile_of(cdf, static_cast<double>(k) / most + kSlack, range.value_of(range.least),
                    range.value_of(range.greatest));
    if (!std::isfinite(quantile)) break;
    int exponent = 0;
    const double mantissa = std::ceil(std::ldexp(std::frexp(quantile, &exponent), kBitsKept));
    const double bound =
        std::min(std::ldexp(mantissa, exponent - kBitsKept), range.value_of(range.greatest));
    cuts.push_back({std::bit_cast<uint64_t>(bound), cdf(bound)});
  }
  return cuts;
}

std::vector<Cut> cuts_of(const Experiment& experiment, const std::string& statistic,
                         uint32_t most) {
  const ValueRange range = experiment.range_of(statistic);
  if (range.can_be_unfinished) {
    throw BadInput(fmt::format("--stratify needs a value in every sample, and {} can be unfinished",
                               statistic));
  }
  const Theory& theory = experiment.theory();
  if (range.is_real) {
    if (const Cdf cdf = theory.cdf(statistic)) return cuts_of(cdf, range, most);
  } else if (const auto law = theory.law(statistic)) {
    return cuts_of(*law, most);
  }
  throw BadInput(
      fmt::format("--stratify needs an exact law, and that of {} is not known here", statistic));
}

}  // namespace

Classes classes_of(const Experiment& experiment, const std::string& statistic, uint32_t most) {
  const Column format{.is_real = experiment.range_of(statistic).is_real};
  Classes classes{.strata = {.by_value = true, .is_real = format.is_real}};
  classes.strata.bounds.fill(~uint64_t{0});
  const double least_share = 0.5 / most - kSlack;
  double taken = 0;
  for (const auto& [greatest, share] : cuts_of(experiment, statistic, most)) {
    if (share - taken < least_share || 1 - share < least_share) continue;
    classes.strata.bounds.at(classes.shares.size()) = format.rank_of(greatest);
    classes.shares.push_back(share - taken);
    taken = share;
  }
  if (classes.shares.empty()) {
    throw BadInput(fmt::format(
        "--stratify needs two likely classes, and {} nearly always has the same value", statistic));
  }
  classes.shares.push_back(1 - taken);
  classes.strata.count = low(classes.shares.size());
  return classes;
}

}  // namespace foata::variance
