#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "host/driver/sample.hpp"
#include "host/io/partition_text.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/partitions/restaurant.hpp"
#include "host/verify/catalogue.hpp"
#include "host/verify/frequencies.hpp"

namespace foata {
namespace {

constexpr const char* kRogers =
    "Rogers and Winkel, A Ray-Knight representation of up-down Chinese restaurants";

constexpr RestaurantLaw kBrownian{0.5, 0};
constexpr double kLongestExcursion = 0.626508;  // its mean, as a share

using Law = std::map<std::string, double>;

Scenario brownian(const std::string& model, ParameterTexts parameters, double samples,
                  std::vector<std::string> statistics = {}) {
  parameters.insert({{"alpha", "0.5"}, {"theta", "0"}});
  return {model, std::move(parameters), samples, std::move(statistics)};
}

// Leaps rest on the identities behind the exact laws, so only steps test those independently.
Scenario by_steps(Scenario scenario) {
  scenario.parameters["sampler"] = "steps";
  return scenario;
}

// The objects whose texts are keys of the law have it, given that they are.
Check objects_have_law(Scenario scenario, Law law) {
  return [scenario = std::move(scenario), law = std::move(law)](Examiner& examiner, double level) {
    struct Counter final : SampleSink {
      ObjectFormat format;
      std::map<std::string, uint64_t> counts;

      void begin(const SampleShape& shape) override {
        format = shape.object;
        if (!format.to_text) format.to_text = row_text;
      }
      void write(const Batch& batch) override {
        for (uint64_t k = 0; k < batch.range.count; ++k) {
          const auto found =
              counts.find(format.to_text({batch.objects + k * format.words, format.words}));
          if (found != counts.end()) ++found->second;
        }
      }
    } counter;
    for (const auto& [object, probability] : law) counter.counts[object] = 0;
    sample(examiner.request(scenario), counter, examiner.control());
    std::vector<uint64_t> counts;
    std::vector<double> probabilities;
    uint64_t samples = 0;
    for (const auto& [object, probability] : law) {
      samples += counts.emplace_back(counter.counts[object]);
      probabilities.push_back(probability);
    }
    return judge_frequencies(counts, probabilities, samples, level);
  };
}

// Halved, rounded up and from the last, over all the simple walks of 7 steps.
Law reversed_excursions() {
  constexpr uint32_t kSteps = 7;
  Law law;
  for (uint32_t walk = 0; walk < 1U << kSteps; ++walk) {
    std::vector<uint32_t> lengths;
    for (int step = 0, height = 0; step < int{kSteps}; ++step) {
      if (height == 0) lengths.insert(lengths.begin(), 0);
      lengths.front() += step % 2 == 0;
      height += (walk >> step & 1) == 1 ? 1 : -1;
    }
    law[row_text(lengths)] += 1.0 / (1U << kSteps);
  }
  return law;
}

Law trees_on_four_leaves() {
  Law law;
  for (const char* tree :
       {"((1,2),(3,4));", "((1,3),(2,4));", "((1,4),(2,3));", "(((1,2),3),4);", "(((1,2),4),3);",
        "(((1,3),2),4);", "(((1,3),4),2);", "(((1,4),2),3);", "(((1,4),3),2);", "((1,(2,3)),4);",
        "((1,(2,4)),3);", "((1,(3,4)),2);", "(1,((2,3),4));", "(1,((2,4),3));", "(1,(2,(3,4)));"}) {
    law[tree] = 1.0 / 15;
  }
  return law;
}

double mean_largest_share(double n) {
  return moments_of(kBrownian.largest_law(static_cast<uint64_t>(n))).mean / n;
}

double distance_to_arcsine(double n) {
  const auto arcsine = [n](double size) {
    return 2 / std::numbers::pi * std::asin(std::sqrt(std::clamp(size / n, 0.0, 1.0)));
  };
  return kolmogorov_distance(kBrownian.leftmost_law(static_cast<uint64_t>(n)), arcsine,
                             Continuity::kUncorrected);
}

// At size n the mean is 0.25 / n higher.
Stated longest_excursion_at(double n) { return within(kLongestExcursion, 0.5 / n); }

std::vector<Claim> restaurant_claims() {
  const Scenario seated = brownian("crp", {{"n", "100"}}, 4e5, {"tables", "largest_share"});
  const Scenario relaxing = by_steps(brownian(
      "reseating", {{"n", "20"}, {"start", "one-table"}, {"steps", "100"}, {"observe", "4"}}, 2e5,
      {"pair_share", "skew"}));
  const Scenario leaping =
      brownian("reseating", {{"n", "20"}, {"start", "one-table"}, {"steps", "100"}}, 2e5,
               {"pair_share", "skew"});
  const Scenario poissonized = brownian("poissonized-crp", {{"start", "10"}, {"time", "5"}}, 2e5,
                                        {"customers", "tables", "pairs", "lifetime"});
  const Scenario depoissonized =
      by_steps(brownian("poissonized-crp", {{"n", "150"}, {"clock", "tau"}, {"time", "0.04"}}, 2e4,
                        {"pair_share", "largest_share"}));
  return {
      {"100 customers of the (1/2, 0) restaurant sit at 11.269696 tables", kPitman,
       all_of({mean_is(seated, "tables", "11.269696"), law_is_exact(seated, "tables")})},
      {"the restaurant's ranked shares tend to Poisson-Dirichlet", kPitman,
       all_of({mean_is(seated, "largest_share", "0.629008"),
               is_asymptotic(
                   mean_largest_share, [](double) { return kLongestExcursion; },
                   geometric_sizes(20, 640, 2))})},
      {"the ordered (1/2, 0) restaurant is a walk's excursions, reversed", kPitman,
       all_of({objects_have_law(brownian("crp", {{"n", "4"}, {"ordered", "true"}}, 2e5),
                                reversed_excursions()),
               tends_to_zero(distance_to_arcsine, geometric_sizes(10, 10'000, 4))})},
      {"ordered (1/2, 0) re-seating keeps the law of the excursions", kPal,
       objects_have_law(by_steps(brownian("reseating", {{"start", "1,3"}, {"steps", "100"}}, 2e5)),
                        reversed_excursions())},
      {"re-seating relaxes at the rates j (j - 1 + theta) / (n (n - 1 + theta))",
       "Petrov, A two-parameter family of infinite-dimensional diffusions in the Kingman simplex",
       all_of({mean_is(relaxing, "pair_share", "0.794978"), mean_is(relaxing, "skew", "0.171989"),
               series_is_exact(relaxing, "skew_in_time")})},
      {"an exact leap over 100 steps relaxes as they do", kDerived,
       all_of({mean_is(leaping, "pair_share", "0.794978"), mean_is(leaping, "skew", "0.171989")})},
      {"the Poissonized (1/2, 0) restaurant has the mass and lifetime of a neutral block", kRogers,
       all_of({mean_is(poissonized, "customers", 10.0), variance_is_exact(poissonized, "customers"),
               cdf_is_exact(poissonized, "lifetime")})},
      {"its tables and pairs grow as its exact transition law says", kDerived,
       all_of({mean_is_exact(poissonized, "tables"), mean_is(poissonized, "pairs", 70.0)})},
      {"given its size, it keeps the law of the excursions", kRogers,
       objects_have_law(by_steps(brownian("poissonized-crp",
                                          {{"n", "3"}, {"time", "2"}, {"capacity", "100"}}, 4e5)),
                        reversed_excursions())},
      {"de-Poissonized, it has the shares of Brownian excursion intervals", kPal,
       all_of({mean_is(depoissonized, "pair_share", 0.5),
               mean_is(depoissonized, "largest_share", longest_excursion_at(150))})},
      {"de-Poissonized, it relaxes as re-seating does", kPal,
       mean_is(
           brownian("poissonized-crp", {{"start", "100"}, {"clock", "tau"}, {"time", "0.06"}}, 2e4),
           "pair_share", (1 + std::exp(-2 * 0.06)) / 2)},
  };
}

}  // namespace

std::vector<Claim> tree_claims() {
  const Scenario mixed = by_steps(
      {"aldous", {{"n", "20"}, {"start", "comb"}, {"steps", "1500"}}, 4e4, {"cherries", "sackin"}});
  const Scenario kept =
      by_steps({"aldous", {{"n", "20"}, {"steps", "100"}}, 2e5, {"cherries", "sackin", "height"}});
  const Scenario relaxing =
      by_steps({"aldous",
                {{"n", "20"}, {"start", "comb"}, {"steps", "40"}, {"observe", "4"}},
                2e5,
                {"quartets"}});
  const Scenario poissonized{
      "poissonized-tree", {{"n", "10"}, {"time", "2"}}, 2e5, {"leaves", "lifetime"}};
  std::vector<Claim> claims{
      {"the Aldous chain keeps the uniform law", kPal,
       all_of({mean_is(kept, "cherries", "5.135135"), mean_is(kept, "sackin", "135.538750"),
               law_is_exact(kept, "cherries"), law_is_exact(kept, "height")})},
      {"it reaches that law from the comb", kPal,
       all_of({mean_is(mixed, "cherries", "5.135135"), mean_is(mixed, "sackin", "135.538750")})},
      {"its balanced quartets relax at the rate 20 / (n (2n - 3))", kDerived,
       all_of({mean_is(relaxing, "quartets", "0.133156"),
               series_is_exact(relaxing, "quartets_in_time")})},
      {"the Poissonized tree's leaves are a block of weight -1/2, at twice the speed", kPal,
       all_of({mean_is(poissonized, "leaves", "8.094780"), cdf_is_exact(poissonized, "lifetime")})},
      {"given its size, the Poissonized tree stays uniform", kPal,
       objects_have_law(
           by_steps({"poissonized-tree", {{"n", "5"}, {"time", "1"}, {"capacity", "100"}}, 1e5}),
           trees_on_four_leaves())},
      {"de-Poissonized, its quartets relax as the Aldous chain's do", kDerived,
       mean_is({"poissonized-tree",
                {{"n", "100"}, {"start", "comb"}, {"clock", "tau"}, {"time", "0.05"}},
                2e4},
               "quartets", -std::expm1(-10 * 0.05) / 5)},
  };
  std::ranges::move(restaurant_claims(), std::back_inserter(claims));
  return claims;
}

}  // namespace foata
