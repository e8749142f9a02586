#include "host/sweep/assertion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/io/result_text.hpp"

namespace foata {
namespace {

// Each sign before any that starts it.
constexpr std::pair<std::string_view, Relation> kSigns[]{
    {"==", Relation::equal},    {"<=", Relation::at_most}, {">=", Relation::at_least},
    {"=", Relation::equal},     {"<", Relation::less},     {">", Relation::greater},
    {"~", Relation::asymptotic}};

bool unwrap(std::string& text, std::string_view opening) {
  if (!text.starts_with(opening) || !text.ends_with(')')) return false;
  text = text.substr(opening.size(), text.size() - opening.size() - 1);
  return true;
}

}  // namespace

Assertion::Assertion(const std::string& typed, const Model& model) : text(typed) {
  const std::size_t at = typed.find_first_of("=~<>");
  if (at == std::string::npos) {
    throw BadInput(fmt::format(
        "--claim must be a statistic, one of = ~ < <= >= >, and a formula, not '{}'", typed));
  }
  const auto* sign = std::ranges::find_if(kSigns, [&](const auto& each) {
    return typed.compare(at, each.first.size(), each.first) == 0;
  });
  relation = sign->second;
  formula = typed.substr(at + sign->first.size());
  formula.erase(0, formula.find_first_not_of(' '));
  formula.erase(formula.find_last_not_of(' ') + 1);
  statistic = typed.substr(0, at);
  std::erase(statistic, ' ');
  of_variance = unwrap(statistic, "var(");
  if (!of_variance) unwrap(statistic, "mean(");

  std::vector<std::string_view> names;
  for (const StatisticInfo& info : model.statistics) names.push_back(info.name);
  if (std::ranges::count(names, statistic) == 0) {
    throw BadInput(fmt::format("--claim must start with STAT or var(STAT) for one of {}, not '{}'",
                               fmt::join(names, ", "), typed.substr(0, at)));
  }
}

double Assertion::value_at(const Parameters& parameters) const {
  const Variables variables = parameters.numbers();
  // A further sign would make the formula a truth value.
  const bool has_sign =
      formula.find_first_of("=<>") != std::string::npos && formula.find('?') == std::string::npos;
  const std::optional<double> value = has_sign ? std::nullopt : evaluate(formula, variables);
  if (!value) {
    std::vector<std::string_view> names;
    for (const auto& variable : variables) names.push_back(variable.first);
    throw BadInput(fmt::format("--claim must end with a formula in {}, not '{}'",
                               fmt::join(names, ", "), formula));
  }
  if (!std::isfinite(*value)) {
    throw BadInput(fmt::format(
        "--claim: {}",
        describe_setting(fmt::format("'{}' is not finite at this point", formula), parameters)));
  }
  return *value;
}

}  // namespace foata
