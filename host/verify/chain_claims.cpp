#include <algorithm>
#include <cmath>
#include <numbers>

#include "host/theory/lists/move_to_front.hpp"
#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/transposition.hpp"
#include "host/theory/markov/examples.hpp"
#include "host/theory/markov/mixing.hpp"
#include "host/verify/catalogue.hpp"
#include "host/verify/frequencies.hpp"

namespace foata {
namespace {

constexpr const char* kNotes = "Stout, Markov Chains for Self-Organizing Systems";
constexpr const char* kRivest = "Rivest, On Self-Organizing Sequential Search Heuristics (1976)";

using Numbers = std::vector<double>;

// The samples' last states have this law, and so has the exact answer.
Check ends_with_law(Scenario scenario, Numbers law) {
  return [scenario = std::move(scenario), law = std::move(law)](Examiner& examiner, double level) {
    const Result& result = examiner.run(scenario);
    const Series& shares = series_of(result, "law");
    const uint64_t samples = result.sampling.value().samples;
    std::vector<uint64_t> counts;
    for (std::size_t k = 0; k < law.size(); ++k) {
      if (!Stated(law[k]).admits(shares.exact.at(k))) return judge_number(shares.exact[k], law[k]);
      counts.push_back(
          static_cast<uint64_t>(std::round(shares.mean[k] * static_cast<double>(samples))));
    }
    return judge_frequencies(counts, law, samples, level);
  };
}

Scenario example(const std::string& name, const std::string& start, std::size_t steps) {
  return {"markov", {{"example", name}, {"start", start}, {"steps", std::to_string(steps)}}, 4e6};
}

Check iterates_are(const std::string& name, const std::string& start,
                   const std::vector<Numbers>& laws) {
  std::vector<Check> checks;
  checks.reserve(laws.size());
  for (const Numbers& law : laws) {
    checks.push_back(ends_with_law(example(name, start, checks.size() + 1), law));
  }
  return all_of(std::move(checks));
}

double exponent_of(const Chain& chain) {
  return static_cast<double>(markov::primitivity_exponent(chain, markov::classify(chain)).value());
}

const Numbers kCyclicLaw{0, 1. / 3, 1. / 6, 1. / 6, 1. / 6, 1. / 6};

double mass_kept_by_a_cyclic_step() {
  Numbers next(kCyclicLaw.size());
  markov::push_forward(markov::example_chain("cyclic"), kCyclicLaw, next);
  return 1 - markov::total_variation(kCyclicLaw, next);
}

double late_cyclic_distance() {
  const std::vector<uint64_t> time{1'000'000};
  return markov::worst_distances(markov::example_chain("cyclic"), kCyclicLaw, time).front();
}

const Numbers kThreeItems{3, 2, 1};

Scenario three_items(const std::string& rule) {
  return {
      "list", {{"rule", rule}, {"weights", "3,2,1"}, {"steps", "200"}, {"burn-in", "150"}}, 1e6};
}

// Long enough for transposition to forget its start.
Scenario zipf(const std::string& rule, uint32_t n) {
  return {"list",
          {{"rule", rule},
           {"n", std::to_string(n)},
           {"zipf", "1"},
           {"steps", "100*n^2"},
           {"burn-in", "50*n^2"}},
          4e6 / n / n};
}

Check costs_are(const Scenario& transposition, const Scenario& move_to_front,
                const Numbers& weights, const std::array<Stated, 3>& costs) {
  return all_of({number_is([=] { return lists::best_order_cost(weights); }, costs[0]),
                 number_is([=] { return lists::transposition_cost(weights); }, costs[1]),
                 mean_is(transposition, "cost", costs[1]), mean_is(move_to_front, "cost", costs[2]),
                 mean_is_less(transposition, "cost", move_to_front, "cost")});
}

Check zipf_costs_are(uint32_t n, const std::array<Stated, 3>& costs) {
  return costs_are(zipf("transpose", n), zipf("move-to-front", n), lists::zipf_weights(n, 1),
                   costs);
}

double zipf_ratio(double n) {
  const Numbers weights = lists::zipf_weights(static_cast<uint32_t>(n), 1);
  return lists::move_to_front_cost(weights) / lists::best_order_cost(weights);
}

double zipf_mixing_time(Chain (*chain_of)(std::span<const double>)) {
  const Chain chain = chain_of(lists::zipf_weights(5, 1));
  return static_cast<double>(markov::mixing_time(chain, markov::classify(chain), 0.01).value());
}

}  // namespace

std::vector<Claim> markov_claims() {
  const Numbers limit{0.5, 0.25, 0.25};
  return {
      {"the cyclic chain's first four laws", kNotes,
       iterates_are("cyclic", "O",
                    {{0, 1, 0, 0, 0, 0},
                     {0, 0, 0.5, 0, 0.5, 0},
                     {0, 0, 0, 0.5, 0, 0.5},
                     {0, 1, 0, 0, 0, 0}})},
      {"its stationary law is fixed but does not attract", kNotes,
       all_of({number_is(mass_kept_by_a_cyclic_step, 1.0), number_is(late_cyclic_distance, 2. / 3),
               ends_with_law(example("cyclic", "O", 100), {0, 1, 0, 0, 0, 0})})},
      {"the mixing chain's first four laws", kNotes,
       iterates_are(
           "mixing", "A",
           {{0.5, 0.5, 0}, {0.25, 0.25, 0.5}, {5. / 8, 1. / 8, 0.25}, {9. / 16, 5. / 16, 1. / 8}})},
      {"a power of its matrix is positive", kNotes,
       number_is([] { return exponent_of(markov::example_chain("mixing")); }, 4.0)},
      {"it tends to (1/2, 1/4, 1/4) from every start", kNotes,
       all_of({ends_with_law(example("mixing", "A", 100), limit),
               ends_with_law(example("mixing", "B", 100), limit),
               ends_with_law(example("mixing", "C", 100), limit)})},
  };
}

std::vector<Claim> list_claims() {
  return {
      {"transposition joins any two orders of three items in three steps", kNotes,
       number_is([] { return exponent_of(lists::transposition_chain(kThreeItems)); }, 3.0)},
      {"the stationary law of transposition", kNotes,
       ends_with_law(three_items("transpose"),
                     {3. / 8, 3. / 16, 1. / 4, 1. / 12, 1. / 16, 1. / 24})},
      {"the stationary law of move-to-front", kNotes,
       ends_with_law(three_items("move-to-front"),
                     {1. / 3, 1. / 6, 1. / 4, 1. / 12, 1. / 10, 1. / 15})},
      {"transposition beats move-to-front, for three items", kRivest,
       costs_are(three_items("transpose"), three_items("move-to-front"), kThreeItems,
                 {5. / 3, 265. / 144, 337. / 180})},
      {"and for Zipf's law, n = 10", kRivest,
       zipf_costs_are(10, {"3.414172", "3.703804", "4.294931"})},
      {"and for Zipf's law, n = 20", kRivest,
       zipf_costs_are(20, {"5.559046", "5.883692", "7.258465"})},
      {"but it mixes later: 65 requests against 21 for Zipf's law, n = 5",
       "Computed from the chains on all 120 orders",
       all_of({number_is([] { return zipf_mixing_time(lists::transposition_chain); }, 65.0),
               number_is([] { return zipf_mixing_time(lists::move_to_front_chain); }, 21.0)})},
      {"move-to-front is within a constant factor of the best order", kRivest,
       all_of({number_is([] { return zipf_ratio(100); }, "1.3623"),
               number_is([] { return zipf_ratio(1000); }, "1.3827"),
               is_asymptotic(
                   zipf_ratio, [](double /*n*/) { return 2 * std::numbers::ln2; },
                   geometric_sizes(10, 1e5))})},
  };
}

}  // namespace foata
