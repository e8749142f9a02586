#include "host/theory/partitions/multinomial.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/law_building.hpp"
#include "host/theory/partitions/dirichlet.hpp"
#include "host/theory/size_limit.hpp"

namespace foata {
namespace {

using Group = Parts::Group;

// For the law of a count: binomial, then beta-binomial.
constexpr std::array<uint64_t, 2> kQuickPoints{10'000'000, 100'000};
constexpr std::array<uint64_t, 2> kMostPoints{10'000'000'000, 10'000'000};

bool is_count(std::string_view statistic) { return statistic == "count" || statistic == "dust"; }

Group dust_of(const Parts& parts) {
  return {parts.weights().dust, parts.sum([](const Group& group) { return group.weight; })};
}

// It may have a mode at each end.
DiscreteLaw beta_binomial_law(uint64_t points, Wide a, Wide b) {
  const auto n = static_cast<Wide>(points);
  std::vector<Wide> logarithms{0};
  for (uint64_t count = 0; count < points; ++count) {
    const auto k = static_cast<Wide>(count);
    const Wide ratio = (n - k) * (k + a) / ((k + 1) * (n - k - 1 + b));
    logarithms.push_back(logarithms.back() + std::log(ratio));
  }
  const Wide peak = std::ranges::max(logarithms);
  DiscreteLaw weights;
  for (const Wide logarithm : logarithms) {
    weights.probabilities.push_back(std::exp(static_cast<double>(logarithm - peak)));
  }
  return normalised(std::move(weights));
}

}  // namespace

MultinomialTheory::MultinomialTheory(uint64_t n, Parts parts, bool is_dirichlet,
                                     std::optional<uint32_t> chosen)
    : n_(n),
      parts_(std::move(parts)),
      is_dirichlet_(is_dirichlet),
      counted_(chosen ? parts_.group_of(*chosen) : dust_of(parts_)) {}

Wide MultinomialTheory::log_chance_of_none(const Group& group, uint64_t points) const {
  if (points == 0) return 0;
  if (!is_dirichlet_) return -static_cast<Wide>(points) * std::log1p(group.weight / group.others);
  return -smooth_sum(points,
                     [&](Wide i) { return std::log1p(group.weight / (group.others + (i - 1))); });
}

Moments MultinomialTheory::count() const {
  const auto n = static_cast<Wide>(n_);
  const Wide total = parts_.total();
  const Cumulants one = bernoulli_cumulants({counted_.weight / total, counted_.others / total});
  const Wide variance = n * one.variance * (is_dirichlet_ ? (total + n) / (total + 1) : 1);
  Moments moments = rounded_moments(n * one.mean, variance);
  if (!is_dirichlet_) moments.shape = shape_of({0, variance, n * one.third, n * one.fourth});
  return moments;
}

// Two pairs of points have both, one or none of their members in common.
Moments MultinomialTheory::pair_share() const {
  const auto n = static_cast<Wide>(n_);
  const Wide total = parts_.total();
  const Wide gain = is_dirichlet_ ? 1 : 0;  // in a part's weight, by a point that falls there
  const auto joins = [&](const Group& group) { return (group.weight + gain) / (total + gain); };
  const auto leaves = [&](const Group& group) { return group.others / (total + gain); };
  const auto mean_of = [&](auto term) {
    return parts_.sum([&](const Group& group) { return group.weight / total * term(group); });
  };
  const Wide dust = parts_.weights().dust / total;
  const Wide together = mean_of(joins);
  const Wide one_in_common =
      dust * square(together) + mean_of([&](const Group& group) {
        return square(joins(group) - together) + gain * joins(group) * leaves(group) / (total + 2);
      });
  const Wide none_in_common = is_dirichlet_ ? dirichlet_square_sum(parts_).variance : 0;
  const Wide sum = 2 * together * (dust + mean_of(leaves)) + 4 * (n - 2) * one_in_common +
                   (n - 2) * (n - 3) * none_in_common;
  return rounded_moments(together, sum / (n * (n - 1)));
}

Moments MultinomialTheory::chi_square() const {
  const auto n = static_cast<Wide>(n_);
  const Wide total = parts_.total();
  const Wide k = parts_.sum([](const Group& /*group*/) { return Wide{1}; });
  if (is_dirichlet_) return {static_cast<double>((k - 1) * (total + n) / (total + 1))};
  const Wide unevenness = parts_.sum([&](const Group& group) {
    return square(total - k * group.weight) / (total * group.weight);
  });
  return rounded_moments(k - 1, (2 * (k - 1) * (n - 1) + unevenness) / n);
}

std::optional<Moments> MultinomialTheory::moments(std::string_view statistic) const {
  const auto n = static_cast<Wide>(n_);
  const auto with_dust = [&](auto term) {
    const Wide dust = n * parts_.weights().dust / parts_.total();
    return Moments{static_cast<double>(dust + parts_.sum(term))};
  };
  if (is_count(statistic)) return count();
  if (statistic == "pair_share" && n_ > 1) return pair_share();
  if (statistic == "chi_square") return chi_square();
  if (statistic == "blocks") {
    return with_dust(
        [&](const Group& group) { return -std::expm1(log_chance_of_none(group, n_)); });
  }
  if (statistic != "singletons") return {};
  const Wide last_total = parts_.total() + (is_dirichlet_ ? n - 1 : 0);
  return with_dust([&](const Group& group) {
    return n * group.weight / last_total * std::exp(log_chance_of_none(group, n_ - 1));
  });
}

std::optional<DiscreteLaw> MultinomialTheory::law(std::string_view statistic) const {
  if (!is_count(statistic)) return {};
  require_n_at_most(n_, kMostPoints.at(is_dirichlet_), "law of " + std::string(statistic),
                    "`foata run`");
  if (counted_.weight == 0) return DiscreteLaw{0, {1}};
  if (counted_.others == 0) return DiscreteLaw{n_, {1}};
  if (is_dirichlet_) return beta_binomial_law(n_, counted_.weight, counted_.others);
  return unimodal_law(0, n_, [&](Wide k) {
    return (static_cast<Wide>(n_) - k) * counted_.weight / ((k + 1) * counted_.others);
  });
}

Effort MultinomialTheory::law_effort(std::string_view statistic) const {
  if (!is_count(statistic)) return Effort::slow;
  if (n_ > kMostPoints.at(is_dirichlet_)) return Effort::refused;
  return n_ > kQuickPoints.at(is_dirichlet_) ? Effort::slow : Effort::quick;
}

}  // namespace foata
