// A row for each statistic: the estimators' intervals on one axis, and their gains.
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"

namespace foata::plot {
namespace {

// An infinite gain is written as a word, and has no place on an axis.
double finite_at(const Json& object, const std::string& name) {
  return object.at(name).is_number() ? number_at(object, name) : NAN;
}

void add_row(const std::string& name, const Json& statistic, Figure& figure) {
  Panel means{.x = {.label = name + ", with 95% intervals"}};
  Trace centres{.style = Style::points};
  Trace gains{.style = Style::points, .label = "for equal samples", .colour = 1};
  Trace timed{.style = Style::points, .label = "for equal time", .colour = 2};
  const Json& estimators = statistic.at("estimators");
  for (auto estimator = estimators.rbegin(); estimator != estimators.rend(); ++estimator) {
    const auto row = static_cast<double>(means.y.categories.size());
    const double mean = number_at(*estimator, "mean");
    const double margin = number_at(*estimator, "margin");
    means.y.categories.push_back(estimator->at("name"));
    means.traces.push_back({.x = {mean - margin, mean + margin}, .y = {row, row}});
    centres.x.push_back(mean);
    gains.x.push_back(finite_at(*estimator, "gain"));
    timed.x.push_back(finite_at(*estimator, "gain_per_time"));
    centres.y.push_back(row);
  }
  gains.y = timed.y = centres.y;
  means.traces.push_back(std::move(centres));
  if (const double exact = finite_at(statistic, "exact_mean"); std::isfinite(exact))
    means.references = {{.at = exact, .vertical = true, .label = "exact"}};
  figure.panels.push_back(means);
  figure.panels.push_back({.x = {.label = "gain in variance", .logarithmic = true},
                           .y = means.y,
                           .traces = {timed, gains},
                           .references = {{.at = 1, .vertical = true}}});
}

}  // namespace

Figure draw_estimators(const Documents& documents, const Selection& selection) {
  if (documents.size() > 1) throw BadInput("estimators side by side have a figure to themselves");
  const Json& statistics = documents.at(0).at("statistics");
  Selection available;
  for (const auto& statistic : statistics.items()) available.push_back(statistic.key());
  Figure figure{.title = with_symbols(documents[0].at("title")), .columns = 2};
  for (const std::string& name : select(available, selection))
    add_row(name, statistics.at(name), figure);
  return figure;
}

}  // namespace foata::plot
