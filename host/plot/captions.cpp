#include "host/plot/captions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "host/plot/scale.hpp"

namespace foata::plot {
namespace {

using Phrases = std::vector<std::string>;

Phrases phrases_of(const std::string& model, const Json& parameters) {
  Phrases phrases{model};
  for (const auto& [name, value] : parameters.items()) {
    if (name == "grid") continue;
    const std::string text = value.is_number()   ? typeset(value.get<double>())
                             : value.is_string() ? shortened(value.get<std::string>(), 32)
                                                 : "";
    phrases.push_back(with_symbols(name) + (text.empty() ? "" : " = " + text));
  }
  return phrases;
}

std::string joined(const Phrases& phrases) { return fmt::to_string(fmt::join(phrases, ", ")); }

}  // namespace

std::string caption_of(const std::string& model, const Json& parameters) {
  return joined(phrases_of(model, parameters));
}

Captions captions_of(const Documents& results) {
  std::vector<Phrases> all;
  for (const Json& result : results) {
    all.push_back(phrases_of(result.at("model"), result.at("parameters")));
    if (result.contains("versus")) {
      for (const std::string& phrase :
           phrases_of(result.at("model"), result.at("versus").at("parameters"))) {
        if (std::ranges::count(all.back(), phrase) == 0) all.back().push_back("versus " + phrase);
      }
    }
    all.back().push_back(result.contains("samples") ? count_of_samples(result.at("samples"))
                                                    : "exact");
  }
  const auto is_shared = [&](const std::string& phrase) {
    return std::ranges::all_of(
        all, [&](const Phrases& phrases) { return std::ranges::count(phrases, phrase) > 0; });
  };
  Phrases shared;
  std::ranges::copy_if(all.front(), std::back_inserter(shared), is_shared);
  Captions captions{joined(shared)};
  for (Phrases own : all) {
    std::erase_if(own, is_shared);
    if (own.empty() && all.size() > 1) own = {fmt::format("result {}", captions.own.size() + 1)};
    captions.own.push_back(results[captions.own.size()].value("label", joined(own)));
  }
  return captions;
}

std::string count_of_samples(double samples) {
  const bool is_power_of_ten =
      samples > 1000 && std::pow(10, std::round(std::log10(samples))) == samples;
  return (is_power_of_ten ? typeset(samples, 0) : typeset(samples, 16)) +
         (samples == 1 ? " sample" : " samples");
}

}  // namespace foata::plot
