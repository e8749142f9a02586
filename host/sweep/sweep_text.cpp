// A sweep as people read it in a terminal.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "host/io/reduction_text.hpp"
#include "host/io/table.hpp"
#include "host/sweep/sweep.hpp"
#include "host/sweep/tails.hpp"

namespace foata {
namespace {

std::string format_interval(const Interval& interval) {
  const int decimals =
      std::clamp(1 - static_cast<int>(std::floor(std::log10(interval.margin))), 0, 12);
  return fmt::format("{:.{}f} ± {:.{}f}", interval.value, decimals, interval.margin, decimals);
}

std::string slope_up_to(const Course& course, double size) {
  if (!course.growth) return "";
  const auto& slopes = course.growth->successive;
  const auto found = std::ranges::lower_bound(slopes, size, {}, &Slope::to);
  return found != slopes.end() && found->to == size ? format_interval(found->sampled) : "";
}

std::string points_text(const Sweep& sweep, const Course& course) {
  const bool has_limit = !course.limit_formula.empty();
  Table table(">");
  const bool has_gains = sweep.statistic_of(course.entries.front()).reduced.has_value();
  const auto add = [&](std::vector<std::string> row, const std::string& gain,
                       const std::string& limit, const std::string& ratio,
                       const std::string& slope) {
    if (has_gains) row.push_back(gain);
    if (has_limit) row.insert(row.end(), {limit, ratio});
    row.push_back(slope);
    table.add(std::move(row));
  };
  add({sweep.lattice.axis, "samples", "mean", "± error", "exact", "z"}, "gain", "limit",
      "mean/limit", course.growth ? "log-log slope" : "");
  for (const Course::Entry& entry : course.entries) {
    const StatisticResult& statistic = sweep.statistic_of(entry);
    const Summary& sampled = statistic.sampled.value();
    const double size = sweep.lattice.position(sweep.lattice.points[entry.point]);
    const int digits = digits_for(sampled.mean.value_or(0), sampled.standard_error);
    const std::optional<double> deviation = statistic.deviation();
    add({sweep.lattice.axis.empty() ? "" : fmt::format("  {:.10g}", size),
         format_count(sampled.count) +
             (sampled.unfinished > 0 ? " + " + format_count(sampled.unfinished) + " unfinished"
                                     : ""),
         format_number(sampled.mean, digits), format_number(sampled.standard_error, 2),
         statistic.exact ? format_number(statistic.exact->mean, digits) : "-",
         deviation ? fmt::format("{:+.1f}", *deviation) : "-"},
        format_gain(statistic.reduced.value_or(ReducedMean{}).gain),
        format_number(entry.limit, digits),
        format_number(sampled.mean.value_or(NAN) / entry.limit.value_or(NAN)),
        slope_up_to(course, size));
  }
  return table.text();
}

void add_fits(const std::string& answer, const std::vector<Extrapolated>& fits, Table& table) {
  const Extrapolated* previous = nullptr;
  for (const Extrapolated& fit : fits) {
    table.add({previous == nullptr ? "  " + answer : "", fmt::to_string(fit.terms),
               format_interval(fit.answer),
               previous == nullptr
                   ? ""
                   : fmt::format("{:+.2g}", fit.answer.value - previous->answer.value),
               fmt::format("{:.3g} / {}", fit.chi_square, fit.degrees_of_freedom)});
    previous = &fit;
  }
}

std::string growth_text(const Growth& growth) {
  std::string text = "  overall log-log slope " + format_interval(growth.overall.sampled);
  if (growth.overall.exact) text += fmt::format(" (exact means: {:.6g})", *growth.overall.exact);
  if (growth.successive.size() < 2) return text + '\n';
  Table table;
  table.add({"  extrapolated", "terms", "value", "moved by", "chi²/dof"});
  add_fits("exponent", growth.exponents, table);
  add_fits("mean/limit", growth.ratios, table);
  return text + '\n' + table.text();
}

}  // namespace

std::string to_text(const Sweep& sweep) {
  std::string text;
  for (const Course& course : sweep.courses) {
    const std::string& curve = sweep.lattice.curves[course.curve];
    text +=
        fmt::format("{}{}{}\n{}{}\n", course.statistic, curve.empty() ? "" : ", " + curve,
                    course.limit_formula.empty() ? "" : "; limit " + course.limit_formula,
                    points_text(sweep, course), course.growth ? growth_text(*course.growth) : "");
  }
  std::set<std::string> backends;
  std::set<std::string> notes;
  for (const std::optional<Result>& result : sweep.results) {
    if (!result) continue;
    backends.insert(result->sampling.value().backend);
    notes.insert(result->notes.begin(), result->notes.end());
  }
  for (const std::string& note : notes) text += note + '\n';
  if (std::ranges::any_of(sweep.courses,
                          [](const Course& course) { return course.growth.has_value(); })) {
    text += fmt::format("Slopes and fits have {:g}% intervals; the terms are powers of {}\n",
                        100 * (1 - kIntervalLevel), sweep.correction);
  }
  if (sweep.finished_points() < sweep.results.size()) {
    text += fmt::format("PARTIAL: {} of the points are finished\n", sweep.finished_points());
  }
  return text + fmt::format("{}: {} point{}, seed {}; {} on {}\n", sweep.lattice.title,
                            sweep.results.size(), sweep.results.size() == 1 ? "" : "s", sweep.seed,
                            format_duration(sweep.seconds), fmt::join(backends, " and "));
}

}  // namespace foata
