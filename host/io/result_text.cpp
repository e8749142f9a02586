#include "host/io/result_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/io/exact_text.hpp"
#include "host/io/pictures.hpp"
#include "host/io/reduction_text.hpp"
#include "host/io/table.hpp"
#include "host/ledger/sample_set.hpp"

namespace foata {
namespace {

std::string format_deviation(const StatisticResult& statistic, const Summary& sampled) {
  if (sampled.range.heavy_tailed) return "heavy tail";
  if (const auto deviation = statistic.deviation()) return fmt::format("{:+.2f}", *deviation);
  if (!statistic.exact || sampled.variance != 0) return "-";
  const double mean = statistic.exact->mean;
  const std::optional<double> variance = statistic.exact->variance;
  const double rounding = sampled.range.is_whole() ? 0 : 1e-12 * std::abs(mean);
  if (variance.value_or(0) == 0 && std::abs(sampled.mean.value_or(0) - mean) <= rounding)
    return "equal";
  return variance == 0 ? "NOT EQUAL" : "too few events";
}

std::string describe_unfinished(const StatisticResult& statistic, const Summary& sampled) {
  const auto samples = static_cast<double>(sampled.count + sampled.unfinished);
  const double share = static_cast<double>(sampled.unfinished) / samples;
  const double error = std::sqrt(share * (1 - share) / samples);
  const int digits = digits_for(share, error);
  const bool is_coupled =
      statistic.reduced && statistic.reduced->units < sampled.count + sampled.unfinished;
  const std::string how_many =
      sampled.count == 0
          ? "every sample is unfinished"
          : fmt::format(
                "{} {} unfinished; its {} are for the other {}", format_count(sampled.unfinished),
                sampled.unfinished == 1 ? "sample is" : "samples are",
                sampled.quantiles.empty() ? "figures" : "moments", format_count(sampled.count));
  return fmt::format(
      "\n{}: {}\n  unfinished share {}{}{}\n", statistic.name, how_many,
      format_number(share, digits), is_coupled ? "" : fmt::format(" ± {:.2g}", error),
      statistic.exact_unfinished ? ", exact " + format_number(statistic.exact_unfinished, digits)
                                 : "");
}

std::string sampled_tables(const std::vector<StatisticResult>& statistics) {
  Table means;
  Table shapes("<>>>>>><");
  means.add({"", "mean", "std error", "exact mean", "deviation (s.e.)"});
  shapes.add({"", "variance", "exact", "skewness", "ex. kurtosis", "min", "max", "histogram"});
  std::string unfinished;
  for (const StatisticResult& statistic : statistics) {
    const Summary& sampled = statistic.sampled.value();
    const auto& exact = statistic.exact;
    const int digits = sampled.range.heavy_tailed
                           ? 6
                           : digits_for(sampled.mean.value_or(0), sampled.standard_error);
    means.add({statistic.name, format_number(sampled.mean, digits),
               format_number(sampled.standard_error, 2),
               exact ? format_number(exact->mean, digits) : "-",
               format_deviation(statistic, sampled)});
    const auto extreme = [&](uint64_t value) {
      return sampled.count > 0 ? format_reported(value, sampled.range) : "-";
    };
    const std::vector<double> bars(sampled.histogram.counts.begin(),
                                   sampled.histogram.counts.end());
    shapes.add({statistic.name, format_number(sampled.variance),
                exact ? format_number(exact->variance) : "-", format_number(sampled.skewness, 3),
                format_number(sampled.excess_kurtosis, 3), extreme(sampled.min),
                extreme(sampled.max), draw_bars(bars)});
    if (sampled.unfinished > 0) unfinished += describe_unfinished(statistic, sampled);
  }
  return means.text() + reduction_table(statistics) + '\n' + shapes.text() +
         quantile_tables(statistics) + unfinished;
}

std::string covariance_table(const std::vector<StatisticResult>& statistics,
                             const Covariances& covariances) {
  Table table;
  std::vector<std::string> header{"covariance"};
  for (const StatisticResult& statistic : statistics) header.push_back(statistic.name);
  table.add(header);
  for (std::size_t k = 0; k < statistics.size(); ++k) {
    std::vector<std::string> row{statistics[k].name};
    for (const double covariance : covariances.matrix[k]) row.push_back(format_number(covariance));
    table.add(row);
  }
  return table.text();
}

std::string series_table(const Series& series) {
  constexpr std::size_t kMostRows = 40;
  constexpr std::size_t kRowsOfMore = 21;
  const std::size_t size = std::max(series.points.size(), series.labels.size());
  const std::size_t rows = size <= kMostRows ? size : kRowsOfMore;
  Table table(series.labels.empty() ? ">" : "<>");
  std::vector<std::string> header{series.axis};
  if (!series.mean.empty()) header.insert(header.end(), {"mean", "std error"});
  if (!series.exact.empty()) header.emplace_back("exact");
  table.add(header);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t k = rows == size ? row : row * (size - 1) / (rows - 1);
    std::vector<std::string> cells{series.labels.empty() ? format_number(series.points[k], 12)
                                                         : series.labels[k]};
    if (!series.mean.empty())
      cells.insert(cells.end(),
                   {format_number(series.mean[k]), format_number(series.standard_error[k], 2)});
    if (!series.exact.empty()) cells.push_back(format_number(series.exact[k]));
    table.add(cells);
  }
  const std::string cut =
      rows < size ? fmt::format(" ({} of {} rows; --json has them all)", rows, size) : "";
  return series.title + cut + '\n' + table.text();
}

}  // namespace

