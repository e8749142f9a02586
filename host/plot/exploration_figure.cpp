// The views of `explore`.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"

namespace foata::plot {
namespace {

constexpr std::size_t kMostScatterDots = 10'000;  // in a panel
constexpr std::size_t kMostInMatrix = 6;

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return with_symbols(name);
}

// `quantity` is "values" or what the view derives from them. A parameter has one value a point.
std::vector<double> values_of(const Json& point, const std::string& name,
                              const std::string& quantity = "values") {
  if (point.at("statistics").contains(name))
    return numbers_at(point.at("statistics").at(name), quantity);
  std::vector<double> values(point.at("statistics").front().at("values").size(),
                             point.at("parameters").at(name));
  return values;
}

// A colour for each point, or for each curve if the points lie along the axis anyway.
std::vector<Trace> traces_of(const Json& document, const std::string& x, const std::string& y,
                             const std::string& quantity, const char* group) {
  const Json& points = document.at("points");
  std::vector<std::string> labels;
  std::vector<Trace> traces;
  for (const Json& point : points) {
    const std::string label = point.at(group);
    const std::size_t index = index_of(label, labels);
    if (index == traces.size())
      traces.push_back({Style::dots, with_symbols(label), static_cast<int>(index)});
    const std::vector<double> across = values_of(point, x);
    const std::vector<double> up = values_of(point, y, quantity);
    const auto count = static_cast<std::ptrdiff_t>(
        std::min({across.size(), up.size(), 1 + kMostScatterDots / points.size()}));
    traces[index].x.insert(traces[index].x.end(), across.begin(), across.begin() + count);
    traces[index].y.insert(traces[index].y.end(), up.begin(), up.begin() + count);
  }
  return traces;
}

Panel scatter(const Json& document, const std::string& x, const std::string& y,
              const std::string& quantity, const std::string& label) {
  const bool is_parameter = !document.at("points").at(0).at("statistics").contains(x);
  return {.x = {.label = spaced(x)},
          .y = {.label = spaced(label)},
          .traces = traces_of(document, x, y, quantity, is_parameter ? "curve" : "label")};
}

void add_fits(const Json& document, const std::string& x, const std::string& y, Panel& panel) {
  for (const Trace& fitted : traces_of(document, x, y, "fit", "curve")) {
    Trace line{.style = Style::line, .colour = kBlack};
    std::map<double, double> by_x;
    for (std::size_t k = 0; k < fitted.x.size(); ++k) {
      if (std::isfinite(fitted.x[k] + fitted.y[k])) by_x[fitted.x[k]] = fitted.y[k];
    }
    if (by_x.empty()) continue;
    line.x = {by_x.begin()->first, by_x.rbegin()->first};
    line.y = {by_x.begin()->second, by_x.rbegin()->second};
    panel.traces.push_back(line);
  }
}

std::array<Panel, 2> smooth_and_rough(const Json& document, const std::string& view,
                                      const std::string& y) {
  const std::string x = document.at("against");
  if (view == "ratio") {
    return {scatter(document, x, y, "ratio", y + " / " + x),
            scatter(document, x, y, "difference", y + " − " + x)};
  }
  const bool is_log = view == "log-log";
  Panel smooth = scatter(document, x, y, "values", y);
  add_fits(document, x, y, smooth);
  Panel rough = is_log ? scatter(document, x, y, "over_fit", y + " / fit")
                       : scatter(document, x, y, "residual", "residual");
  rough.references = {{.at = is_log ? 1.0 : 0.0}};
  smooth.x.logarithmic = smooth.y.logarithmic = rough.x.logarithmic = is_log;
  return {smooth, rough};
}

Panel boxes(const Json& document, const std::string& statistic) {
  constexpr double kHalf = 0.3;
  Panel panel{.y = {.label = spaced(statistic)}};
  for (const Json& point : document.at("points")) {
    const auto at = static_cast<double>(panel.x.categories.size());
    panel.x.categories.push_back(with_symbols(point.at("label")));
    const std::vector<double> box = numbers_at(point.at("statistics").at(statistic), "box");
    if (box.size() != 5) throw BadInput("a box needs five numbers");
    const auto stroke = [&](std::vector<double> x, std::vector<double> y) {
      panel.traces.push_back({.x = std::move(x), .y = std::move(y)});
    };
    const double left = at - kHalf;
    const double right = at + kHalf;
    stroke({left, right, right, left, left}, {box[1], box[1], box[3], box[3], box[1]});
    stroke({left, right}, {box[2], box[2]});
    stroke({at, at}, {box[0], box[1]});
    stroke({at, at}, {box[3], box[4]});
    Trace outliers{.style = Style::points, .colour = kBlack};
    for (const double value : values_of(point, statistic)) {
      if ((value < box[0] || value > box[4]) && outliers.y.size() < kMostScatterDots / 10)
        outliers.y.push_back(value);
    }
    outliers.x.assign(outliers.y.size(), at);
    panel.traces.push_back(outliers);
  }
  return panel;
}

}  // namespace

Figure draw_exploration(const Documents& documents, const Selection& selection) {
  if (documents.size() > 1)
    throw BadInput("an exploration is drawn alone; list its settings in one command");
  const Json& document = documents.front();
  const std::string view = document.at("view");
  const std::vector<std::string> statistics = select(document.at("statistics"), selection);
  Figure figure{.title = with_symbols(document.at("title"))};
  if (view == "matrix" && (statistics.size() < 2 || statistics.size() > kMostInMatrix)) {
    throw BadInput(
        fmt::format("a matrix of scatter plots takes 2 to {} statistics; choose them with --stats",
                    kMostInMatrix));
  }
  for (const std::string& y : statistics) {
    if (view == "box") {
      figure.panels.push_back(boxes(document, y));
    } else if (view == "matrix") {
      figure.columns = statistics.size();
      for (const std::string& x : statistics) {
        figure.panels.push_back(x == y ? boxes(document, y) : scatter(document, x, y, "values", y));
        figure.panels.back().square = true;
      }
    } else if (document.at("against") != y) {
      figure.columns = 2;
      std::ranges::move(smooth_and_rough(document, view, y), std::back_inserter(figure.panels));
    }
  }
  return figure;
}

}  // namespace foata::plot
