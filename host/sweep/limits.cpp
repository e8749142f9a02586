// The table of five regimes by four statistics is that of Auger, Bouvel, Nicaud and Pivoteau,
// "Analysis of Algorithms for Permutations Biased by Their Number of Records", with theta written
// for its powers of n so that a constant factor carries through.
#include "host/sweep/limits.hpp"

#include <array>
#include <cmath>

#include "host/theory/permutations/record_biased_limits.hpp"

namespace foata {
namespace {

enum class Regime { fixed, sublinear, linear, superlinear };

// Empty unless theta is a positive multiple of a power of n.
std::optional<Regime> regime_of(const std::string& theta) {
  constexpr double kSlack = 1e-6;
  const auto log_at = [&](double n) { return std::log(evaluate(theta, {{"n", n}}).value_or(0)); };
  const double power = (log_at(1e18) - log_at(1e15)) / std::log(1e3);
  const double earlier = (log_at(1e15) - log_at(1e12)) / std::log(1e3);
  if (!(std::abs(power - earlier) < kSlack && power > -kSlack)) return std::nullopt;
  if (power < kSlack) return Regime::fixed;
  if (std::abs(power - 1) < kSlack) return Regime::linear;
  return power < 1 ? Regime::sublinear : Regime::superlinear;
}

Variables variables_of(const Parameters& parameters) {
  Variables variables = parameters.numbers();
  variables.emplace("theta", 1);
  return variables;
}

Limit by_formula(const std::string& formula) {
  return {formula, [formula](const Parameters& parameters) {
            return evaluate(formula, variables_of(parameters)).value();
          }};
}

// The closed forms cancel at large lambda, so the value comes from the theory's integrals.
Limit by_lambda(const std::string& formula, Moments (*limit)(double), int power) {
  return {formula, [limit, power](const Parameters& parameters) {
            const auto n = static_cast<double>(parameters.count("n"));
            return limit(parameters.real("theta") / n).mean * std::pow(n, power);
          }};
}

std::optional<std::array<Limit, 4>> by_regime(std::string_view statistic) {
  if (statistic == "records") {
    return std::array{by_formula("theta*log(n)"), by_formula("theta*log(n/theta)"),
                      by_formula("theta*log1p(n/theta)"), by_formula("n")};
  }
  if (statistic == "descents") {
    return std::array{by_formula("n/2"), by_formula("n/2"), by_formula("n^2/(2*(theta+n))"),
                      by_formula("n^2/(2*theta)")};
  }
  if (statistic == "inversions") {
    return std::array{
        by_formula("n^2/4"), by_formula("n^2/4"),
        by_lambda("n^2/4-theta*(n-theta*log1p(n/theta))/2", record_biased::inversions_limit, 2),
        by_formula("n^3/(6*theta)")};
  }
  if (statistic == "first") {
    return std::array{by_formula("n/(theta+1)"), by_formula("n/theta"), by_formula("1+n/theta"),
                      by_formula("1")};
  }
  return std::nullopt;
}

// The statistic of record-biased permutations that has the same law.
std::string_view twin_of(std::string_view model, std::string_view statistic) {
  if (model == "record-biased") return statistic;
  if (model != "ewens" && model != "uniform") return "";
  if (statistic == "cycles") return "records";
  if (statistic == "exceedances" || statistic == "anti_exceedances") return "descents";
  if (statistic == "smallest_cycle_maximum") return "first";
  return model == "uniform" ? statistic : "";
}

}  // namespace

std::optional<Limit> known_limit(std::string_view model, const ParameterTexts& texts,
                                 std::string_view statistic) {
  const auto limits = by_regime(twin_of(model, statistic));
  if (!limits) return std::nullopt;
  const auto regime = regime_of(texts.contains("theta") ? texts.at("theta") : "1");
  if (!regime) return std::nullopt;
  return limits->at(static_cast<std::size_t>(*regime));
}

}  // namespace foata
