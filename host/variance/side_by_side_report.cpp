// Estimators side by side, as JSON, CSV and text.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/io/csv.hpp"
#include "host/io/reduction_text.hpp"
#include "host/io/result_json.hpp"
#include "host/io/result_text.hpp"
#include "host/io/table.hpp"
#include "host/variance/options.hpp"
#include "host/variance/paired.hpp"
#include "host/variance/side_by_side.hpp"

namespace foata {
namespace {

const Result& first_result(const SideBySide& done) { return done.trials.front().result; }

std::string title_of(const SideBySide& done) {
  const Result& first = first_result(done);
  return describe_setting(first.model, first.parameters) +
         (done.versus.empty() ? "" : ", versus " + variance::describe_changes(done.versus));
}

std::optional<double> exact_mean(const std::vector<SideBySide::Entry>& entries) {
  const std::optional<Moments>& exact = entries.front().statistic->exact;
  return exact ? std::optional(exact->mean) : std::nullopt;
}

uint64_t samples_of(const SideBySide::Entry& entry) {
  return entry.trial->result.sampling.value().samples;
}

}  // namespace

Json to_json(const SideBySide& done) {
  const Result& first = first_result(done);
  Json json = document_header("foata-estimators", 1);
  json.update({{"model", first.model},
               {"parameters", to_json(first.parameters)},
               {"title", title_of(done)},
               {"seed", std::to_string(first.sampling.value().seed)},
               {"complete", done.is_complete}});
  if (!done.versus.empty()) json["versus"] = done.versus;
  if (!first.notes.empty()) json["notes"] = first.notes;
  for (const std::string& name : done.statistics) {
    const std::vector<SideBySide::Entry> entries = done.entries(name);
    Json& statistic = json["statistics"][name];
    statistic["exact_mean"] = number_json(exact_mean(entries));
    for (const SideBySide::Entry& entry : entries) {
      const Summary& sampled = entry.statistic->sampled.value();
      statistic["estimators"].push_back({{"name", entry.trial->name},
                                         {"options", variance::as_typed(entry.trial->estimator)},
                                         {"samples", samples_of(entry)},
                                         {"mean", number_json(sampled.mean)},
                                         {"standard_error", number_json(sampled.standard_error)},
                                         {"margin", number_json(entry.margin)},
                                         {"gain", number_json(entry.gain)},
                                         {"seconds", entry.seconds},
                                         {"gain_per_time", number_json(entry.gain_per_time)}});
    }
  }
  json["left_out"] = Json::object();
  for (const auto& [name, reason] : done.left_out) json["left_out"][name] = reason;
  return json;
}

std::string to_csv(const SideBySide& done) {
  const Result& first = first_result(done);
  std::string text = csv_setting_header(first.parameters) +
                     ",statistic,estimator,mean,standard_error,margin,exact_mean,gain,seconds,"
                     "gain_per_time,samples,seed\n";
  for (const std::string& name : done.statistics) {
    const std::vector<SideBySide::Entry> entries = done.entries(name);
    for (const SideBySide::Entry& entry : entries) {
      const Summary& sampled = entry.statistic->sampled.value();
      text += fmt::format(
          "{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_setting(first.model, first.parameters),
          csv_field(name), csv_field(entry.trial->name), csv_field(sampled.mean),
          csv_field(sampled.standard_error), csv_field(entry.margin),
          csv_field(exact_mean(entries)), csv_field(entry.gain), csv_field(entry.seconds),
          csv_field(entry.gain_per_time), samples_of(entry), first.sampling.value().seed);
    }
  }
  return text;
}

std::string to_text(const SideBySide& done) {
  const Result& first = first_result(done);
  const Sampling& sampling = first.sampling.value();
  std::string text = fmt::format("{}\nseed {}, on {} ({})\n", title_of(done), sampling.seed,
                                 sampling.backend, sampling.hardware);
  for (const std::string& name : done.statistics) {
    const std::vector<SideBySide::Entry> entries = done.entries(name);
    Table table("<>>>>>><");
    table.add({name, "samples", "mean", "std error", "gain", "time", "gain per time", "options"});
    int digits = 0;
    for (const SideBySide::Entry& entry : entries) {
      const Summary& sampled = entry.statistic->sampled.value();
      const int own_digits = digits_for(sampled.mean.value_or(0), sampled.standard_error);
      digits = std::max(digits, own_digits);
      table.add({entry.trial->name, format_count(samples_of(entry)),
                 format_number(sampled.mean, own_digits), format_number(sampled.standard_error, 2),
                 format_gain(entry.gain), format_duration(entry.seconds),
                 entry.gain_per_time < 1 ? format_number(entry.gain_per_time, 3)
                                         : format_gain(entry.gain_per_time),
                 variance::as_typed(entry.trial->estimator)});
    }
    if (const auto exact = exact_mean(entries))
      table.add({"exact", "", format_number(exact, digits)});
    text += '\n' + table.text();
  }
  if (!done.left_out.empty()) text += '\n';
  for (const auto& [name, reason] : done.left_out)
    text += fmt::format("Left out, {}: {}\n", name, reason);
  for (const std::string& note : first.notes) text += '\n' + note + '\n';
  return text + (done.is_complete ? "" : "\nPARTIAL: interrupted\n");
}

}  // namespace foata
