#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "host/plot/result_panels.hpp"
#include "host/theory/law.hpp"

namespace foata::plot {
namespace {

constexpr double kMostBins = 128;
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
  const double width = std::ceil((last - first + 1) / kMostBins);
  const double count = std::fmin(std::fmax((last - first + 1) / width, 1), kMostBins);
  return {first, width, std::vector<double>(static_cast<std::size_t>(std::ceil(count)))};
}

Bins filled_from(const LimitLaw& law, Bins bins) {
  for (std::size_t k = 0; k < bins.masses.size(); ++k)
    bins.masses[k] = law.cdf(bins.start(k + 1) - 1) - law.cdf(bins.start(k) - 1);
  return bins;
}

// Heights are per unit of the statistic, so that bins of any widths can share an axis.
Trace trace_of(const Bins& bins, double divisor, Style style, std::string label, int colour) {
  Trace trace{.style = style, .label = std::move(label), .colour = colour};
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
  const double samples = std::reduce(bins.masses.begin(), bins.masses.end()) +
                         histogram.value("below", 0.0) + histogram.value("above", 0.0) +
                         statistic.value("unfinished", 0.0);
  for (double& mass : bins.masses) mass /= samples;
  return coarsened(bins, std::clamp(std::sqrt(samples), 24.0, kMostBins));
}

// The shaded bins show the samples, or failing those the law; the curves go over all results.
void add_result(const Shown& shown, const std::string& name, Panel& panel,
                std::vector<Trace>& curves) {
  const Json& statistic = member(*shown.result, {"statistics", name});
  const double divisor = divisor_of(shown, name);
  const Json& law = known(shown, {"statistics", name, "exact", "distribution"});
  const auto limit = nearest_limit(member(statistic, {"exact", "mean"}),
                                   known(shown, {"statistics", name, "exact", "limits"}));
  const bool is_sampled = statistic.contains("histogram");
  if (!is_sampled && law.is_null() && !limit) return;

  const Bins exact = law.is_null() ? Bins{} : read_bins(law, "probabilities", divisor);
  const Bins bins = is_sampled       ? sampled_bins(statistic, divisor)
                    : !law.is_null() ? coarsened(trimmed(exact, kUnseenTail), kMostBins)
                                     : filled_from(limit.value(), bins_around(limit.value()));
  const bool is_alone = shown.label.empty();
  const auto draw = [&](const Bins& drawn, Style style, const char* meaning) {
    if (style == Style::histogram) {
      panel.traces.push_back(
          trace_of(drawn, divisor, style, is_alone ? meaning : shown.label, shown.colour));
      return;
    }
    curves.push_back(trace_of(drawn, divisor, style, "", is_alone ? kBlack : shown.colour));
    curves.push_back({.style = style, .label = meaning, .colour = kBlack});
  };
  if (is_sampled || !law.is_null() || !is_alone)
    draw(bins, Style::histogram, is_sampled ? "samples" : "exact law");
  if (is_sampled && !law.is_null())
    draw(regrouped(exact, bins.first, bins.width, bins.masses.size()), Style::steps, "exact law");
  if (limit && (law.is_null() || (is_alone && !is_sampled)))
    draw(filled_from(*limit, bins), Style::dashed, "limit law");
  if (divisor != 1) {
    panel.x.whole_numbers = false;
    panel.y.label = "density";
  }
}

}  // namespace

Panel histogram_panel(const ShownResults& results, const std::string& statistic) {
  Panel panel{.x = {.label = statistic, .whole_numbers = true},
              .y = {.label = "probability", .from = 0}};
  std::ranges::replace(panel.x.label, '_', ' ');
  std::vector<Trace> curves;
  for (const Shown& shown : results) add_result(shown, statistic, panel, curves);
  std::ranges::move(curves, std::back_inserter(panel.traces));
  return panel;
}

}  // namespace foata::plot
