#include "host/theory/permutations/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "foata/core/error.hpp"
#include "host/theory/numerics.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"
#include "host/theory/truncated_geometric.hpp"

namespace foata {
namespace {

using Total = __uint128_t;

// Half the 95% quantile of chi-squared with one degree of freedom.
constexpr Wide kIntervalDrop = 1.9207294103470620L;

// Totals below 2^128 put the logarithm of a finite estimate well inside this.
constexpr Wide kLargestEta = 200;

// Towards a boundary the variance falls like exp(-distance), so it is nothing this far on.
constexpr Wide kVarianceReach = 48;

// A model in which position j >= 2 adds an independent step to the statistic; eta is the logarithm
// of its parameter. Everything is measured from the nearer end of the statistic's range, so that a
// nearly sorted or nearly reversed sample loses no digits.
struct ExponentialFamily {
  using StepFunction = Wide (*)(Wide j, Wide eta);

  Total (*least)(Total n);
  Total (*greatest)(Total n);
  StepFunction mean_above_least;
  StepFunction mean_below_greatest;
  StepFunction variance;
  // Position j's share of -ln P(sigma), for a sigma of least statistic if eta <= 0, else greatest.
  StepFunction extreme_surprisal;
};

Trial record_at(Wide j, Wide eta) { return record_biased::record_trial(j, std::exp(eta)); }

constexpr ExponentialFamily kRecords = {
    .least = [](Total) { return Total{1}; },
    .greatest = [](Total n) { return n; },
    .mean_above_least = [](Wide j, Wide eta) { return record_at(j, eta).success; },
    .mean_below_greatest = [](Wide j, Wide eta) { return record_at(j, eta).failure; },
    .variance = [](Wide j, Wide eta) { return bernoulli_cumulants(record_at(j, eta)).variance; },
    .extreme_surprisal =
        [](Wide j, Wide eta) {
          return std::log1p(eta <= 0 ? std::exp(eta) + (j - 2) : (j - 1) * std::exp(-eta));
        },
};

constexpr ExponentialFamily kInversions = {
    .least = [](Total) { return Total{0}; },
    .greatest = [](Total n) { return n * (n - 1) / 2; },
    .mean_above_least = [](Wide j,
                           Wide eta) { return truncated_geometric_cumulants(-eta, j).mean; },
    .mean_below_greatest = [](Wide j,
                              Wide eta) { return truncated_geometric_cumulants(eta, j).mean; },
    .variance = [](Wide j, Wide eta) { return truncated_geometric_cumulants(eta, j).variance; },
    .extreme_surprisal =
        [](Wide j, Wide eta) {
          const Wide rate = std::abs(eta);
          return std::log1p(std::exp(-rate) * geometric_series(rate, j - 1));
        },
};

class Likelihood {
 public:
  Likelihood(const ExponentialFamily& family, std::span<const LengthCount> lengths, Total total)
      : family_(family) {
    Total least = 0;
    Total greatest = 0;
    for (const auto& [n, permutations] : lengths) {
      if (n == 0) throw BadInput("n must be at least 1 in every permutation to fit");
      Total most = 0;
      if (__builtin_mul_overflow(family.greatest(n), permutations, &most) ||
          __builtin_add_overflow(greatest, most, &greatest)) {
        throw BadInput("the statistic's greatest possible total must be below 2^128");
      }
      least += family.least(n) * permutations;
      permutations_of_length_[n] += static_cast<Wide>(permutations);
    }
    if (least == greatest) throw BadInput("n must be at least 2 in some permutation to fit");
    if (total < least || total > greatest) {
      throw BadInput("the statistic's total is impossible for permutations of these lengths");
    }
    above_least_ = static_cast<Wide>(total - least);
    below_greatest_ = static_cast<Wide>(greatest - total);
  }