std::string describe_setting(std::string_view model, const Parameters& parameters) {
  std::string text(model);
  for (const auto& [name, value] : parameters.entries()) {
    text += std::holds_alternative<bool>(value) ? ", " + name
                                                : fmt::format(", {} = {}", name, to_text(value));
  }
  return text;
}

std::string describe_sampling(const Sampling& sampling) {
  constexpr std::array kEndings{"", " (the time limit was reached)",
                                " (the target error was reached)", " (PARTIAL: interrupted)"};
  std::string text = fmt::format(
      "{} sample{}{}{}, seed {}\n", format_count(sampling.samples),
      sampling.samples == 1 ? "" : "s",
      sampling.first_sample > 0 ? fmt::format(" from number {}", sampling.first_sample) : "",
      sampling.gaps.empty() ? kEndings.at(static_cast<std::size_t>(sampling.ending))
                            : " (PARTIAL: a gap at " + describe_ranges(sampling.gaps) + ")",
      sampling.seed);
  text += fmt::format("{} ({}): {}, {:.3g} samples/s\n", sampling.backend, sampling.hardware,
                      format_duration(sampling.seconds),
                      static_cast<double>(sampling.samples) / sampling.seconds);
  if (!sampling.choice.empty())
    text += fmt::format("auto chose {}: {}\n", sampling.backend, sampling.choice);
  for (const auto& [backend, samples] :
       {std::pair("cpu", sampling.checked_on_cpu), {"reference", sampling.checked_on_reference}}) {
    if (samples > 0)
      text += fmt::format("{} gave identical results for the first {}\n", backend,
                          format_count(samples));
  }
  return text;
}

std::string statistics_text(const std::vector<StatisticResult>& statistics) {
  return statistics.front().sampled ? sampled_tables(statistics) : exact_tables(statistics);
}

std::string to_text(const Result& result) {
  std::string text = describe_setting(result.model, result.parameters) + '\n';
  if (result.sampling) text += describe_sampling(*result.sampling);
  if (!result.statistics.empty()) text += '\n' + statistics_text(result.statistics);
  if (result.covariances) text += '\n' + covariance_table(result.statistics, *result.covariances);
  for (const Series& series : result.series) text += '\n' + series_table(series);
  text += describe_grids(result);
  if (!result.details.text.empty()) text += '\n' + result.details.text;
  for (const std::string& note : result.notes) text += '\n' + note + '\n';
  return text;
}

}  // namespace foata
