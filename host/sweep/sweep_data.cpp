// A sweep as JSON and as CSV.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "host/io/csv.hpp"
#include "host/io/result_json.hpp"
#include "host/sweep/sweep.hpp"
#include "host/sweep/tails.hpp"

namespace foata {
namespace {

Json slope_json(const Slope& slope) {
  return {{"from", slope.from},
          {"to", slope.to},
          {"slope", slope.sampled.value},
          {"margin", slope.sampled.margin},
          {"exact", slope.exact.value_or(NAN)}};
}

Json fits_json(const std::vector<Extrapolated>& fits) {
  Json json = Json::array();
  for (const Extrapolated& fit : fits) {
    json.push_back({{"terms", fit.terms},
                    {"value", fit.answer.value},
                    {"margin", fit.answer.margin},
                    {"chi_square", fit.chi_square},
                    {"degrees_of_freedom", fit.degrees_of_freedom}});
  }
  return json;
}

Json course_json(const Sweep& sweep, const Course& course) {
  Json json{{"statistic", course.statistic},
            {"curve", sweep.lattice.curves[course.curve]},
            {"limit", course.limit_formula.empty() ? Json() : Json(course.limit_formula)}};
  if (!course.growth) return json;
  json["overall"] = slope_json(course.growth->overall);
  for (const Slope& slope : course.growth->successive)
    json["successive"].push_back(slope_json(slope));
  json["exponent"] = fits_json(course.growth->exponents);
  json["ratio_to_limit"] = fits_json(course.growth->ratios);
  return json;
}

// The point's result, less what the sweep's header says and what a sweep does not keep.
Json point_json(const Result& result, const std::string& curve) {
  Json json = to_json(result);
  const Json header = document_header("", 0);
  for (const auto& member : header.items()) json.erase(member.key());
  json.erase("model");
  json.erase("tallies");
  for (Json& statistic : json.at("statistics")) statistic.erase("histogram");
  json["curve"] = curve;
  return json;
}

std::string csv_row(const Sweep& sweep, const Course& course, const Course::Entry& entry) {
  const Result& result = sweep.result_of(entry);
  const StatisticResult& statistic = sweep.statistic_of(entry);
  const Summary& sampled = statistic.sampled.value();
  const Sampling& sampling = result.sampling.value();
  const std::string row = csv_setting(sweep.model, result.parameters);
  const Moments exact = statistic.exact.value_or(Moments{NAN});
  const auto& reduced = statistic.reduced;
  const std::string reduction =
      reduced ? fmt::format(",{},{},{}", csv_field(reduced->method),
                            csv_field(reduced->degrees_of_freedom), csv_field(reduced->gain))
              : "";
  return row + fmt::format(",{},{},{},{},{},{},{},{},{},{},{},{},{}{}\n",
                           csv_field(sweep.lattice.curves[course.curve]), course.statistic,
                           csv_field(sampled.mean), csv_field(sampled.standard_error),
                           csv_field(sampled.variance), csv_field(exact.mean),
                           csv_field(exact.variance), csv_field(entry.limit),
                           csv_field(course.limit_formula), sampling.samples, sampled.unfinished,
                           sampling.seed, sampling.ending != Ending::interrupted, reduction);
}

}  // namespace

Json to_json(const Sweep& sweep) {
  Json json = document_header("foata-sweep", 1);
  json.update({{"model", sweep.model},
               {"title", sweep.lattice.title},
               {"seed", std::to_string(sweep.seed)},
               {"complete", sweep.finished_points() == sweep.results.size()},
               {"planned_points", sweep.results.size()},
               {"seconds", sweep.seconds},
               {"axis", sweep.lattice.axis},
               {"correction", sweep.correction},
               {"confidence", 1 - kIntervalLevel}});
  std::map<std::size_t, Json> points;
  for (std::size_t k = 0; k < sweep.results.size(); ++k) {
    const std::string& curve = sweep.lattice.curves[sweep.lattice.points[k].curve];
    if (sweep.results[k]) points[k] = point_json(sweep.results[k].value(), curve);
  }
  Json growth = Json::array();
  for (const Course& course : sweep.courses) {
    for (const Course::Entry& entry : course.entries) {
      points[entry.point]["statistics"][course.statistic]["limit"] = entry.limit.value_or(NAN);
    }
    growth.push_back(course_json(sweep, course));
  }
  json["points"] = Json::array();
  for (auto& point : points) json["points"].push_back(std::move(point.second));
  json["growth"] = std::move(growth);
  return json;
}

std::string to_csv(const Sweep& sweep) {
  std::string text = csv_setting_header(sweep.lattice.points.front().parameters);
  text +=
      ",curve,statistic,mean,standard_error,variance,exact_mean,exact_variance,limit,limit_formula,"
      "samples,unfinished,seed,complete";
  const bool is_reduced =
      !sweep.courses.empty() && sweep.statistic_of(sweep.courses[0].entries[0]).reduced;
  text += is_reduced ? ",estimator,degrees_of_freedom,gain\n" : "\n";
  for (const Course& course : sweep.courses) {
    for (const Course::Entry& entry : course.entries) text += csv_row(sweep, course, entry);
  }
  return text;
}

}  // namespace foata