  FittedParameter estimate() const {
    if (above_least_ == 0) return boundary_estimate(family_.mean_above_least, +1);
    if (below_greatest_ == 0) return boundary_estimate(family_.mean_below_greatest, -1);
    const Wide best = above_least_ <= below_greatest_
                          ? eta_with_mean(family_.mean_above_least, above_least_)
                          : eta_with_mean(family_.mean_below_greatest, below_greatest_);
    // The Gaussian half-width is within a factor of 2 of the true one even for a single event.
    const Wide width = std::sqrt(2 * kIntervalDrop / sum(family_.variance, best));
    const auto bound = [&](Wide side) {
      const auto excess = [&](Wide distance) {
        return drop(best + side * distance, -side * distance) - kIntervalDrop;
      };
      return parameter(best + side * find_root(width / 4, 4 * width, excess));
    };
    return {parameter(best), bound(-1), bound(+1), log_likelihood(best), false};
  }

 private:
  static double parameter(Wide eta) { return static_cast<double>(std::exp(eta)); }

  // Over every position j >= 2 of every permutation; shared positions are visited once.
  Wide sum(ExponentialFamily::StepFunction step, Wide eta) const {
    Wide total = 0;
    Wide one_permutation = 0;
    std::uint64_t reached = 1;
    for (const auto& [n, permutations] : permutations_of_length_) {
      const auto offset = static_cast<Wide>(reached);
      one_permutation += smooth_sum(n - reached, [=](Wide k) { return step(offset + k, eta); });
      total += permutations * one_permutation;
      reached = n;
    }
    return total;
  }

  Wide eta_with_mean(ExponentialFamily::StepFunction mean, Wide target) const {
    return find_root(-kLargestEta, kLargestEta,
                     [&](Wide eta) { return std::log(sum(mean, eta) / target); });
  }

  // How far the log-likelihood at eta lies below its maximum at eta + to_best. Its second
  // derivative is minus the variance; integrating that avoids the difference of two numbers near n
  // ln n.
  Wide drop(Wide eta, Wide to_best) const {
    // Panels double in length away from eta, and a short range takes just one.
    const Wide panel = std::min(std::abs(to_best), Wide{3});
    const Wide step = std::copysign(panel, to_best);
    return square(panel) * smooth_integral(1, 1 + to_best / step, [&](Wide u) {
             return (u - 1) * sum(family_.variance, eta + step * (u - 1));
           });
  }

  // `inward` is the direction of eta that leaves the boundary, whose distance `mean` measures.
  FittedParameter boundary_estimate(ExponentialFamily::StepFunction mean, Wide inward) const {
    const Wide best = -inward * std::numeric_limits<Wide>::infinity();
    // The drop is at most ln 2 where the mean is 1/2, and above 4 at a distance of 4 from there.
    const Wide start = eta_with_mean(mean, 0.5L);
    const auto excess = [&](Wide distance) {
      return drop(start + inward * distance, -inward * kVarianceReach) - kIntervalDrop;
    };
    const double value = parameter(best);
    const double bound = parameter(start + inward * find_root(0, 4, excess));
    return {value, std::min(value, bound), std::max(value, bound), log_likelihood(best), true};
  }

  // No term is positive, so nothing cancels.
  double log_likelihood(Wide eta) const {
    const Wide from_extreme = eta <= 0 ? above_least_ : below_greatest_;
    const Wide penalty = from_extreme == 0 ? 0 : from_extreme * std::abs(eta);
    return static_cast<double>(0 - penalty - sum(family_.extreme_surprisal, eta));
  }

  const ExponentialFamily& family_;
  std::map<std::uint64_t, Wide> permutations_of_length_;
  Wide above_least_;
  Wide below_greatest_;
};

}  // namespace

FittedParameter record_biased::fit(std::span<const LengthCount> lengths, Total total_records) {
  return Likelihood(kRecords, lengths, total_records).estimate();
}

FittedParameter ewens::fit(std::span<const LengthCount> lengths, Total total_cycles) {
  return record_biased::fit(lengths, total_cycles);
}

FittedParameter mallows::fit(std::span<const LengthCount> lengths, Total total_inversions) {
  return Likelihood(kInversions, lengths, total_inversions).estimate();
}

}  // namespace foata
