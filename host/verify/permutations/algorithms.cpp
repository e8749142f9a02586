// Insertion sort and the two min-max searches on record-biased inputs.
#include <fmt/format.h>

#include "host/theory/permutations/record_biased_limits.hpp"
#include "host/verify/permutations/claims.hpp"

namespace foata::permutation_topic {
namespace {

constexpr const char* kNaive = "minmax_naive_misses";
constexpr const char* kPairs = "minmax_pairs_misses";

Scenario searches(const std::string& theta, int bits) {
  return {"record-biased",
          {{"n", "1000"}, {"theta", theta}, {"predictor-bits", std::to_string(bits)}},
          1e5,
          {kNaive, kPairs}};
}

Predictor predictor_of(int bits) { return bits == 1 ? Predictor::kOneBit : Predictor::kTwoBit; }

Check grows_like(const Scenario& scenario, const std::string& statistic, Sequence limit) {
  return is_asymptotic(exact_moment(scenario, statistic), std::move(limit), far_sizes());
}

Claim insertion_sort() {
  Scenario scenario = record_biased_at(100, "50", 2e6);
  scenario.statistics = {"insertion_comparisons"};
  const auto extra = formula_in_n("n-1-(digamma(50+n)-digamma(51))");
  return {"insertion sort compares once per inversion, and per entry that is no new minimum",
          kDerived,
          mean_is(scenario, "insertion_comparisons",
                  exact_moment(scenario, "inversions")(100) + extra(100))};
}

Claim naive_wins(int bits, const char* naive, const char* pairs) {
  const Scenario scenario = searches("1", bits);
  return {fmt::format("{}-bit predictor, uniform: naive misses {}, pairs {}", bits, naive, pairs),
          kPredictions,
          all_of({mean_is(scenario, kNaive, naive), mean_is(scenario, kPairs, pairs),
                  mean_is_less(scenario, kNaive, scenario, kPairs)})};
}

Claim uniform_limits(int bits) {
  const Scenario scenario = searches("1", bits);
  const std::string naive = fmt::format("{}*log(n)", 4 / bits);
  return {fmt::format("{}-bit predictor, uniform: naive ~ {}, pairs ~ n/4", bits, naive),
          kPredictions,
          all_of({grows_like(scenario, kNaive, formula_in_n(naive)),
                  grows_like(scenario, kPairs, formula_in_n("n/4"))})};
}

Claim pairs_wins(int bits, const char* naive, const char* pairs) {
  const Scenario scenario = searches("n", bits);
  const auto has_limit = [&](const char* statistic, MinMaxSearch search, const char* published) {
    const auto limit = [bits, search] {
      return record_biased::mispredictions_limit(1, search, predictor_of(bits));
    };
    return all_of({number_is(limit, published),
                   grows_like(scenario, statistic, [limit](double n) { return n * limit(); }),
                   mean_is_exact(scenario, statistic)});
  };
  return {
      fmt::format("{}-bit predictor, theta = n: naive ~ {} n, pairs ~ {} n", bits, naive, pairs),
      kPredictions,
      all_of({has_limit(kNaive, MinMaxSearch::kNaive, naive),
              has_limit(kPairs, MinMaxSearch::kPairs, pairs),
              mean_is_less(scenario, kPairs, scenario, kNaive)})};
}

Claim crossover(int bits, const char* lambda) {
  const Scenario below = searches("0.25*n", bits);
  const Scenario above = searches("0.4*n", bits);
  return {fmt::format("{}-bit predictor: pairs misses less from theta = {} n", bits, lambda),
          kPredictions,
          all_of({number_is([bits] { return record_biased::crossover_lambda(predictor_of(bits)); },
                            lambda),
                  mean_is_less(below, kNaive, below, kPairs),
                  mean_is_less(above, kPairs, above, kNaive)})};
}

}  // namespace

void add_algorithms(std::vector<Claim>& claims) {
  claims.insert(
      claims.end(),
      {insertion_sort(), naive_wins(1, "23.94", "271.18"), naive_wins(2, "13.87", "262.48"),
       uniform_limits(1), uniform_limits(2), pairs_wins(1, "0.3863", "0.2717"),
       pairs_wins(2, "0.3466", "0.2137"), crossover(1, "0.305159"), crossover(2, "0.333513")});
}

}  // namespace foata::permutation_topic
