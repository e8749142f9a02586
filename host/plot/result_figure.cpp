#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/driver/exact.hpp"
#include "host/io/result_json.hpp"
#include "host/models/model.hpp"
#include "host/plot/captions.hpp"
#include "host/plot/result_panels.hpp"

namespace foata::plot {
namespace {

bool has(const Selection& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

std::vector<std::string> names_in(const Documents& results, std::string_view part) {
  std::vector<std::string> names;
  for (const Json& result : results) {
    for (const auto& entry : member(result, {part}).items()) index_of(entry.key(), names);
  }
  return names;
}

// A pipe or a device cannot be read a second time.
bool can_be_repeated(const Request& request) {
  return std::ranges::none_of(find_model(request.model).parameters, [&](const ParameterInfo& info) {
    const auto* text = std::get_if<ParameterInfo::Text>(&info.kind);
    if (text == nullptr || text->placeholder != "FILE" || !request.parameters.contains(info.name))
      return false;
    const std::string& path = request.parameters.at(info.name);
    std::error_code unknown;
    return path == "-" || path.starts_with("/dev/") ||
           !std::filesystem::is_regular_file(path, unknown);
  });
}

// They differ if a file that the parameters name has changed since.
bool means_agree(const Json& result, const Result& theory) {
  return std::ranges::all_of(theory.statistics, [&](const StatisticResult& statistic) {
    const Json& saved = member(result, {"statistics", statistic.name, "exact", "mean"});
    return !saved.is_number() || !statistic.exact ||
           std::abs(saved.get<double>() - statistic.exact->mean) <=
               1e-9 * std::abs(statistic.exact->mean);
  });
}

// The laws and grids that the chosen panels need and the result lacks; null if none can be had.
Json missing_theory(const Json& result, const Selection& chosen) {
  Request request{.model = result.at("model")};
  for (const auto& [name, value] : result.at("parameters").items())
    request.parameters[name] = value.is_string() ? value.get<std::string>() : value.dump();
  for (const auto& [name, statistic] : member(result, {"statistics"}).items()) {
    if (has(chosen, name) && member(statistic, {"exact", "distribution"}).is_null())
      request.statistics.push_back(name);
  }
  const bool needs_grids = (has(chosen, "grid") || has(chosen, "residual")) &&
                           result.contains("grid") && member(result, {"grid", "exact"}).is_null();
  if (!needs_grids) request.parameters.erase("grid");
  if (!needs_grids && request.statistics.empty()) return {};
  try {
    if (!can_be_repeated(request)) return {};
    const Result theory =
        exact_theory(request, request.statistics.empty() ? Laws::quick : Laws::within_limits);
    return means_agree(result, theory) ? to_json(theory) : Json();
  } catch (const BadInput&) {
    return {};  // The samples can be drawn without the model.
  }
}

[[noreturn]] void refuse_bare_means(const Json& result) {
  const std::string model = result.at("model");
  const bool can_observe =
      std::ranges::count(find_model(model).parameters, "observe", &ParameterInfo::name) > 0 &&
      !result.at("parameters").contains("observe");
  throw BadInput(fmt::format(
      "no exact distribution of these statistics is known, so there is nothing to draw; {}"
      "use `foata run {} ... --plot` for their histograms",
      can_observe ? "add --observe 20 for their means in time, or " : "", model));
}

}  // namespace

const Json& member(const Json& object, std::initializer_list<std::string_view> path) {
  static const Json nothing;
  const Json* reached = &object;
  for (const std::string_view name : path) {
    const auto found = reached->find(std::string(name));
    if (found == reached->end()) return nothing;
    reached = &*found;
  }
  return *reached;
}

const Json& known(const Shown& shown, std::initializer_list<std::string_view> path) {
  const Json& own = member(*shown.result, path);
  return own.is_null() ? member(*shown.theory, path) : own;
}

Figure draw_results(const Documents& documents, const Selection& selection) {
  for (const Json& document : documents) {
    if (const int version = document.at("version"); version > kResultVersion)
      throw BadInput(fmt::format("a result of version {} needs a newer foata", version));
  }
  const std::vector<std::string> statistics = names_in(documents, "statistics");
  const std::vector<std::string> series = names_in(documents, "series");
  Selection available = statistics;
  for (const std::string& name : series) index_of(name, available);
  const bool has_grid = !names_in(documents, "grid").empty();
  const Selection of_grid{"grid", "residual"};
  if (has_grid) available.insert(available.end(), of_grid.begin(), of_grid.end());
  const Selection chosen = has_grid && selection.empty() ? of_grid : select(available, selection);

  const Captions captions = captions_of(documents);
  Documents theories;
  for (const Json& document : documents) theories.push_back(missing_theory(document, chosen));
  ShownResults results;
  for (std::size_t k = 0; k < documents.size(); ++k)
    results.push_back({&documents[k], &theories[k], captions.own[k], static_cast<int>(k)});

  Figure figure{.title = captions.shared};
  std::vector<Panel>& panels = figure.panels;
  for (const std::string& name : chosen) {
    if (has(statistics, name)) panels.push_back(histogram_panel(results, name));
    if (has(series, name)) panels.push_back(series_panel(results, name));
    if (!has(of_grid, name)) continue;
    std::ranges::move(name == "grid" ? density_panels(results) : residual_panels(results),
                      std::back_inserter(panels));
  }
  std::erase_if(panels, [](const Panel& panel) { return panel.traces.empty() && !panel.heat_map; });
  if (panels.empty() && !documents.front().contains("samples"))
    refuse_bare_means(documents.front());
  // A statistic of a comparison has a row: its two settings, and their difference.
  if (documents.front().contains("versus") && selection.empty()) figure.columns = 3;
  // Each residual goes under its grid.
  if (chosen == of_grid && documents.size() > 1 && documents.size() <= 4)
    figure.columns = documents.size();
  return figure;
}

}  // namespace foata::plot
