#include "host/io/reduction_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "host/io/table.hpp"

namespace foata {
namespace {

std::string format_interval(std::optional<double> mean, std::optional<double> margin) {
  if (!mean || !margin) return "-";
  const int digits = digits_for(*mean, margin);
  return format_number(*mean - *margin, digits) + " to " + format_number(*mean + *margin, digits);
}

}  // namespace

std::string format_gain(std::optional<double> gain) {
  constexpr double kClearLoss = 0.95;
  if (gain && std::isinf(*gain)) return "infinite";
  return format_number(gain, gain >= 1000 && gain < 1e4 ? 4 : 3) +
         (gain && *gain < kClearLoss ? " (a loss)" : "");
}

std::string reduction_table(const std::vector<StatisticResult>& statistics) {
  Table table("<>>><");
  table.add({"", "95% interval", "plain error", "gain", "estimator"});
  bool has_rows = false;
  for (const StatisticResult& statistic : statistics) {
    if (!statistic.reduced || statistic.reduced->method.empty()) continue;
    const ReducedMean& reduced = *statistic.reduced;
    std::string method = reduced.method;
    const char* separator = ":";
    for (const auto& [control, coefficient] : reduced.coefficients)
      method += fmt::format("{} {:.4g} {}", std::exchange(separator, ","), coefficient, control);
    table.add({statistic.name, format_interval(statistic.sampled.value().mean, reduced.margin),
               format_number(reduced.plain_standard_error, 2), format_gain(reduced.gain), method});
    has_rows = true;
  }
  return has_rows ? '\n' + table.text() : "";
}

}  // namespace foata
