#include "host/models/sequences/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "host/io/table.hpp"

namespace foata::sequences {
namespace {

using Json = nlohmann::ordered_json;

constexpr uint32_t kMostCountedKinds = 64;
constexpr uint32_t kMostPositionCells = 1'000'000;

uint64_t samples_in(const Result& result) { return result.sampling ? result.sampling->samples : 0; }

void add_sampled(const Result& result, uint32_t sum_cell, uint32_t square_cell, Series& series) {
  if (samples_in(result) == 0) return;
  const auto samples = static_cast<long double>(samples_in(result));
  const long double mean = static_cast<long double>(result.counts[sum_cell]) / samples;
  const long double spread =
      std::max(static_cast<long double>(result.counts[square_cell]) / samples - mean * mean, 0.0L);
  series.mean.push_back(static_cast<double>(mean));
  series.standard_error.push_back(
      samples > 1 ? static_cast<double>(std::sqrt(spread / (samples - 1))) : NAN);
}

void add_series(const Setup& setup, const ExactLaw& law, const CountLayout& layout,
                Result& result) {
  std::vector<Series> all;
  for (const std::string& label : setup.labels) {
    all.push_back({.name = "kind_" + label,
                   .title = fmt::format("Probability of kind {}", label),
                   .axis = "position"});
  }
  for (uint32_t position = 0; position < layout.items; ++position) {
    const std::vector<double> exact = law.marginal(setup.design.counts, position);
    for (uint32_t k = 0; k < layout.kinds; ++k) {
      all[k].points.push_back(position + 1);
      add_sampled(result, layout.position(position, k), layout.position(position, k), all[k]);
      if (!exact.empty()) all[k].exact.push_back(exact[k]);
    }
  }
  Series pairs{.name = "pairs", .title = "Pairs of neighbours in a sequence", .axis = "pair"};
  for (uint32_t first = 0; first < layout.kinds; ++first) {
    for (uint32_t second = 0; second < layout.kinds; ++second) {
      if (first == second) continue;
      const uint32_t pair = layout.pair(first, second);
      pairs.labels.push_back(setup.labels[first] + " then " + setup.labels[second]);
      add_sampled(result, pair, layout.pair_square(pair), pairs);
      if (!law.pairs.empty()) pairs.exact.push_back(law.pairs[pair]);
    }
  }
  all.push_back(std::move(pairs));
  for (Series& series : all) {
    // Figures show titles, but no notes.
    if (setup.method.is_biased()) series.title += fmt::format(" ({} is biased)", setup.method.name);
    if (!series.mean.empty() || !series.exact.empty()) result.series.push_back(std::move(series));
  }
}

// The exact answers, as members of the document and as rows for the terminal.
struct Answers {
  Json members;
  Table table{"<<"};

  void add(const char* name, const char* title, std::optional<double> value) {
    members[name] = value ? Json(*value) : Json();
    table.add({title, format_number(value, 10)});
  }

  void add_count(const std::string& name, const char* title,
                 const std::optional<SequenceCount>& count) {
    members[name] = count && count->decimal ? Json(*count->decimal) : Json();
    members["log_" + name] = count ? Json(count->natural_log) : Json();
    table.add({title, count ? describe(*count) : "-"});
  }

  static std::string describe(const SequenceCount& count) {
    constexpr std::size_t kMostDigits = 60;
    if (count.decimal && count.decimal->size() <= kMostDigits) return *count.decimal;
    const double digits = count.natural_log / std::numbers::ln10;
    return fmt::format("{:.6f}e{}{}", std::pow(10, digits - std::floor(digits)), std::floor(digits),
                       count.decimal ? " (--json has every digit)" : "");
  }
};

Details exact_answers(const Setup& setup, const ExactLaw& law, Patience patience) {
  const Design& design = setup.design;
  Answers answers{
      {{"kinds", setup.labels}, {"counts", design.counts}, {"biased", setup.method.is_biased()}}};
  answers.add_count("count", "valid sequences", count_sequences(design.counts, false, patience));
  if (design.family == Family::ring) {
    answers.add_count("ring_count", "those whose ends differ",
                      count_sequences(design.counts, true, patience));
  }
  answers.add("deviation_from_flat", "largest deviation from flat", law.deviation);
  answers.add("entropy", "entropy in nats", law.entropy);
  return {std::make_shared<const Json>(Json{{"sequences", answers.members}}), answers.table.text()};
}

}  // namespace

CountLayout count_layout(const Design& design) {
  const bool fits =
      design.kinds() <= kMostCountedKinds && design.kinds() * design.items() <= kMostPositionCells;
  return {design.items(), fits ? design.kinds() : 0};
}

void report(const Setup& setup, const ExactLaw& law, Patience patience, Result& result) {
  result.details = exact_answers(setup, law, patience);
  result.notes.push_back(setup.describe_law());
  const CountLayout layout = count_layout(setup.design);
  if (layout.kinds == 0) {
    result.notes.push_back(fmt::format(
        "Marginals and pair counts are given for up to {} kinds and {} kinds times items.",
        kMostCountedKinds, format_count(kMostPositionCells)));
    return;
  }
  add_series(setup, law, layout, result);
  if (!law.pairs.empty()) return;
  result.notes.emplace_back(
      setup.design.family == Family::reinsertion ? "This method has no exact analysis."
      : patience == Patience::instant
          ? "Exact values that take longer are left out; `foata exact` reaches further."
          : "The counts are too large for the other exact values; `foata run` "
            "estimates marginals and pairs.");
}

}  // namespace foata::sequences
