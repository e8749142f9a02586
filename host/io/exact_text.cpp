#include "host/io/exact_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/io/pictures.hpp"
#include "host/io/table.hpp"

namespace foata {
namespace {

constexpr int kExactDigits = 12;

// The values that are likely enough to show in a picture.
std::string sketch(const DiscreteLaw& law, double divisor) {
  const std::vector<double>& all = law.probabilities;
  const double least = 1e-3 * std::ranges::max(all);
  const auto shows = [&](double probability) { return probability >= least; };
  const auto begin = std::ranges::find_if(all, shows);
  const auto end = std::find_if(all.rbegin(), all.rend(), shows).base();
  const auto value_at = [&](auto place) {
    return format_reported(law.first + static_cast<uint64_t>(place - all.begin()),
                           {.divisor = divisor});
  };
  return fmt::format("{} {} {}", value_at(begin), draw_bars({begin, end}), value_at(end - 1));
}

std::string sketch(const BinnedLaw& law) {
  return fmt::format("{:.3g} {} {:.3g}", law.edges.front(), draw_bars(law.probabilities),
                     law.edges.back());
}

std::string describe(const LimitLaw& law) {
  switch (law.family) {
    case LimitLaw::Family::gaussian: return "Gaussian";
    case LimitLaw::Family::beta: return fmt::format("n Beta(1, {:g})", law.parameter);
    case LimitLaw::Family::geometric:
      return fmt::format("geometric({:g})", law.parameter / (1 + law.parameter));
    case LimitLaw::Family::poisson: return "Poisson";
  }
  return "";
}

std::string limit_table(const std::vector<StatisticResult>& statistics) {
  Table table("<<<>");
  table.add({"", "limit law", "regime", "mean", "variance", "Kolmogorov distance"});
  bool has_rows = false;
  for (const StatisticResult& statistic : statistics) {
    std::string name = statistic.name;
    for (const auto& [law, distance] : statistic.limits) {
      table.add({std::exchange(name, ""), describe(law), law.regime, format_number(law.mean),
                 format_number(law.variance), format_number(distance, 2)});
      has_rows = true;
    }
  }
  return has_rows ? '\n' + table.text() : "";
}

// The largest difference between the masses of [0, x] x [0, y], over the cells' corners.
double cdf_distance(const GridMass& one, const GridMass& other) {
  std::vector<double> to_the_left(one.size);
  double distance = 0;
  for (std::size_t x = 0; x < one.size; ++x) {
    double below = 0;
    for (std::size_t y = 0; y < one.size; ++y) {
      to_the_left[y] += one.mass[x * one.size + y] - other.mass[x * one.size + y];
      below += to_the_left[y];
      distance = std::max(distance, std::abs(below));
    }
  }
  return distance;
}

std::string describe(const Permuton& permuton) {
  std::string text = "limit permuton: " + permuton.regime;
  if (!permuton.parameter_name.empty())
    text += fmt::format(", {} = {:g}", permuton.parameter_name, permuton.parameter);
  if (permuton.curve_formula.empty()) return text + '\n';
  return text + fmt::format("\n  mass {:.9g} on the curve {}, and {:.9g} off it\n",
                            permuton.mass_on_curve, permuton.curve_formula,
                            permuton.mass_off_curve);
}

// Laid out as the picture is.
std::string mass_table(const GridMass& grid) {
  Table table(">");
  for (std::size_t y = grid.size; y-- > 0;) {
    std::vector<std::string> row{""};
    for (std::size_t x = 0; x < grid.size; ++x)
      row.push_back(fmt::format("{:.6f}", grid.mass[x * grid.size + y]));
    table.add(row);
  }
  return table.text();
}

}  // namespace

std::string format_reported(uint64_t value, const ValueRange& range) {
  return range.is_whole() ? std::to_string(value) : format_number(range.value_of(value));
}

std::string quantile_tables(const std::vector<StatisticResult>& statistics) {
  const auto or_beyond = [](double value) {
    return std::isinf(value) ? "beyond" : format_number(value);
  };
  std::string text;
  for (const StatisticResult& statistic : statistics) {
    const std::vector<double>& exact = statistic.exact_quantiles;
    const bool is_sampled = statistic.sampled && !statistic.sampled->quantiles.empty();
    if (!is_sampled && exact.empty()) continue;
    Table table(">");
    std::vector<std::string> header{"quantile"};
    if (is_sampled) header.insert(header.end(), {statistic.name, "95% interval"});
    if (!exact.empty()) header.push_back(is_sampled ? "exact" : statistic.name);
    table.add(header);
    for (std::size_t k = 0; k < kQuantileLevels.size(); ++k) {
      std::vector<std::string> row{format_number(kQuantileLevels.at(k))};
      if (is_sampled) {
        const auto& [value, low, high] = statistic.sampled->quantiles[k];
        row.insert(
            row.end(),
            {or_beyond(value),
             !std::isfinite(low) ? "-" : fmt::format("{} to {}", or_beyond(low), or_beyond(high))});
      }
      if (!exact.empty()) row.push_back(format_number(exact[k]));
      table.add(row);
    }
    text += '\n' + table.text();
  }
  return text;
}

std::string exact_tables(const std::vector<StatisticResult>& statistics) {
  const bool has_laws = std::ranges::any_of(statistics, [](const StatisticResult& statistic) {
    return statistic.law || statistic.binned_law;
  });
  Table table("<>>>><");
  table.add({"", "exact mean", "exact variance", "skewness", "ex. kurtosis",
             has_laws ? "distribution" : ""});
  for (const StatisticResult& statistic : statistics) {
    const auto& exact = statistic.exact;
    const auto& binned = statistic.binned_law;
    const LawShape* shape = exact && exact->shape ? &*exact->shape : nullptr;
    table.add({statistic.name, exact ? format_number(exact->mean, kExactDigits) : "-",
               exact ? format_number(exact->variance, kExactDigits) : "-",
               shape ? format_number(shape->skewness, 4) : "-",
               shape ? format_number(shape->excess_kurtosis, 4) : "-",
               statistic.law ? sketch(*statistic.law, statistic.divisor)
               : binned      ? sketch(*binned)
                             : ""});
  }
  return table.text() + quantile_tables(statistics) + limit_table(statistics);
}

std::string distribution_tables(const std::vector<StatisticResult>& statistics) {
  std::string text;
  for (const StatisticResult& statistic : statistics) {
    if (!statistic.law && !statistic.binned_law) continue;
    // Not a Table, which would hold millions of rows twice over.
    const auto add_row = [&](const auto& value, const auto& probability, const auto& cumulative) {
      text +=
          fmt::format("{:>{}}  {:<19}  {}\n", value,
                      std::max<std::size_t>(statistic.name.size(), 10), probability, cumulative);
    };
    text += '\n';
    add_row(statistic.name, "probability", "cumulative");
    const auto& law = statistic.law;
    const auto& probabilities = law ? law->probabilities : statistic.binned_law->probabilities;
    long double cumulative = law ? 0 : statistic.binned_law->below;
    for (std::size_t k = 0; k < probabilities.size(); ++k) {
      cumulative += probabilities[k];
      add_row(law ? format_reported(law->first + k, {.divisor = statistic.divisor})
                  : format_number(statistic.binned_law->edges[k + 1]),
              format_number(probabilities[k], kExactDigits),
              format_number(static_cast<double>(cumulative), kExactDigits));
    }
  }
  return text;
}

std::string describe_grids(const Result& result) {
  constexpr std::uint32_t kLargestListedGrid = 8;
  std::vector<std::pair<std::string, const GridMass*>> grids;
  if (result.grid) grids.emplace_back("sampled grid", &*result.grid);
  if (result.exact_grid) grids.emplace_back("expected grid", &*result.exact_grid);
  if (result.permuton) grids.emplace_back("limit permuton", &result.permuton->grid);
  if (grids.empty()) return "";

  std::string text = '\n' + grids[0].first + '\n' + draw_grid(*grids[0].second) + '\n';
  for (const auto& [name, grid] : grids) {
    if (grid->size <= kLargestListedGrid)
      text += "masses of the " + name + '\n' + mass_table(*grid);
  }
  if (result.permuton) text += describe(*result.permuton);
  for (std::size_t k = 1; k < grids.size(); ++k) {
    text += fmt::format("largest difference in CDF, {} to {}: {:.2g}\n", grids[k - 1].first,
                        grids[k].first, cdf_distance(*grids[k - 1].second, *grids[k].second));
  }
  return text;
}

}  // namespace foata
