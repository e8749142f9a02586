#include "host/theory/partitions/restaurant_theories.hpp"

#include <algorithm>
#include <cmath>

#include "foata/models/partitions/table_summary.hpp"
#include "host/theory/partitions/poissonized_count.hpp"

namespace foata {
namespace {

constexpr uint64_t kQuickCubic = 300;
constexpr uint64_t kMostCubic = 2000;
constexpr uint64_t kQuickQuadratic = 3000;
constexpr uint64_t kMostQuadratic = 50'000;

KnownTable stationary_table(const RestaurantLaw& law, uint64_t n) {
  KnownTable table{{"tables",
                    {[=] { return law.tables(n); }, [=] { return law.tables_law(n); },
                     kQuickQuadratic, kMostQuadratic}},
                   {"largest", {{}, [=] { return law.largest_law(n); }, kQuickCubic, kMostCubic}},
                   {"singletons", {[=] { return Moments{law.mean_singletons(n)}; }}}};
  table["largest_share"] = table["largest"];
  table["largest_share"].divisor = static_cast<double>(n);
  if (n >= 2) table["pair_share"] = {[=] { return law.pair_share(n); }};
  if (law.theta < 0) return table;
  table["leftmost"] = {{}, [=] { return law.leftmost_law(n); }, kQuickQuadratic, kMostQuadratic};
  table["rightmost"] = {{}, [=] { return law.rightmost_law(n); }, kQuickLinear, kMostLinear};
  if (n >= 3) table["skew"] = {[=] { return Moments{law.mean_skew()}; }};
  return table;
}

double usual_pair_share(const RestaurantLaw& law) { return law.pair_share(2).mean; }

TableSummary summary_of(const FirstRow& start) {
  TableSummary summary;
  for (const uint32_t size : start.sizes) summary.add(size, start.customers);
  return summary;
}

double first_pairs(const RestaurantLaw& law, const FirstRow& start) {
  if (start.sizes.empty()) return usual_pair_share(law) * pairs_among(start.customers);
  return static_cast<double>(summary_of(start).pairs);
}

// Entry j - 1 is the mean number of tables of size j.
std::vector<double> first_tables_by_size(const RestaurantLaw& law, const FirstRow& start) {
  if (start.sizes.empty()) return law.mean_tables_by_size(start.customers);
  std::vector<double> tables(start.customers);
  for (const uint32_t size : start.sizes) ++tables[size - 1];
  return tables;
}

// The first tables that still have a descendant at time u, each with the tables that opened to its
// right, and those that opened at the far left.
Known poissonized_tables(const RestaurantLaw& law, const FirstRow& start) {
  if (start.customers > kQuickLinear) return {};
  return {.moments_at = [law, by_size = first_tables_by_size(law, start)](double u) {
    double survivors = 0;
    double survival = 0;
    for (const double tables : by_size) {
      survival = (1 + u * survival) / (1 + u);
      survivors += tables * survival;
    }
    const double growth = law.alpha * std::log1p(u);
    const double at_left = growth > 0 ? std::expm1(growth) / law.alpha : std::log1p(u);
    return Moments{law.theta * at_left + std::exp(growth) * survivors};
  }};
}

}  // namespace

TabledTheory crp_theory(const RestaurantLaw& law, uint64_t n) {
  return {stationary_table(law, n), n};
}

// The pair share is an eigenfunction of the chain, and the skew one once a multiple of it is added.
TabledTheory reseating_theory(const RestaurantLaw& law, const FirstRow& start, uint64_t steps) {
  if (start.sizes.empty()) return crp_theory(law, start.customers);
  const double n = start.customers;
  const auto rate = [&](double j) { return j * (j - 1 + law.theta) / (n * (n - 1 + law.theta)); };
  const double pair_rate = rate(2);
  const double triple_rate = rate(3);
  const double excess = first_pairs(law, start) / pairs_among(n) - usual_pair_share(law);
  const double slow_skew =
      (law.alpha - law.theta) / (2 + law.theta) * excess * triple_rate / (triple_rate - pair_rate);
  const double fast_skew = summary_of(start).skew() - law.mean_skew() - slow_skew;

  KnownTable table;
  table["pair_share"].moments_at = [=](double time) {
    return Moments{usual_pair_share(law) + excess * decay(pair_rate, time)};
  };
  if (n >= 3) {
    table["skew"].moments_at = [=](double time) {
      return Moments{law.mean_skew() + slow_skew * decay(pair_rate, time) +
                     fast_skew * decay(triple_rate, time)};
    };
  }
  return {table, start.customers, static_cast<double>(steps)};
}

TabledTheory poissonized_crp_theory(const RestaurantLaw& law, const FirstRow& start, double time) {
  const BirthDeathLaw count{static_cast<double>(start.customers), law.theta};
  KnownTable table = count_table(count, "customers");
  table["tables"] = poissonized_tables(law, start);
  table["pairs"].moments_at = [=, pairs = first_pairs(law, start)](double u) {
    return Moments{pairs + (1 - law.alpha) * (count.start + law.theta * u / 2) * u};
  };
  return {table, start.customers, time};
}

// Until the process stops, (pair share - its usual value) exp(2 (1 + theta) tau) is a martingale.
TabledTheory depoissonized_crp_theory(const RestaurantLaw& law, const FirstRow& start,
                                      double time) {
  const double n = start.customers;
  const BirthDeathLaw count{n, law.theta};
  const bool never_stops = stays_above(count, kLastCustomers, time);
  KnownTable table;
  if (never_stops || law.theta == 0) table["customers"] = depoissonized_size(count);
  if (n >= kLastCustomers && (never_stops || start.sizes.empty())) {
    const double excess = first_pairs(law, start) / pairs_among(n) - usual_pair_share(law);
    table["pair_share"].moments_at = [=](double tau) {
      return Moments{usual_pair_share(law) + excess * std::exp(-2 * (1 + law.theta) * tau)};
    };
  }
  return {table, start.customers, time};
}

}  // namespace foata
