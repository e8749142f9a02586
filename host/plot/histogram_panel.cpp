#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "host/plot/histogram_layers.hpp"
#include "host/theory/law.hpp"

namespace foata::plot {
namespace {

constexpr double kUnseenTail = 2e-5;

// Over the reported integers: bin k starts at first + k width.
struct Bins {
  double first = 0;
  double width = 1;
  std::vector<double> masses;

  double start(std::size_t k) const { return first + static_cast<double>(k) * width; }
};

Bins read_bins(const Json& json, const char* masses, double divisor) {
  return {std::round(json.at("first").get<double>() * divisor),
          std::max(1.0, std::round(json.value("width", 1.0) * divisor)), numbers_at(json, masses)};
}

// Without the ends that hold no more than `tail` each.
Bins trimmed(const Bins& bins, double tail) {
  const std::vector<double>& masses = bins.masses;
  std::size_t begin = 0;
  std::size_t end = masses.size();
  for (double sum = 0; begin < end && (sum += masses[begin]) <= tail;) ++begin;
  for (double sum = 0; begin < end && (sum += masses[end - 1]) <= tail;) --end;
  return {bins.start(begin), bins.width, {masses.data() + begin, masses.data() + end}};
}

// The masses of `source` in `count` bins that start and end where bins of its own do.
Bins regrouped(const Bins& source, double first, double width, std::size_t count) {
  Bins bins{first, width, std::vector<double>(count)};
  for (std::size_t k = 0; k < source.masses.size(); ++k) {
    const double place = (source.start(k) - first) / width;
    if (place >= 0 && place < static_cast<double>(count))
      bins.masses[static_cast<std::size_t>(place)] += source.masses[k];
  }
  return bins;
}

Bins coarsened(const Bins& bins, double most) {
  const auto count = static_cast<double>(bins.masses.size());
  double group = std::max(1.0, std::ceil(count / most));
  // An odd group would make a statistic that takes only even values ripple.
  if (group > 1) group += std::fmod(group, 2);
  return regrouped(bins, bins.first, bins.width * group,
                   static_cast<std::size_t>(std::ceil(count / group)));
}

// Of the regimes on offer, the first whose mean is nearest.
std::optional<LimitLaw> nearest_limit(const Json& exact_mean, const Json& limits) {
  if (!exact_mean.is_number() || limits.empty()) return {};
  const double mean = exact_mean;
  const Json& limit = *std::min_element(limits.begin(), limits.end(), [&](auto& one, auto& other) {
    return std::abs(number_at(one, "mean") - mean) < std::abs(number_at(other, "mean") - mean);
  });
  const auto& names = LimitLaw::kFamilyNames;
  const auto* name = std::ranges::find(names, limit.at("family").get<std::string>());
  if (name == names.end()) return {};
  const auto family = static_cast<LimitLaw::Family>(name - names.begin());
  const LimitLaw law{.family = family,
                     .mean = number_at(limit, "mean"),
                     .variance = number_at(limit, "variance"),
                     .parameter = limit.value("b", limit.value("odds", 0.0)),
                     .scale = limit.value("scale", 1.0)};
  return law.variance > 0 && law.mean > 0 ? std::optional(law) : std::nullopt;
}

Bins bins_around(const LimitLaw& law) {
  const double reach = 4.5 * std::sqrt(law.variance);
  const double first = std::max(0.0, std::floor(law.mean - reach));
  const double last = law.family == LimitLaw::Family::beta ? std::min(law.mean + reach, law.scale)
                                                           : law.mean + reach;
  const double width = std::ceil((last - first + 1) / kMostBars);
  const double count = std::fmin(std::fmax((last - first + 1) / width, 1), kMostBars);
  return {first, width, std::vector<double>(static_cast<std::size_t>(std::ceil(count)))};
}

Bins filled_from(const LimitLaw& law, Bins bins) {
  for (std::size_t k = 0; k < bins.masses.size(); ++k)
    bins.masses[k] = law.cdf(bins.start(k + 1) - 1) - law.cdf(bins.start(k) - 1);
  return bins;
}

// Heights are per unit of the statistic, so that bins of any widths can share an axis.
Trace trace_of(const Bins& bins, double divisor, Style style) {
  Trace trace{.style = style};
  trace.width = bins.width / divisor;
  const auto add = [&](double x, double mass) {
    trace.x.push_back((x - 0.5) / divisor);
    trace.y.push_back(mass / trace.width);
  };
  const bool is_outline = style == Style::steps;
  if (is_outline) add(bins.first, 0);
  for (std::size_t k = 0; k < bins.masses.size(); ++k)
    add(bins.start(k) + (is_outline ? 0 : bins.width / 2), bins.masses[k]);
  if (is_outline) add(bins.start(bins.masses.size()), 0);
  return trace;
}

double divisor_of(const Shown& shown, const std::string& name) {
  const Json& tallied = member(*shown.result, {"tallies", "statistics", name, "divisor"});
  const Json& step = known(shown, {"statistics", name, "exact", "distribution", "width"});
  return !tallied.is_null() ? tallied.get<double>() : step.is_null() ? 1 : 1 / step.get<double>();
}

// As shares of all the samples, those out of range or unfinished included.
Bins sampled_bins(const Json& statistic, double divisor) {
  const Json& histogram = statistic.at("histogram");
  Bins bins = trimmed(read_bins(histogram, "counts", divisor), 0);
  const double samples = samples_in(statistic);
  for (double& mass : bins.masses) mass /= samples;
  return coarsened(bins, bars_for(samples));
}

// The shaded bins show the samples, or failing those the law.
void add_integers(const Shown& shown, const std::string& name, HistogramLayers& layers) {
  const Json& statistic = member(*shown.result, {"statistics", name});
  const double divisor = divisor_of(shown, name);
  const Json& law = known(shown, {"statistics", name, "exact", "distribution"});
  const auto limit = nearest_limit(member(statistic, {"exact", "mean"}),
                                   known(shown, {"statistics", name, "exact", "limits"}));
  const bool is_sampled = statistic.contains("histogram");
  if (!is_sampled && law.is_null() && !limit) return;

  const Bins exact = law.is_null() ? Bins{} : read_bins(law, "probabilities", divisor);
  const Bins bins = is_sampled       ? sampled_bins(statistic, divisor)
                    : !law.is_null() ? coarsened(trimmed(exact, kUnseenTail), kMostBars)
                                     : filled_from(limit.value(), bins_around(limit.value()));
  const bool is_alone = shown.label.empty();
  const auto draw = [&](const Bins& drawn, Style style, const char* meaning) {
    layers.add(trace_of(drawn, divisor, style), shown, meaning);
  };
  if (is_sampled || !law.is_null() || !is_alone)
    draw(bins, Style::histogram, is_sampled ? "samples" : "exact law");
  if (is_sampled && !law.is_null())
    draw(regrouped(exact, bins.first, bins.width, bins.masses.size()), Style::steps, "exact law");
  if (limit && (law.is_null() || (is_alone && !is_sampled)))
    draw(filled_from(*limit, bins), Style::dashed, "limit law");
  if (divisor != 1) {
    layers.panel.x.whole_numbers = false;
    layers.panel.y.label = "density";
  }
}

}  // namespace

double samples_in(const Json& statistic) {
  const Json& histogram = statistic.at("histogram");
  const std::vector<double> counts = numbers_at(histogram, "counts");
  return std::reduce(counts.begin(), counts.end()) + histogram.value("below", 0.0) +
         histogram.value("above", 0.0) + statistic.value("unfinished", 0.0);
}

double bars_for(double samples) { return std::clamp(std::sqrt(samples), 24.0, kMostBars); }

void HistogramLayers::add(Trace trace, const Shown& shown, const char* meaning) {
  const bool is_alone = shown.label.empty();
  trace.colour = shown.colour;
  if (trace.style == Style::histogram) {
    trace.label = is_alone ? meaning : shown.label;
    panel.traces.push_back(std::move(trace));
    return;
  }
  if (is_alone) trace.colour = kBlack;
  curves.push_back(trace);
  curves.push_back({.style = trace.style, .label = meaning, .colour = kBlack});
}

Panel histogram_panel(const ShownResults& results, const std::string& statistic) {
  HistogramLayers layers{
      {.x = {.label = statistic, .whole_numbers = true}, .y = {.label = "probability", .from = 0}}};
  std::ranges::replace(layers.panel.x.label, '_', ' ');
  if (!add_reals(results, statistic, layers)) {
    for (const Shown& shown : results) add_integers(shown, statistic, layers);
  }
  std::ranges::move(layers.curves, std::back_inserter(layers.panel.traces));
  return layers.panel;
}

}  // namespace foata::plot
