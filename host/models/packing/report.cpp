#include "host/models/packing/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "host/io/result_json.hpp"
#include "host/io/table.hpp"

namespace foata::packing {
namespace {

// The sums are centred before they are rounded.
void append_mean(Series& series, Uint128 sum, Uint128 squares, uint64_t samples) {
  const auto count = static_cast<double>(samples);
  series.mean.push_back(static_cast<double>(sum) / count);
  series.standard_error.push_back(
      std::sqrt(static_cast<double>(squares * samples - sum * sum) / (count - 1)) / count);
}

const Summary* sampled(const Result& result, std::string_view name) {
  const auto found = std::ranges::find(result.statistics, name, &StatisticResult::name);
  if (found == result.statistics.end()) return nullptr;
  const std::optional<Summary>& summary = found->sampled;
  return summary && summary->count > 0 ? &*summary : nullptr;
}

std::string with_error(const Summary& summary) {
  const std::string mean =
      format_number(summary.mean, digits_for(summary.mean.value_or(0), summary.standard_error));
  return summary.standard_error ? mean + " ± " + format_number(summary.standard_error, 2) : mean;
}

double capacity_of(const ItemList& list) {
  return static_cast<double>(static_cast<long double>(list.capacity) / list.units);
}

}  // namespace

void add_histograms(uint32_t cells, std::vector<double> exact_gaps,
                    std::vector<double> exact_weights, Result& result) {
  std::array<Series, 2> both{{{.name = "gaps",
                               .title = "Bins by their gap",
                               .axis = "gap / capacity",
                               .exact = std::move(exact_gaps)},
                              {.name = "weights",
                               .title = "Items by their weight",
                               .axis = "weight / capacity",
                               .exact = std::move(exact_weights)}}};
  const uint64_t samples = result.sampling ? result.sampling->samples : 0;
  uint32_t cell = 0;
  for (Series& series : both) {
    series.title += fmt::format(", in cells of width 1/{}", cells);
    for (uint32_t k = 0; k < cells; ++k, ++cell) {
      series.points.push_back((k + 0.5) / cells);
      if (samples == 0) continue;
      append_mean(series, result.counts[cell], result.counts[2 * cells + cell], samples);
    }
    if (samples > 0 || !series.exact.empty()) result.series.push_back(std::move(series));
  }
}

std::string describe_items(const ItemList& list) {
  std::string text =
      fmt::format("{} item{} from {}, for bins of capacity {}", format_count(list.weights.size()),
                  list.weights.size() == 1 ? "" : "s", list.origin, capacity_of(list));
  for (const std::string& note : list.notes) text += "; " + note;
  return text + '.';
}

// Every order of a list has the same optimum, so each sample's bounds hold for all.
void describe_list(const ItemList& list, const ListTheory& theory, Result& result) {
  auto lower = static_cast<uint64_t>(theory.value_as_given("lower_bound"));
  auto upper = static_cast<uint64_t>(theory.value_as_given("upper_bound"));
  if (const Summary* bounds = sampled(result, "lower_bound")) lower = std::max(lower, bounds->max);
  for (const char* name : {"bins", "upper_bound"}) {
    if (const Summary* bins = sampled(result, name)) upper = std::min(upper, bins->min);
  }
  std::string text = describe_items(list);
  text += lower == upper ? fmt::format("\nThe optimum is {}.", lower)
                         : fmt::format("\nThe optimum is from {} to {}.", lower, upper);
  if (list.best_known)
    text += fmt::format(" The file gives {} as the best known.", *list.best_known);

  const Json items{{"count", list.weights.size()},
                   {"capacity", capacity_of(list)},
                   {"best_known", list.best_known ? Json(*list.best_known) : Json()},
                   {"notes", list.notes}};
  result.details = {std::make_shared<Json>(
                        Json{{"items", items}, {"optimum", {{"lower", lower}, {"upper", upper}}}}),
                    text + '\n'};
}

void describe_mean_bracket(Result& result) {
  const Summary* lower = sampled(result, "lower_bound");
  const Summary* upper = sampled(result, "upper_bound");
  if (lower == nullptr || upper == nullptr) return;
  Json bracket{{"lower", number_json(lower->mean)},
               {"lower_standard_error", number_json(lower->standard_error)},
               {"upper", number_json(upper->mean)},
               {"upper_standard_error", number_json(upper->standard_error)}};
  std::string text =
      fmt::format("The mean optimum is from {} to {}. More samples will not narrow this bracket.\n",
                  with_error(*lower), with_error(*upper));
  if (const Summary* meet = sampled(result, "bounds_meet")) {
    bracket["share_known"] = number_json(meet->mean);
    text += fmt::format("The bounds meet, which gives the optimum, in {:.4g}% of the samples.\n",
                        100 * meet->mean.value_or(0));
  }
  result.details = {std::make_shared<Json>(Json{{"optimum", bracket}}), text};
}

}  // namespace foata::packing
