#include "host/io/result_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "foata/core/stream.hpp"

namespace foata {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json histogram_json(const Histogram& histogram, const ValueRange& range) {
  const std::vector<double>& edges = histogram.edges;
  Json json;
  if (edges.empty()) {
    json = {{"first", value_json(histogram.first, range)},
            {"width", value_json(histogram.width, range)}};
  } else if (histogram.is_logarithmic) {
    json = {{"edges", edges}};
  } else {
    json = {{"first", edges[0]}, {"width", edges[1] - edges[0]}};
  }
  json.update(
      {{"counts", histogram.counts}, {"below", histogram.below}, {"above", histogram.above}});
  return json;
}

Json summary_json(const Summary& summary) {
  Json json{{"mean", or_null(summary.mean)},
            {"variance", or_null(summary.variance)},
            {"standard_error", or_null(summary.standard_error)},
            {"skewness", or_null(summary.skewness)},
            {"excess_kurtosis", or_null(summary.excess_kurtosis)},
            {"min", summary.count > 0 ? value_json(summary.min, summary.range) : Json()},
            {"max", summary.count > 0 ? value_json(summary.max, summary.range) : Json()}};
  if (summary.range.is_real) json["real"] = true;
  if (summary.unfinished > 0) json["unfinished"] = summary.unfinished;
  for (std::size_t k = 0; k < summary.quantiles.size(); ++k) {
    const auto& [value, low, high] = summary.quantiles[k];
    json["quantiles"].push_back({{"level", kQuantileLevels.at(k)},
                                 {"value", number_json(value)},
                                 {"interval", {number_json(low), number_json(high)}}});
  }
  json["histogram"] = histogram_json(summary.histogram, summary.range);
  return json;
}

Json limit_json(const LimitResult& limit) {
  const LimitLaw& law = limit.law;
  Json json{{"family", law.family_name()},
            {"regime", law.regime},
            {"mean", law.mean},
            {"variance", law.variance}};
  if (law.family == LimitLaw::Family::beta) {
    json.update({{"a", 1}, {"b", law.parameter}, {"scale", law.scale}});
  } else if (law.family == LimitLaw::Family::geometric) {
    json.update({{"success", law.parameter / (1 + law.parameter)}, {"odds", law.parameter}});
  }
  json["distance"] = or_null(limit.distance);
  return json;
}

Json exact_json(const StatisticResult& statistic) {
  Json json;
  if (const auto& moments = statistic.exact)
    json = {{"mean", number_json(moments->mean)}, {"variance", number_json(moments->variance)}};
  if (statistic.exact && statistic.exact->shape) {
    json["skewness"] = statistic.exact->shape->skewness;
    json["excess_kurtosis"] = statistic.exact->shape->excess_kurtosis;
  }
  if (const auto& law = statistic.law) {
    const ValueRange range{.divisor = statistic.divisor};
    json["distribution"] = {{"first", value_json(law->first, range)},
                            {"width", value_json(1, range)},
                            {"probabilities", law->probabilities}};
  } else if (const auto& binned = statistic.binned_law) {
    json["distribution"] = {{"edges", binned->edges},
                            {"probabilities", binned->probabilities},
                            {"below", binned->below}};
  }
  for (std::size_t k = 0; k < statistic.exact_quantiles.size(); ++k) {
    json["quantiles"].push_back(
        {{"level", kQuantileLevels.at(k)}, {"value", number_json(statistic.exact_quantiles[k])}});
  }
  if (statistic.exact_unfinished) json["unfinished_share"] = *statistic.exact_unfinished;
  for (const LimitResult& limit : statistic.limits) json["limits"].push_back(limit_json(limit));
  return json;
}

Json reduction_json(const ReducedMean& reduced) {
  Json json{{"method", reduced.method.empty() ? "none" : reduced.method},
            {"units", reduced.units},
            {"degrees_of_freedom", reduced.degrees_of_freedom},
            {"margin", or_null(reduced.margin)},
            {"plain_standard_error", or_null(reduced.plain_standard_error)},
            {"gain", number_json(reduced.gain)}};
  for (const auto& [control, coefficient] : reduced.coefficients)
    json["coefficients"][control] = coefficient;
  return json;
}

Json statistic_json(const StatisticResult& statistic) {
  Json json = statistic.sampled ? summary_json(*statistic.sampled) : Json::object();
  if (statistic.reduced) json["reduction"] = reduction_json(*statistic.reduced);
  json["exact"] = exact_json(statistic);
  if (statistic.sampled) json["deviation"] = or_null(statistic.deviation());
  return json;
}

Json mass_json(const GridMass& grid) {
  Json rows = Json::array();
  for (auto row = grid.mass.begin(); row != grid.mass.end(); row += grid.size) {
    rows.push_back(std::vector(row, row + grid.size));
  }
  return rows;
}

Json permuton_json(const Permuton& permuton) {
  Json json{{"regime", permuton.regime}};
  if (!permuton.parameter_name.empty()) json[permuton.parameter_name] = permuton.parameter;
  json["mass_on_curve"] = permuton.mass_on_curve;
  json["mass_off_curve"] = permuton.mass_off_curve;
  if (!permuton.curve_formula.empty()) {
    json["curve"] = {
        {"formula", permuton.curve_formula}, {"x", permuton.curve_x}, {"y", permuton.curve_y}};
  }
  json["mass"] = mass_json(permuton.grid);
  return json;
}

// Null if the result has no grid.
Json grid_json(const Result& result) {
  Json json;
  if (const auto& grid = result.grid ? result.grid : result.exact_grid) {
    json = {{"size", grid->size}, {"mass", mass_json(*grid)}};
  } else if (result.permuton) {
    json = {{"size", result.permuton->grid.size}, {"mass", nullptr}};
  }
  if (result.exact_grid) json["exact"]["mass"] = mass_json(*result.exact_grid);
  if (result.permuton) json["limit"] = permuton_json(*result.permuton);
  return json;
}

Json series_json(const Series& series) {
  Json json{{"title", series.title}, {"axis", series.axis}};
  const auto add = [&](const char* name, const auto& values) {
    if (!values.empty()) json[name] = values;
  };
  add("points", series.points);
  add("labels", series.labels);
  add("mean", series.mean);
  add("standard_error", series.standard_error);
  add("exact", series.exact);
  return json;
}

Json sampling_json(const Sampling& sampling) {
  constexpr std::array kEndings{"samples", "time-limit", "target-error", "interrupted"};
  Json json{{"seed", std::to_string(sampling.seed)},
            {"samples", sampling.samples},
            {"complete", sampling.ending != Ending::interrupted},
            {"ended_by", kEndings.at(static_cast<std::size_t>(sampling.ending))}};
  if (!sampling.gaps.empty())
    json.update({{"ended_by", "gaps"}, {"gaps", ranges_json(sampling.gaps)}});
  json["backend"] = sampling.backend;
  if (!sampling.choice.empty()) json["backend_reason"] = sampling.choice;
  if (!sampling.estimator.empty()) json["estimator"] = sampling.estimator;
  json["hardware"] = sampling.hardware;
  json["seconds"] = sampling.seconds;
  json["seconds_on"] = {{"startup", sampling.startup_seconds},
                        {"transfers", sampling.transfer_seconds},
                        {"checks", sampling.check_seconds}};
  json["checked"] = {{"cpu", sampling.checked_on_cpu},
                     {"reference", sampling.checked_on_reference}};
  return json;
}

Json tallies_json(const Result& result, const Sampling& sampling) {
  Json json{{"ranges", ranges_json(sampling.ranges)},
            {"draws_per_word", sampling.draws_per_word},
            {"statistics", Json::object()}};
  for (const StatisticResult& statistic : result.statistics) {
    const Summary& summary = statistic.sampled.value();
    json["statistics"][statistic.name] = {{"divisor", summary.range.divisor},
                                          {"power_sums", summary.power_sums},
                                          {"min", std::to_string(summary.min)},
                                          {"max", std::to_string(summary.max)},
                                          {"first_bin", std::to_string(summary.histogram.first)},
                                          {"bin_width", std::to_string(summary.histogram.width)}};
  }
  if (result.covariances) json["product_sums"] = result.covariances->product_sums;
  for (const Uint128 count : result.counts) json["counts"].push_back(fmt::to_string(count));
  return json;
}

void append_text(const Json& json, std::size_t depth, std::string& text) {
  const auto dump = [](const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  const bool is_flat = json.is_array() && std::ranges::all_of(json, &Json::is_primitive);
  if (json.is_primitive() || json.empty() || is_flat) {
    text += dump(json);
    return;
  }
  text += json.is_array() ? '[' : '{';
  for (auto member = json.begin(); member != json.end(); ++member) {
    text += (member == json.begin() ? "\n" : ",\n") + std::string(2 * depth + 2, ' ');
    if (json.is_object()) text += dump(member.key()) + ": ";
    append_text(*member, depth + 1, text);
  }
  text += '\n' + std::string(2 * depth, ' ') + (json.is_array() ? ']' : '}');
}

}  // namespace

std::string_view program_version() { return FOATA_VERSION; }

Json number_json(std::optional<double> value) {
  return value && std::isinf(*value) ? Json("Infinity") : or_null(value);
}

Json value_json(uint64_t reported, const ValueRange& range) {
  return range.is_whole() ? Json(reported) : Json(range.value_of(reported));
}

Json ranges_json(const std::vector<SampleRange>& ranges) {
  Json json = Json::array();
  for (const auto [first, count] : ranges)
    json.push_back({{"first", std::to_string(first)}, {"count", std::to_string(count)}});
  return json;
}

Json document_header(std::string_view format, int version) {
  return {{"format", format},
          {"version", version},
          {"stream_version", kStreamVersion},
          {"program", fmt::format("foata {}", program_version())}};
}

Json to_json(const Parameters& parameters) {
  Json json = Json::object();
  for (const Parameters::Entry& entry : parameters.entries()) {
    std::visit([&](const auto& value) { json[entry.first] = value; }, entry.second);
  }
  return json;
}

Json to_json(const Result& result) {
  Json json = document_header("foata-result", kResultVersion);
  json["model"] = result.model;
  json["parameters"] = to_json(result.parameters);
  if (result.sampling) json.update(sampling_json(*result.sampling));
  if (!result.notes.empty()) json["notes"] = result.notes;
  json["statistics"] = Json::object();
  for (const StatisticResult& statistic : result.statistics) {
    json["statistics"][statistic.name] = statistic_json(statistic);
  }
  if (result.covariances) json["covariance"] = result.covariances->matrix;
  if (Json grid = grid_json(result); !grid.is_null()) json["grid"] = std::move(grid);
  for (const Series& series : result.series) json["series"][series.name] = series_json(series);
  if (result.details.members) json.update(*result.details.members);
  if (result.sampling) json["tallies"] = tallies_json(result, *result.sampling);
  return json;
}

std::string to_text(const Json& document) {
  std::string text;
  append_text(document, 0, text);
  return text + '\n';
}

}  // namespace foata
