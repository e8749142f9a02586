// The samplers, the Ewens and Mallows models, and Foata's map between Ewens and record-biased.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/driver/sample.hpp"
#include "host/reference/permutations/statistics.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/verify/frequencies.hpp"
#include "host/verify/permutations/claims.hpp"

namespace foata::permutation_topic {
namespace {

constexpr std::uint32_t kSmallLength = 5;

// Counts each permutation of kSmallLength by its digits.
class PermutationCounter final : public SampleSink {
 public:
  void begin(const SampleShape& /*shape*/) override {}
  void write(const Batch& batch) override {
    for (std::uint64_t s = 0; s < batch.range.count; ++s) {
      ++counts_.at(key_of(batch.objects + s * kSmallLength));
    }
  }
  std::uint64_t count_of(const reference::Permutation& sigma) const {
    return counts_[key_of(sigma.data())];
  }

 private:
  static constexpr std::uint32_t kDigitBits = 3;

  static std::size_t key_of(const std::uint32_t* sigma) {
    return std::accumulate(
        sigma, sigma + kSmallLength, std::size_t{0},
        [](std::size_t key, std::uint32_t value) { return key << kDigitBits | value; });
  }

  std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(1 << (kDigitBits * kSmallLength));
};

// Every permutation has a probability proportional to base^statistic.
Check has_weights(const std::string& model, ParameterTexts parameters, double base,
                  const std::string& statistic) {
  parameters["n"] = std::to_string(kSmallLength);
  return [scenario = Scenario{model, parameters, 4e6}, base, statistic](Examiner& examiner,
                                                                        double level) {
    PermutationCounter counter;
    const Sampling sampling = sample(examiner.request(scenario), counter, examiner.control());
    std::vector<std::uint64_t> counts;
    std::vector<double> weights;
    reference::Permutation sigma(kSmallLength);
    std::iota(sigma.begin(), sigma.end(), 1);
    do {
      counts.push_back(counter.count_of(sigma));
      weights.push_back(std::pow(base, reference::measure(statistic, sigma)));
    } while (std::ranges::next_permutation(sigma).found);
    const double total = std::reduce(weights.begin(), weights.end());
    for (double& weight : weights) weight /= total;
    return judge_frequencies(counts, weights, sampling.samples, level);
  };
}

Claim sampler_law(const std::string& sampler) {
  Scenario longer = record_biased_at(100, "50", 3e5);
  longer.parameters["sampler"] = sampler;
  return {fmt::format("the {} sampler gives the record-biased law", sampler), kSlides,
          all_of({has_weights("record-biased", {{"theta", "2.5"}, {"sampler", sampler}}, 2.5,
                              "records"),
                  law_is_exact(longer, "inversions")})};
}

Check means_are_exact(const Scenario& scenario) {
  std::vector<Check> checks;
  for (const std::string& name : scenario.statistics)
    checks.push_back(mean_is_exact(scenario, name));
  return all_of(std::move(checks));
}

Scenario ewens_scenario() {
  return {"ewens",
          {{"n", "100"}, {"theta", "10"}},
          3e5,
          {"cycles", "fixed_points", "anti_exceedances", "smallest_cycle_maximum", "first",
           "descents", "inversions"}};
}

Scenario mallows_scenario(const std::string& q) {
  return {"mallows", {{"n", "100"}, {"q", q}}, 1e6, kFourStatistics};
}

Claim twin(const std::string& statistic, const std::string& image,
           DiscreteLaw (*law)(std::uint64_t, double)) {
  return {fmt::format("Ewens {} = record-biased {}, in law", statistic, image), kSlides,
          law_is(ewens_scenario(), statistic, [law] { return law(100, 10); })};
}

}  // namespace

void add_related_models(std::vector<Claim>& claims) {
  claims.insert(claims.end(), {sampler_law("restaurant"),
                               sampler_law("word"),
                               sampler_law("diagram"),
                               {"Ewens permutations have weight theta^cycles", kSlides,
                                has_weights("ewens", {{"theta", "2.5"}}, 2.5, "cycles")},
                               {"Mallows permutations have weight q^inversions", kStarr,
                                has_weights("mallows", {{"q", "0.7"}}, 0.7, "inversions")},
                               {"the exact means of Ewens permutations", kDerived,
                                means_are_exact(ewens_scenario())},
                               {"the exact means of Mallows permutations", kDerived,
                                all_of({means_are_exact(mallows_scenario("0.95")),
                                        means_are_exact(mallows_scenario("1.02"))})},
                               twin("cycles", "records", record_biased::records_law),
                               twin("anti_exceedances", "descents", record_biased::descents_law),
                               twin("smallest_cycle_maximum", "first", record_biased::first_law)});
}

}  // namespace foata::permutation_topic
