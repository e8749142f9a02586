// Each statistic along the axis of a sweep and, below it, its ratio to the limit.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"
#include "host/plot/gap_map.hpp"
#include "host/plot/sweep_figure.hpp"

namespace foata::plot {
namespace {

// Without an axis, the curves of a sweep are single points, which stand side by side.
Curve read_curve(const Json& document, const Json& course, std::vector<std::string>& categories) {
  const std::string axis = document.at("axis");
  const std::string label = course.at("curve");
  const std::string name = course.at("statistic");
  Curve curve{.label = axis.empty() ? "" : with_symbols(label)};
  for (const Json& point : document.at("points")) {
    if (point.at("curve") != label || !point.at("statistics").contains(name)) continue;
    const Json& statistic = point.at("statistics").at(name);
    if (axis.empty()) categories.push_back(with_symbols(label));
    curve.x.push_back(axis.empty() ? static_cast<double>(categories.size() - 1)
                                   : number_at(point.at("parameters"), axis));
    curve.sampled.push_back(number_at(statistic, "mean"));
    curve.standard_error.push_back(number_at(statistic, "standard_error"));
    curve.exact.push_back(number_at(statistic.at("exact"), "mean"));
    curve.limit.push_back(number_at(statistic, "limit"));
  }
  return curve;
}

bool has_any(const std::vector<double>& values) {
  return std::ranges::any_of(values, [](double value) { return std::isfinite(value); });
}

bool spans(const std::vector<Curve>& curves, std::vector<double> Curve::*member, double factor) {
  double least = INFINITY;
  double greatest = 0;
  for (const Curve& curve : curves) {
    for (const double value : curve.*member) {
      least = std::fmin(least, value);
      greatest = std::fmax(greatest, value);
    }
  }
  return least > 0 && greatest >= factor * least;
}

// A line needs two points, so a single value becomes a short level one.
Trace line_through(Style style, int colour, const std::vector<double>& x,
                   const std::vector<double>& y) {
  if (x.size() != 1) return {style, "", colour, x, y};
  return {style, "", colour, {x[0] - 0.25, x[0] + 0.25}, {y[0], y[0]}};
}

}  // namespace

Curve over_limit(Curve curve) {
  for (std::size_t k = 0; k < curve.x.size(); ++k) {
    const double limit = curve.limit[k] == 0 ? NAN : curve.limit[k];
    curve.sampled[k] /= limit;
    curve.standard_error[k] /= std::abs(limit);
    curve.exact[k] /= limit;
    curve.limit[k] = NAN;
  }
  return curve;
}

Panel curves_panel(const std::vector<Curve>& curves, const std::string& axis,
                   const std::string& quantity) {
  constexpr double kDeviations = 1.96;
  Panel panel{
      .x = {.label = with_symbols(axis), .logarithmic = spans(curves, &Curve::x, 50)},
      .y = {.label = quantity,
            .logarithmic = spans(curves, &Curve::sampled, 10) || spans(curves, &Curve::exact, 10)}};
  int colour = 0;
  for (const Curve& curve : curves) {
    const auto add_line = [&](Style style, const std::vector<double>& y, const char* name) {
      Trace& line = panel.traces.emplace_back(line_through(style, colour, curve.x, y));
      const bool is_known = std::ranges::any_of(y, [](double value) { return !std::isnan(value); });
      if (colour == 0 && is_known) line.label = name;
    };
    add_line(Style::line, curve.exact, "exact");
    add_line(Style::dashed, curve.limit, "formula");
    Trace& points = panel.traces.emplace_back(
        Trace{Style::points,
              curve.label.empty() && colour == 0 ? "sampled, with 95% interval" : curve.label,
              colour, curve.x, curve.sampled});
    for (const double error : curve.standard_error) {
      points.error.push_back(std::isnan(error) ? 0 : kDeviations * error);
    }
    colour += curve.label.empty() ? 0 : 1;
  }
  std::erase_if(panel.traces, [](const Trace& trace) { return !has_any(trace.y); });
  return panel;
}

Figure draw_sweep(const Documents& documents, const Selection& selection) {
  const std::string axis = documents.front().at("axis");
  std::vector<std::string> names;
  for (const Json& document : documents) {
    if (document.at("axis") != axis)
      throw BadInput("sweeps along different axes cannot share a figure");
    for (const Json& course : document.at("growth")) {
      const std::string name = course.at("statistic");
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  Figure figure{.title =
                    (documents.size() == 1 ? with_symbols(documents[0].at("title")) : "Sweeps")};
  std::vector<Panel> maps;
  for (const Json& document : documents) {
    std::ranges::move(gap_maps(document), std::back_inserter(maps));
  }
  if (!maps.empty()) names.emplace_back("gaps");
  std::vector<Panel> ratio_panels;
  for (const std::string& name : select(names, selection)) {
    if (name == "gaps") {
      figure.panels.insert(figure.panels.end(), maps.begin(), maps.end());
      continue;
    }
    std::vector<Curve> curves;
    std::vector<Curve> ratios;
    std::vector<std::string> categories;
    for (const Json& document : documents) {
      for (const Json& course : document.at("growth")) {
        if (course.at("statistic") != name) continue;
        Curve& curve = curves.emplace_back(read_curve(document, course, categories));
        if (documents.size() > 1 && !axis.empty()) {
          curve.label = fmt::format("{} {}", with_symbols(document.at("title")), curve.label);
        }
        ratios.push_back(over_limit(curve));
      }
    }
    figure.panels.push_back(curves_panel(curves, axis, "mean " + name));
    Panel ratio = curves_panel(ratios, axis, name + " / limit");
    figure.panels.back().x.categories = ratio.x.categories = categories;
    ratio.references = {{.at = 1}};
    if (!ratio.traces.empty()) ratio_panels.push_back(std::move(ratio));
  }
  if (figure.panels.size() > 1 && ratio_panels.size() == figure.panels.size()) {
    figure.columns = figure.panels.size();
  }
  figure.panels.insert(figure.panels.end(), ratio_panels.begin(), ratio_panels.end());
  return figure;
}

}  // namespace foata::plot
