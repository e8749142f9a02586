// The user's claims as curves; the catalogue as the deviations of all its sampled values.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"
#include "host/plot/sweep_figure.hpp"
#include "host/sweep/tails.hpp"

namespace foata::plot {
namespace {

void add_claim(const Json& claim, const std::string& axis, Figure& figure) {
  Curve curve;
  for (const Json& comparison : claim.at("comparisons")) {
    curve.x.push_back(number_at(comparison, "size"));
    curve.sampled.push_back(number_at(comparison, "sampled"));
    curve.standard_error.push_back(number_at(comparison, "standard_error"));
    curve.exact.push_back(number_at(comparison, "exact"));
    curve.limit.push_back(number_at(comparison, "claimed"));
  }
  figure.panels.push_back(curves_panel({curve}, axis, "value"));
  figure.panels.back().title = with_symbols(claim.at("name"));
  Panel& ratio =
      figure.panels.emplace_back(curves_panel({over_limit(curve)}, axis, "value / formula"));
  ratio.title = claim.at("verdict");
  ratio.references = {{.at = 1}};
}

Figure draw_catalogue(const Json& document) {
  Panel panel{.x = {.label = "claim, in the order of the report", .whole_numbers = true},
              .y = {.label = "(sampled − exact) / standard error"}};
  const std::vector<std::string> verdicts{"pass", "inconclusive", "fail"};
  for (const std::string& verdict : verdicts) {
    Trace trace{Style::points, verdict, static_cast<int>(panel.traces.size())};
    double number = 0;
    for (const Json& claim : document.at("claims")) {
      ++number;
      for (const Json& comparison : claim.at("comparisons")) {
        const double deviation =
            number_at(comparison, "sampling_error") / number_at(comparison, "standard_error");
        if (claim.at("verdict") != verdict || !std::isfinite(deviation)) continue;
        trace.x.push_back(number);
        trace.y.push_back(deviation);
      }
    }
    panel.traces.push_back(std::move(trace));
  }
  std::erase_if(panel.traces, [](const Trace& trace) { return trace.x.empty(); });
  const double level = number_at(document, "false_alarm_per_claim");
  if (!(level > 0 && level < 1))
    throw BadInput("the document is damaged: it has no false-alarm level");
  const double threshold = normal_threshold(level);
  panel.references = {{.at = threshold, .label = "no claim fails below this"}, {.at = -threshold}};
  return {.title = "Samples against exact values", .panels = {panel}};
}

}  // namespace

Figure draw_verify(const Documents& documents, const Selection& selection) {
  if (!selection.empty()) throw BadInput("--stats does not apply to a report of `foata verify`");
  Figure figure{
      .title = (documents.size() == 1 ? with_symbols(documents[0].at("title")) : "Claims"),
      .columns = 2};
  for (const Json& document : documents) {
    for (const Json& claim : document.at("claims")) {
      if (!claim.contains("topic")) {
        add_claim(claim, document.at("axis"), figure);
      } else if (documents.size() == 1) {
        return draw_catalogue(document);
      } else {
        throw BadInput("a report on the catalogue has a figure to itself");
      }
    }
  }
  return figure;
}

}  // namespace foata::plot
