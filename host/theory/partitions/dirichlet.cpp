#include "host/theory/partitions/dirichlet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "host/theory/cumulants.hpp"
#include "host/theory/partitions/beta_law.hpp"
#include "host/theory/partitions/peaked_integral.hpp"
#include "host/theory/special_functions.hpp"

namespace foata {
namespace {

// Within these, the integrals are quick and their integrands smooth enough.
constexpr std::size_t kMostDistinctWeights = 32;
constexpr Wide kHeaviest = 1e4;

// That a gamma variate exceeds x. The smaller of the two probabilities keeps its digits.
Trial exceeding(Wide shape, Wide x) {
  const Wide above = shape > 0 ? gamma_tail(shape, x) : 0;
  return {above, above < 0.5 ? 1 - above : gamma_cdf(shape, x)};
}

// The probabilities of 0, 1, 2, and 3 or more.
using SmallCount = std::array<Wide, 4>;

SmallCount sum_of(const SmallCount& one, const SmallCount& other) {
  SmallCount sum{};
  for (std::size_t i = 0; i < one.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      sum[std::min(i + j, sum.size() - 1)] += one[i] * other[j];
    }
  }
  return sum;
}

// That at least `rank` of the gamma variates exceed x, for a rank of up to 3.
Wide log_chance_of_some(const Parts& parts, std::size_t rank, Wide x) {
  SmallCount above{1};
  for (const Parts::Group& group : parts.groups()) {
    const Trial trial = exceeding(group.weight, x);
    SmallCount doubled{trial.failure, trial.success};
    for (uint32_t left = group.parts; left > 0; left /= 2) {
      if (left % 2 == 1) above = sum_of(above, doubled);
      if (left > 1) doubled = sum_of(doubled, doubled);
    }
  }
  Wide chance = 0;
  for (; rank < above.size(); ++rank) chance += above[rank];
  return std::log(chance);
}

Wide log_chance_of_all(const Parts& parts, Wide x) {
  return parts.sum([x](const Parts::Group& group) {
    const Trial trial = exceeding(group.weight, x);
    return trial.failure < 0.5 ? std::log1p(-trial.failure) : std::log(trial.success);
  });
}

// Of the share whose gamma variate exceeds x with that probability.
std::optional<Moments> ranked_moments(const Parts& parts, const WideFunction& log_chance) {
  if (parts.groups().size() > kMostDistinctWeights || parts.groups().back().weight > kHeaviest) {
    return {};
  }
  const auto moment = [&](int power) {
    return power * peaked_integral(2 * kHeaviest,
                                   [&](Wide x) { return power * std::log(x) + log_chance(x); });
  };
  const Wide total = parts.total();
  return moments_from_integrals(moment(1) / total, moment(2) / (total * (total + 1)));
}

}  // namespace

// The variance is arranged as a sum of terms that are not negative.
SquareSum dirichlet_square_sum(const Parts& parts) {
  using Group = Parts::Group;
  const Wide total = parts.total();
  const Wide squares = parts.sum([](const Group& group) { return square(group.weight); });
  const Wide products = parts.sum([](const Group& group) { return group.weight * group.others; });
  const Wide spread = parts.sum(
      [&](const Group& group) { return group.weight * square(group.weight - squares / total); });
  const Wide rising = total * (total + 1);
  return {(squares + total) / rising, (4 * rising * spread + 2 * (squares + total) * products) /
                                          (square(rising) * (total + 2) * (total + 3))};
}

std::optional<Moments> DirichletTheory::moments(std::string_view statistic) const {
  if (statistic == "share") {
    return beta_moments(parts_.weight(chosen_), parts_.group_of(chosen_).others);
  }
  if (statistic == "pair_share") {
    const SquareSum sum = dirichlet_square_sum(parts_);
    return rounded_moments(sum.mean, sum.variance);
  }
  const std::size_t rank = statistic == "smallest"  ? parts_.size()
                           : statistic == "largest" ? 1
                           : statistic == "second"  ? 2
                                                    : 3;
  if (rank > parts_.size()) return {};
  const Wide positive = parts_.sum([](const Parts::Group& /*group*/) { return Wide{1}; });
  if (rank > positive) return Moments{0, 0};
  if (positive == 1) return Moments{1, 0};
  return ranked_moments(parts_, [&](Wide x) {
    return rank == positive ? log_chance_of_all(parts_, x) : log_chance_of_some(parts_, rank, x);
  });
}

Cdf DirichletTheory::cdf(std::string_view statistic) const {
  if (statistic == "share") {
    return beta_law_cdf(parts_.weight(chosen_), parts_.group_of(chosen_).others);
  }
  const bool is_uniform = parts_.weights().are_equal && parts_.weight(0) == 1 && parts_.size() > 1;
  if (statistic != "smallest" || !is_uniform) return {};
  return [k = static_cast<double>(parts_.size())](double x) {
    return -std::expm1((k - 1) * std::log1p(-std::clamp(k * x, 0.0, 1.0)));
  };
}

}  // namespace foata
