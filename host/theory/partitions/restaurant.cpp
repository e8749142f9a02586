#include "host/theory/partitions/restaurant.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "host/theory/law_building.hpp"

namespace foata {
namespace {

// The logarithm of the product of 1 + excess / (start + i step), for i from 1 to count.
Wide log_growth(std::uint64_t count, Wide excess, Wide start, Wide step = 1) {
  return smooth_sum(count, [=](Wide i) { return std::log1p(excess / (start + i * step)); });
}

// Entry j - 1 is the probability that the rightmost table has size j. Without that table the row
// is again a restaurant, which gives recurrences that also hold for a negative theta.
std::vector<double> rightmost_weights(const RestaurantLaw& law, std::uint64_t customers) {
  const auto n = static_cast<Wide>(customers);
  std::vector<double> weights;
  Wide common = n;
  for (std::uint64_t size = 1; size < customers; ++size) {
    const auto j = static_cast<Wide>(size);
    common /= n - j + law.theta;
    weights.push_back(static_cast<double>(common * ((n - j) * law.alpha + j * law.theta) / n));
    common *= (n - j) * (j - law.alpha) / (j + 1);
  }
  weights.push_back(static_cast<double>(common));
  return weights;
}

}  // namespace

// With K tables, W = theta + K alpha and W (W + alpha) are martingales once divided by products.
Moments RestaurantLaw::tables(std::uint64_t n) const {
  // So small a discount gives the limit at 0 to every digit.
  const Wide a = std::max<Wide>(alpha, 1e-1000L);
  const Wide first = theta + a;
  const Wide growth = log_growth(n - 1, a, theta);
  const Wide bend =
      smooth_sum(n - 1, [&](Wide i) { return std::log1p(-square(a / (theta + i + a))); });
  const Wide spread = (first + a) * std::expm1(bend) - a * std::expm1(-growth);
  return rounded_moments(1 + first * std::expm1(growth) / a,
                         std::max<Wide>(first * std::exp(2 * growth) * spread / square(a), 0));
}

DiscreteLaw RestaurantLaw::tables_law(std::uint64_t n) const {
  DiscreteLaw law{1, {1}};
  for (std::uint64_t customers = 1; customers < n; ++customers) {
    const auto seated = static_cast<double>(customers);
    double opened = 0;
    for (std::size_t k = 0; k < law.probabilities.size(); ++k) {
      const double weight = law.probabilities[k] / (seated + theta);
      const double discount = static_cast<double>(law.first + k) * alpha;
      law.probabilities[k] = opened + weight * (seated - discount);
      opened = weight * (theta + discount);
    }
    law.probabilities.push_back(opened);
    drop_negligible_tails(law);
  }
  return law;
}

// Markov's inequality for the product of 1 + t / (theta + k alpha) over the tables after the first,
// whose mean is the product of 1 + t / (theta + i) over the customers after the first.
std::uint64_t RestaurantLaw::most_tables(std::uint64_t n) const {
  constexpr Wide kLogOdds = 128 * std::numbers::ln2_v<Wide>;
  const Moments usual = tables(n);
  const Wide deviation = std::sqrt(usual.variance.value_or(0) + 1);
  const Wide tilt = 128 * alpha + 16 * (theta + alpha * usual.mean + 1) / deviation;
  const Wide needed = log_growth(n - 1, tilt, theta) + kLogOdds;
  auto most = static_cast<std::uint64_t>(usual.mean + 16 * deviation);
  while (most < n && log_growth(most, tilt, theta, alpha) < needed) most += most / 4;
  return std::min(most, n);
}

// The last customer sits alone with the probability of opening a table, and so does any other.
double RestaurantLaw::mean_singletons(std::uint64_t n) const {
  if (n == 1) return 1;
  const Wide opening = (Wide{theta} + alpha) * std::exp(log_growth(n - 2, alpha, theta));
  return static_cast<double>(static_cast<Wide>(n) * opening / (static_cast<Wide>(n - 1) + theta));
}

std::vector<double> RestaurantLaw::mean_tables_by_size(std::uint64_t n) const {
  std::vector<double> means{mean_singletons(n)};
  Wide mean = means.front();
  for (std::uint64_t size = 1; size < n; ++size) {
    const auto others = static_cast<Wide>(n - size);
    const auto j = static_cast<Wide>(size);
    mean *= others * (j - alpha) / ((j + 1) * (others - 1 + theta + alpha));
    means.push_back(static_cast<double>(mean));
  }
  return means;
}

DiscreteLaw RestaurantLaw::largest_law(std::uint64_t n) const {
  // within[m][r]: no table of r customers is larger than m + 1.
  std::vector<std::vector<double>> within(n / 2, {1});
  for (std::uint64_t customers = 1; customers <= n; ++customers) {
    const std::vector<double> weights = rightmost_weights(*this, customers);
    for (std::uint64_t m = 0; m < within.size(); ++m) {
      const auto last = weights.begin() + static_cast<std::ptrdiff_t>(std::min(m + 1, customers));
      within[m].push_back(std::transform_reduce(weights.begin(), last, within[m].rbegin(), 0.0));
    }
  }
  // Above n / 2 there is at most one such table, and no difference loses the small probabilities.
  DiscreteLaw law{1, mean_tables_by_size(n)};
  for (std::uint64_t m = 0; m < within.size(); ++m) {
    law.probabilities[m] = std::max(within[m].back() - (m > 0 ? within[m - 1].back() : 0), 0.0);
  }
  drop_negligible_tails(law);
  return law;
}

DiscreteLaw RestaurantLaw::leftmost_law(std::uint64_t n) const {
  DiscreteLaw law{1, {1}};
  for (std::uint64_t customers = 1; customers < n; ++customers) {
    const auto seated = static_cast<double>(customers);
    double joined = theta / (seated + theta);
    double size = 0;
    for (double& probability : law.probabilities) {
      const double weight = probability / (seated + theta);
      probability = joined + weight * (seated - ++size + alpha);
      joined = weight * (size - alpha);
    }
    if (joined >= kNegligible) law.probabilities.push_back(joined);
  }
  return law;
}

DiscreteLaw RestaurantLaw::rightmost_law(std::uint64_t n) const {
  return normalised({1, rightmost_weights(*this, n)});
}

// Two pairs of customers have both, one or none of their members in common.
Moments RestaurantLaw::pair_share(std::uint64_t customers) const {
  const auto n = static_cast<Wide>(customers);
  const Wide a = alpha;
  const Wide t = theta;
  const Wide pair = (1 - a) / (1 + t);
  const Wide triple = pair * (2 - a) / (2 + t);
  const Wide two_pairs = (triple * (3 - a) + pair * (t + a) * (1 - a) / (2 + t)) / (3 + t);
  const Wide variance = (2 * (pair - square(pair)) + 4 * (n - 2) * (triple - square(pair)) +
                         (n - 2) * (n - 3) * (two_pairs - square(pair))) /
                        (n * (n - 1));
  return rounded_moments(pair, variance);
}

double RestaurantLaw::mean_skew() const {
  return (alpha - theta) / (2 + theta) * (1 - alpha) / (1 + theta);
}

double RestaurantLaw::probability(std::span<const std::uint32_t> sizes) const {
  double product = 1;
  std::uint64_t customers = 0;
  for (const std::uint32_t size : sizes) {
    customers += size;
    product *= rightmost_weights(*this, customers)[size - 1];
  }
  return product;
}

}  // namespace foata
