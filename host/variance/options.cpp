#include "host/variance/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <sstream>

#include "foata/core/error.hpp"
#include "foata/core/unit_sums.hpp"

namespace foata::variance {
namespace {

constexpr std::string_view kOneWord = "word:";

std::vector<ControlChoice> parse_controls(const std::string& text) {
  std::vector<ControlChoice> controls;
  std::istringstream list(text + ',');
  for (std::string entry; std::getline(list, entry, ',');) {
    std::erase(entry, ' ');
    const std::size_t equals = entry.find('=');
    ControlChoice control{entry.substr(0, equals)};
    if (equals != std::string::npos) {
      control.coefficient = evaluate(entry.substr(equals + 1)).value_or(NAN);
      if (!std::isfinite(*control.coefficient) || control.statistic == "all") {
        throw BadInput(fmt::format(
            "--control takes a fixed coefficient as STATISTIC=NUMBER, not as '{}'", entry));
      }
    }
    if (std::ranges::count(controls, control.statistic, &ControlChoice::statistic) > 0)
      throw BadInput(fmt::format("--control names '{}' twice", control.statistic));
    controls.push_back(std::move(control));
  }
  return controls;
}

}  // namespace

Options::Options(const ParameterTexts& texts) : conditional(texts.contains("conditional")) {
  for (const auto& [name, text] : texts) {
    if (std::ranges::count(kOptionNames, name) == 0)
      throw BadInput(fmt::format("there is no estimator option --{}", name));
  }
  if (texts.contains("control")) controls = parse_controls(texts.at("control"));
  if (texts.contains("antithetic")) coupling = Coupling::antithetic();
  if (!texts.contains("stratify")) {
    if (texts.contains("strata")) throw BadInput("--strata needs --stratify");
    return;
  }
  if (texts.contains("antithetic")) throw BadInput("choose one of --antithetic and --stratify");

  const std::string& by = texts.at("stratify");
  const uint32_t count = texts.contains("strata")
                             ? low(parse_count("strata", texts.at("strata"), 2, kMostStrata))
                             : kMostStrata;
  if (by == "words") {
    coupling = Coupling::every_word();
    if (count != coupling.unit())
      throw BadInput(fmt::format("--stratify words has {} strata, not {}", coupling.unit(), count));
    return;
  }
  strata = count;
  if (by.empty()) throw BadInput("--stratify must be words, word:J or a statistic, not ''");
  if (!by.starts_with(kOneWord)) {
    classes_of = by;
    return;
  }
  if (!std::has_single_bit(count))
    throw BadInput(fmt::format("--strata must be 2, 4, 8 or 16 for one word, not {}", count));
  const uint64_t word = parse_count("stratify word:J", by.substr(kOneWord.size()), 0, ~0U);
  coupling = Coupling::one_word(low(word), static_cast<uint32_t>(std::countr_zero(count)));
}

std::string Options::describe_design() const {
  switch (coupling.kind) {
    case Coupling::Kind::antithetic: return "antithetic pairs";
    case Coupling::Kind::every_word: return "Latin hypercubes";
    case Coupling::Kind::one_word: return "strata of one word";
    case Coupling::Kind::none: break;
  }
  return classes_of.empty() ? "" : "classes of " + classes_of;
}

void add_change(const std::string& text, ParameterTexts& versus) {
  const std::size_t equals = text.find('=');
  const std::string name = boost::trim_copy(text.substr(0, equals));
  if (name.empty())
    throw BadInput(fmt::format("--versus must be NAME=VALUE, such as theta=2, not '{}'", text));
  const std::string value =
      equals == std::string::npos ? "true" : boost::trim_copy(text.substr(equals + 1));
  if (!versus.emplace(name, value).second)
    throw BadInput(fmt::format("--versus changes {} twice; it makes one second setting", name));
}

std::string as_typed(const ParameterTexts& estimator) {
  std::string text;
  for (const auto& [name, value] : estimator) {
    const bool is_flag = name == "antithetic" || name == "conditional";
    text += fmt::format("{}--{}{}", text.empty() ? "" : " ", name, is_flag ? "" : ' ' + value);
  }
  return text;
}

}  // namespace foata::variance
