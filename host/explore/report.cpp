// An exploration as JSON, CSV and text.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "host/explore/explore.hpp"
#include "host/io/csv.hpp"
#include "host/io/result_json.hpp"
#include "host/io/table.hpp"

namespace foata {
namespace {

bool is_complete(const Exploration& exploration) {
  return exploration.clouds.size() == exploration.lattice.points.size() &&
         exploration.clouds.back().sampling.ending == Ending::all_samples;
}

Json cloud_json(const Exploration& exploration, const Cloud& cloud) {
  const Point& point = exploration.lattice.points[cloud.point];
  Json json{{"parameters", to_json(point.parameters)},
            {"label", cloud.label},
            {"curve", exploration.lattice.curves[point.curve]},
            {"seed", std::to_string(cloud.sampling.seed)},
            {"samples", cloud.sampling.samples}};
  for (std::size_t k = 0; k < cloud.values.size(); ++k) {
    const Box box = box_of(cloud.values[k]);
    Json& statistic = json["statistics"][exploration.statistics[k]];
    statistic["box"] = {box.low_whisker, box.low_quartile, box.median, box.high_quartile,
                        box.high_whisker};
    statistic["values"] = cloud.values[k];
    for (const auto& [name, values] : exploration.derived(cloud, k)) statistic[name] = values;
  }
  return json;
}

std::string box_table(const Exploration& exploration) {
  Table table("<<>");
  table.add({"", "", "min", "quartile", "median", "quartile", "max", "unfinished"});
  for (std::size_t k = 0; k < exploration.statistics.size(); ++k) {
    std::string name = exploration.statistics[k];
    for (const Cloud& cloud : exploration.clouds) {
      const Box box = box_of(cloud.values[k]);
      std::vector<std::string> row{std::exchange(name, ""), cloud.label};
      for (const double value :
           {box.least, box.low_quartile, box.median, box.high_quartile, box.greatest})
        row.push_back(format_number(value));
      row.push_back(std::to_string(
          std::ranges::count_if(cloud.values[k], [](double x) { return std::isnan(x); })));
      table.add(row);
    }
  }
  return table.text();
}

std::string correlation_table(const std::vector<std::string>& statistics, const Cloud& cloud) {
  Table table;
  std::vector<std::string> header{cloud.label.empty() ? "correlation"
                                                      : "correlation, " + cloud.label};
  header.insert(header.end(), statistics.begin(), statistics.end() - 1);
  table.add(header);
  for (std::size_t y = 1; y < statistics.size(); ++y) {
    std::vector<std::string> row{statistics[y]};
    for (std::size_t x = 0; x < y; ++x)
      row.push_back(format_number(fit_line(cloud.values[x], cloud.values[y]).correlation, 3));
    table.add(row);
  }
  return table.text();
}

std::string fit_table(const Exploration& exploration) {
  const char* scale = exploration.view == View::log_log ? "log " : "";
  Table table("<<>");
  table.add({fmt::format("against {}{}", scale, exploration.against), "", "intercept", "slope",
             "correlation", "residual s.d.", "samples"});
  for (const auto& [statistic, curve, line] : exploration.fits) {
    table.add({scale + exploration.statistics[statistic], exploration.lattice.curves[curve],
               format_number(line.intercept), format_number(line.slope),
               format_number(line.correlation), format_number(line.residual_deviation, 4),
               format_count(line.points)});
  }
  return table.text();
}

std::string ratio_table(const Exploration& exploration) {
  Table table("<<>");
  table.add({"against " + exploration.against, "", "median ratio", "median difference"});
  for (std::size_t k = 0; k < exploration.statistics.size(); ++k) {
    for (const Cloud& cloud : exploration.clouds) {
      std::vector<std::string> row{exploration.statistics[k], cloud.label};
      for (const auto& [name, values] : exploration.derived(cloud, k))
        row.push_back(format_number(box_of(values).median));
      if (row.size() > 2) table.add(row);
    }
  }
  return table.text();
}

}  // namespace

Json to_json(const Exploration& exploration) {
  Json json = document_header("foata-explore", 1);
  json.update({{"model", exploration.model},
               {"title", exploration.lattice.title},
               {"seed", std::to_string(exploration.seed)},
               {"complete", is_complete(exploration)},
               {"view", kViewNames.at(static_cast<std::size_t>(exploration.view))},
               {"against", exploration.against},
               {"statistics", exploration.statistics},
               {"fits", Json::array()},
               {"points", Json::array()}});
  for (const auto& [statistic, curve, line] : exploration.fits) {
    json["fits"].push_back({{"statistic", exploration.statistics[statistic]},
                            {"curve", exploration.lattice.curves[curve]},
                            {"intercept", line.intercept},
                            {"slope", line.slope},
                            {"correlation", line.correlation},
                            {"residual_deviation", line.residual_deviation},
                            {"samples", line.points}});
  }
  for (const Cloud& cloud : exploration.clouds)
    json["points"].push_back(cloud_json(exploration, cloud));
  return json;
}

std::string to_csv(const Exploration& exploration) {
  std::string header =
      csv_setting_header(exploration.lattice.points.front().parameters) + ",seed,sample";
  std::string rows;
  for (const Cloud& cloud : exploration.clouds) {
    std::vector<std::vector<double>> columns;
    const auto add = [&](const std::string& name, const std::vector<double>& values) {
      if (rows.empty()) header += ',' + csv_field(name);
      columns.push_back(values);
    };
    for (std::size_t k = 0; k < cloud.values.size(); ++k) {
      const std::string& statistic = exploration.statistics[k];
      add(statistic, cloud.values[k]);
      for (const auto& [name, values] : exploration.derived(cloud, k))
        add(fmt::format("{}_{}", statistic, name), values);
    }
    const std::string setting =
        csv_setting(exploration.model, exploration.lattice.points[cloud.point].parameters);
    for (std::uint64_t sample = 0; sample < cloud.sampling.samples; ++sample) {
      rows += fmt::format("{},{},{}", setting, cloud.sampling.seed, sample);
      for (const std::vector<double>& column : columns) rows += ',' + csv_field(column[sample]);
      rows += '\n';
    }
  }
  return header + '\n' + rows;
}

std::string to_text(const Exploration& exploration) {
  const std::vector<Cloud>& clouds = exploration.clouds;
  std::string text = fmt::format("{}\n{} samples{}{}, seed {}\n\n{}", exploration.lattice.title,
                                 format_count(clouds.front().sampling.samples),
                                 clouds.size() > 1 ? " at each point" : "",
                                 is_complete(exploration) ? "" : " (PARTIAL: interrupted)",
                                 exploration.seed, box_table(exploration));
  if (exploration.view == View::matrix) {
    for (const Cloud& cloud : clouds)
      text += '\n' + correlation_table(exploration.statistics, cloud);
  }
  if (exploration.view == View::ratio) text += '\n' + ratio_table(exploration);
  if (!exploration.fits.empty()) text += '\n' + fit_table(exploration);
  return text;
}

}  // namespace foata
