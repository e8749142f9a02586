#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/result_panels.hpp"

namespace foata::plot {
namespace {

constexpr double kErrorsInInterval = 1.96;
constexpr std::size_t kMostNamedBars = 150;
constexpr std::size_t kMostPoints = 2000;

// Evenly spaced entries, the first and the last among them.
std::vector<double> thinned(std::vector<double> values) {
  if (values.size() <= kMostPoints) return values;
  std::vector<double> kept;
  for (std::size_t k = 0; k < kMostPoints; ++k)
    kept.push_back(values[k * (values.size() - 1) / (kMostPoints - 1)]);
  return kept;
}

// Results share the axis of names, which grows as they bring new ones.
std::vector<double> places_of(const Json& series, std::map<std::string, double>& places,
                              Axis& axis) {
  if (!series.contains("labels")) return numbers_at(series, "points");
  std::vector<double> found;
  for (const Json& label : series.at("labels")) {
    const auto [place, is_new] = places.emplace(label, static_cast<double>(places.size()));
    if (is_new) axis.categories.push_back(label);
    found.push_back(place->second);
  }
  return found;
}

}  // namespace

Panel series_panel(const ShownResults& results, const std::string& series) {
  Panel panel;
  std::map<std::string, double> places;
  std::vector<Trace> on_top;
  for (const Shown& shown : results) {
    const Json& json = member(*shown.result, {"series", series});
    if (json.is_null()) continue;
    panel.title = json.at("title");
    const std::string axis = json.at("axis");
    if (panel.x.label.empty()) panel.x.whole_numbers = true;
    if (!panel.x.label.empty() && panel.x.label != axis && !json.contains("labels")) {
      throw BadInput(fmt::format(
          "{} cannot be drawn along both '{}' and '{}'; run the models on one clock, such as "
          "--clock tau, or leave it out with --stats",
          series, panel.x.label, axis));
    }
    panel.x.label = axis;
    Trace mean{.label = shown.label,
               .colour = shown.colour,
               .x = thinned(places_of(json, places, panel.x)),
               .y = thinned(numbers_at(json, "mean")),
               .error = thinned(numbers_at(json, "standard_error"))};
    for (double& error : mean.error) error *= kErrorsInInterval;
    const bool has_errors =
        std::ranges::any_of(mean.error, [](double error) { return error >= 0; });
    for (const double x : mean.x) panel.x.whole_numbers &= x == std::floor(x);
    std::vector<double> exact = thinned(numbers_at(json, "exact"));
    const bool is_sampled = !mean.y.empty();
    if (!is_sampled) mean.y = std::exchange(exact, {});
    if (mean.label.empty())
      mean.label = has_errors ? "mean, with 95% interval" : is_sampled ? "mean" : "exact";
    if (is_sampled || panel.y.label.empty()) panel.y.label = is_sampled ? "mean" : "exact value";

    const bool has_bars =
        json.contains("labels") && mean.x.size() * results.size() <= kMostNamedBars;
    if (has_bars) {
      const auto count = static_cast<double>(results.size());
      mean.style = Style::bars;
      mean.width = 0.8 / count;
      for (double& x : mean.x) x += (shown.colour - (count - 1) / 2) * mean.width;
    } else if (mean.x.size() == 1) {
      mean.style = Style::points;
    } else if (has_errors) {
      panel.traces.push_back({Style::band, "", shown.colour, mean.x, mean.y, mean.error});
    }
    if (!exact.empty()) {
      on_top.push_back({mean.style == Style::line ? Style::dashed : Style::points, "exact", kBlack,
                        mean.x, std::move(exact)});
    }
    panel.traces.push_back(std::move(mean));
  }
  panel.traces.insert(panel.traces.end(), on_top.begin(), on_top.end());
  return panel;
}

}  // namespace foata::plot
