#include "host/data/permutation_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "host/data/measure.hpp"
#include "host/io/table.hpp"
#include "host/theory/permutations/theories.hpp"

namespace foata {
namespace {

struct Family {
  std::string parameter;
  std::vector<std::string> statistics;  // the sufficient one, then those that check the fit
  FittedParameter (*fit)(std::span<const LengthCount>, __uint128_t);
  std::unique_ptr<Theory> (*theory)(uint64_t, double, uint32_t);
};

const Family& family_of(std::string_view model) {
  static const std::map<std::string_view, Family> families{
      {"record-biased",
       {"theta", {"records", "descents", "inversions"}, record_biased::fit, record_biased_theory}},
      {"ewens",
       {"theta",
        {"cycles", "fixed_points", "exceedances", "descents", "inversions"},
        ewens::fit,
        ewens_theory}},
      {"mallows", {"q", {"inversions", "descents", "records"}, mallows::fit, mallows_theory}}};
  return families.at(model);
}

std::vector<LengthCount> count_lengths(const Permutations& data) {
  std::map<uint64_t, uint64_t> counts;
  for (std::size_t s = 0; s < data.size(); ++s) ++counts[data[s].size()];
  std::vector<LengthCount> lengths;
  lengths.reserve(counts.size());
  for (const auto& [n, permutations] : counts) lengths.push_back({n, permutations});
  return lengths;
}

Uint128 total_of(std::span<const uint64_t> values) {
  return std::accumulate(values.begin(), values.end(), Uint128{0});
}

// Empty if the theory lacks a variance at one of the lengths.
std::optional<FitCheck> check(const Family& family, double parameter,
                              const std::vector<LengthCount>& lengths, const std::string& statistic,
                              Uint128 observed) {
  FitCheck result{.statistic = statistic, .observed = static_cast<double>(observed)};
  double variance = 0;
  for (const auto& [n, permutations] : lengths) {
    const std::optional<Moments> moments = family.theory(n, parameter, 1)->moments(statistic);
    if (!moments || !moments->variance) return std::nullopt;
    result.expected += static_cast<double>(permutations) * moments->mean;
    variance += static_cast<double>(permutations) * *moments->variance;
  }
  result.deviation = std::sqrt(variance);
  return result;
}

std::string format_extended(double value) {
  return std::isinf(value) ? "infinity" : format_number(value, 7);
}

}  // namespace

bool PermutationFit::is_bad() const { return std::ranges::any_of(checks, &FitCheck::is_bad); }

PermutationFit fit_permutations(std::string_view model, const Permutations& data) {
  const Family& family = family_of(model);
  const Measurements measured = measure(data, family.statistics);
  const std::vector<LengthCount> lengths = count_lengths(data);
  PermutationFit fit{std::string(model), family.parameter, family.statistics[0],
                     family.fit(lengths, total_of(measured.of(0)))};

  // There the data are the one permutation that the model allows.
  const double parameter = fit.estimate.value;
  if (std::isinf(parameter) || (model == "mallows" && parameter == 0)) return fit;
  for (std::size_t c = 1; c < family.statistics.size(); ++c) {
    const auto checked =
        check(family, parameter, lengths, family.statistics[c], total_of(measured.of(c)));
    if (checked) fit.checks.push_back(*checked);
  }
  return fit;
}

Json to_json(const PermutationFit& fit) {
  Json json{{"model", fit.model},
            {"parameter", fit.parameter},
            {"estimate", number_json(fit.estimate.value)},
            {"interval", {number_json(fit.estimate.lower), number_json(fit.estimate.upper)}},
            {"on_boundary", fit.estimate.on_boundary},
            {"log_likelihood", fit.estimate.log_likelihood},
            {"fits_badly", fit.is_bad()},
            {"checks", Json::array()}};
  for (const FitCheck& each : fit.checks) {
    json["checks"].push_back({{"statistic", each.statistic},
                              {"observed", each.observed},
                              {"expected", each.expected},
                              {"standard_deviation", each.deviation},
                              {"is_bad", each.is_bad()}});
  }
  return json;
}

std::string to_text(const PermutationFit& fit) {
  const FittedParameter& estimate = fit.estimate;
  std::string text = fmt::format(
      "{}, by maximum likelihood from the {}\n{} = {}{}, 95% interval {} to {}\nlog-likelihood "
      "{:.10g}\n",
      fit.model, fit.fitted_statistic, fit.parameter, format_extended(estimate.value),
      estimate.on_boundary ? " (a boundary estimate)" : "", format_extended(estimate.lower),
      format_extended(estimate.upper), estimate.log_likelihood);
  if (fit.checks.empty()) return text;
  Table table;
  table.add({"", "seen", "predicted", "std deviation"});
  std::string complaints;
  for (const FitCheck& each : fit.checks) {
    table.add({each.statistic, fmt::format("{:.0f}", each.observed),
               format_number(each.expected, 8), format_number(each.deviation, 3)});
    if (each.is_bad() && complaints.empty()) {
      complaints = fmt::format(
          "Warning: bad fit. The data have {:.0f} {} where the fitted model predicts about "
          "{:.0f}.\n"
          "The estimate and its interval do not describe these data.\n",
          each.observed, each.statistic, each.expected);
    }
  }
  return text + '\n' + table.text() + '\n' +
         (fit.is_bad() ? complaints : "These statistics agree with the fitted model.\n");
}

}  // namespace foata
