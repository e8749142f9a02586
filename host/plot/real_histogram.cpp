// Densities of reals, and of heavy-tailed statistics on a logarithmic scale.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/histogram_layers.hpp"

namespace foata::plot {
namespace {

// A distribution function, linear between the edges of its bins.
struct Cumulative {
  std::vector<double> edges;
  std::vector<double> shares{0};

  double at(double x) const {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(edges, x) - edges.begin());
    if (after == 0 || after == edges.size()) return after == 0 ? 0 : shares.back();
    return std::lerp(shares[after - 1], shares[after],
                     (x - edges[after - 1]) / (edges[after] - edges[after - 1]));
  }
};

// Without the empty bins at either end.
Cumulative read_cumulative(const Json& bins, const char* masses_name, double total,
                           bool logarithmic) {
  const std::vector<double> masses = numbers_at(bins, masses_name);
  std::vector<double> edges = numbers_at(bins, "edges");
  for (std::size_t k = 0; !bins.contains("edges") && k <= masses.size(); ++k) {
    edges.push_back(number_at(bins, "first") + static_cast<double>(k) * number_at(bins, "width"));
  }
  if (edges.size() != masses.size() + 1 || !std::ranges::is_sorted(edges)) {
    throw BadInput("a histogram needs increasing edges, one more than it has bins");
  }
  Cumulative cumulative;
  std::size_t end = masses.size();
  while (end > 0 && masses[end - 1] == 0) --end;
  for (std::size_t k = 0; k < end; ++k) {
    if (cumulative.edges.empty() && (masses[k] == 0 || (logarithmic && edges[k] <= 0))) continue;
    if (cumulative.edges.empty()) cumulative.edges.push_back(edges[k]);
    cumulative.edges.push_back(edges[k + 1]);
    cumulative.shares.push_back(cumulative.shares.back() + masses[k] / total);
  }
  for (double& edge : cumulative.edges) edge = logarithmic ? std::log10(edge) : edge;
  return cumulative;
}

// A bar takes a whole number of the bins of `frame`, where those are of one width.
Trace density(const Cumulative& drawn, const Cumulative& frame, double most_bars, Style style) {
  const auto bins = static_cast<double>(frame.edges.size() - 1);
  const double group = std::ceil(bins / most_bars);
  const double first = frame.edges.front();
  const double last = frame.edges.back();
  Trace trace{.style = style, .width = (last - first) / bins * group};
  const bool is_outline = style == Style::steps;
  const auto add = [&](double x, double height) {
    trace.x.push_back(x);
    trace.y.push_back(height);
  };
  if (is_outline) add(first, 0);
  const auto bars = static_cast<int>(std::ceil(bins / group));
  for (int bar = 0; bar < bars; ++bar) {
    const double from = first + bar * trace.width;
    add(from + (is_outline ? 0 : trace.width / 2),
        (drawn.at(from + trace.width) - drawn.at(from)) / trace.width);
  }
  if (is_outline) add(first + bars * trace.width, 0);
  return trace;
}

void add_result(const Shown& shown, const std::string& name, bool logarithmic,
                HistogramLayers& layers) {
  const Json& statistic = member(*shown.result, {"statistics", name});
  const Json& law = known(shown, {"statistics", name, "exact", "distribution"});
  const Cumulative exact =
      law.is_null() ? Cumulative{} : read_cumulative(law, "probabilities", 1, logarithmic);
  if (!statistic.contains("histogram")) {
    if (!exact.edges.empty())
      layers.add(density(exact, exact, kMostBars, Style::histogram), shown, "exact law");
    return;
  }
  const double samples = samples_in(statistic);
  const Cumulative sampled =
      read_cumulative(statistic.at("histogram"), "counts", samples, logarithmic);
  if (sampled.edges.empty()) return;
  layers.add(density(sampled, sampled, bars_for(samples), Style::histogram), shown, "samples");
  if (!exact.edges.empty())
    layers.add(density(exact, sampled, bars_for(samples), Style::steps), shown, "exact law");
}

}  // namespace

bool add_reals(const ShownResults& results, const std::string& statistic, HistogramLayers& layers) {
  bool has_edges = false;
  bool logarithmic = false;
  for (const Shown& shown : results) {
    const Json& own = member(*shown.result, {"statistics", statistic});
    const bool has_binned_law =
        known(shown, {"statistics", statistic, "exact", "distribution"}).contains("edges");
    logarithmic |= own.contains("histogram")
                       ? own.at("histogram").contains("edges")
                       : has_binned_law && member(own, {"exact"}).contains("quantiles");
    has_edges |= own.contains("real") || has_binned_law;
  }
  if (!has_edges && !logarithmic) return false;
  for (const Shown& shown : results) add_result(shown, statistic, logarithmic, layers);
  Panel& panel = layers.panel;
  panel.x = {.label = logarithmic ? "log10 of " + panel.x.label : panel.x.label};
  panel.y.label = "density";
  return true;
}

}  // namespace foata::plot
