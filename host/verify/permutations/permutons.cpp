// Samples answer to the exact mean diagram at their own n, and the permuton to the trend of that
// diagram's distance from it.
#include "host/theory/permutations/ewens_grid.hpp"
#include "host/theory/permutations/mallows_grid.hpp"
#include "host/theory/permutations/record_biased_grid.hpp"
#include "host/theory/permutations/record_biased_limits.hpp"
#include "host/verify/frequencies.hpp"
#include "host/verify/permutations/claims.hpp"

namespace foata::permutation_topic {
namespace {

constexpr std::uint32_t kGridSize = 20;
constexpr double kPermutonLambda = 0.5;

// A model whose parameter is scaled with n so that it has a permuton.
struct Scaled {
  std::string model;
  std::string parameter;
  std::string formula;
  GridMass (*expected_grid)(std::uint64_t, double, std::uint32_t);
  GridMass (*permuton_grid)(double, std::uint32_t);
  double constant = 0;  // of the permuton

  GridMass expected(double n) const {
    return expected_grid(static_cast<std::uint64_t>(n), formula_in_n(formula)(n), kGridSize);
  }
};

Check samples_fill_grid(const Scaled& scaled, std::uint64_t n, double samples) {
  const Scenario scenario{scaled.model,
                          {{"n", std::to_string(n)},
                           {scaled.parameter, scaled.formula},
                           {"grid", std::to_string(kGridSize)}},
                          samples,
                          {"first"}};
  return [scaled, scenario, size = static_cast<double>(n)](Examiner& examiner, double level) {
    const Result& result = examiner.run(scenario);
    return judge_grid(result.grid.value(), scaled.expected(size), size,
                      result.sampling.value().samples, level);
  };
}

Check converges(const Scaled& scaled) {
  const auto distance = [scaled](double n) {
    return grid_distance(scaled.expected(n), scaled.permuton_grid(scaled.constant, kGridSize));
  };
  return all_of(
      {tends_to_zero(distance, geometric_sizes(100, 1e5)), samples_fill_grid(scaled, 1000, 2e4)});
}

}  // namespace

void add_permutons(std::vector<Claim>& claims) {
  const Scaled biased{
      "record-biased", "theta", "n/2", record_biased::expected_grid, record_biased::permuton_grid,
      kPermutonLambda};
  claims.insert(
      claims.end(),
      {{"theta = n/2: the mean diagram tends to the permuton", kPermuton, converges(biased)},
       {"theta = n/2: a single large permutation is near its mean diagram", kPermuton,
        samples_fill_grid(biased, 2'000'000, 1)},
       {"theta = n/2: the records are the mass on its curve", kPermuton,
        is_asymptotic(
            exact_moment(record_biased_at(1, "n/2", 0), "records"),
            [](double n) { return n * record_biased::mass_on_curve(kPermutonLambda); },
            far_sizes())},
       {"Ewens, theta = n/2: the mean diagram tends to the permuton", kDerived,
        converges({"ewens", "theta", "n/2", ewens::expected_grid, ewens::permuton_grid,
                   kPermutonLambda})},
       {"Mallows, q = exp(-4/n): the mean diagram tends to the permuton", kStarr,
        converges(
            {"mallows", "q", "exp(-4/n)", mallows::expected_grid, mallows::permuton_grid, 4})}});
}

}  // namespace foata::permutation_topic
