#include "host/plot/documents.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"

namespace foata::plot {
namespace {

using Drawing = Figure (*)(const Documents&, const Selection&);

const std::map<std::string, Drawing>& drawings() {
  static const std::map<std::string, Drawing> by_format{
      {"foata-bench", draw_bench},    {"foata-explore", draw_exploration},
      {"foata-result", draw_results}, {"foata-sweep", draw_sweep},
      {"foata-verify", draw_verify},  {"foata-estimators", draw_estimators},
  };
  return by_format;
}

double number_of(const Json& value) { return value.is_null() ? NAN : value.get<double>(); }

}  // namespace

Figure figure_of(const Documents& documents, const Selection& selection) {
  try {
    const std::string format = documents.at(0).at("format");
    for (const Json& document : documents) {
      const std::string other = document.at("format");
      if (other != format)
        throw BadInput(fmt::format("a {} and a {} cannot share a figure", format, other));
    }
    if (!drawings().contains(format)) throw BadInput(fmt::format("a {} has no figure", format));
    return drawings().at(format)(documents, selection);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw BadInput(fmt::format("the document is damaged: {}", reason.substr(reason.find(' ') + 1)));
  }
}

std::vector<std::string> select(const std::vector<std::string>& available,
                                const Selection& selection) {
  if (selection.empty() || std::ranges::count(selection, "all") > 0) return available;
  for (const std::string& name : selection) {
    if (std::ranges::count(available, name) == 0) {
      throw BadInput(fmt::format("--stats must be all or a list from {}, not '{}'",
                                 fmt::join(available, ", "), name));
    }
  }
  return selection;
}

std::size_t index_of(const std::string& name, std::vector<std::string>& names) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return index;
}

double number_at(const Json& object, const std::string& name) {
  return object.contains(name) ? number_of(object.at(name)) : NAN;
}

std::vector<double> numbers_at(const Json& object, const std::string& name) {
  std::vector<double> numbers;
  if (!object.contains(name)) return numbers;
  for (const Json& value : object.at(name)) numbers.push_back(number_of(value));
  return numbers;
}

std::string with_symbols(const std::string& text) {
  static const std::map<std::string, std::string> letters{
      {"theta", "θ"}, {"lambda", "λ"}, {"alpha", "α"}, {"beta", "β"}};
  std::string result;
  for (auto start = text.begin(); start != text.end();) {
    const auto end = std::max(start + 1, std::find_if_not(start, text.end(), [](unsigned char c) {
                                return std::isalpha(c) != 0;
                              }));
    const std::string word(start, end);
    result += letters.contains(word) ? letters.at(word) : word;
    start = end;
  }
  return result;
}

}  // namespace foata::plot
