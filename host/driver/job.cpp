#include "host/driver/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "foata/core/error.hpp"
#include "host/driver/pilot.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/checksum.hpp"
#include "host/models/formula_statistics.hpp"
#include "host/theory/cdf.hpp"
#include "host/variance/estimator.hpp"

namespace foata {
namespace {

constexpr uint64_t kLastIndex = std::numeric_limits<uint64_t>::max();

Setting setting_noting_inputs(const Request& request, std::map<std::string, std::string>& inputs) {
  const SourceWatch watch([&](const Source& source) {
    inputs[source.name] = checksum_of({source.bytes, source.lent_values});
  });
  return {request, Use::sampling};
}

std::vector<std::string> choose_statistics(const Model& model, const Experiment& experiment,
                                           const std::vector<std::string>& asked) {
  std::vector<std::string> names;
  std::vector<std::string> defaults;
  for (const StatisticInfo& info : model.statistics) {
    names.push_back(info.name);
    if (info.by_default) defaults.push_back(info.name);
  }
  if (asked.empty()) return experiment.default_statistics().value_or(defaults);

  std::vector<std::string> chosen;
  const auto choose = [&](const std::string& name) {
    if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
  };
  for (const std::string& name : asked) {
    if (name == "all") {
      for (const std::string& each : names) {
        if (is_allowed(experiment, each)) choose(each);
      }
    } else if (std::ranges::count(names, name) > 0 ||
               std::ranges::any_of(asked, [&](const std::string& item) {
                 return defines_statistic(item) && defined_name(item) == defined_name(name);
               })) {
      choose(defined_name(name));
    } else {
      throw BadInput(fmt::format("--stats must be all or a list from {}, not '{}'",
                                 fmt::join(names, ", "), name));
    }
  }
  return chosen;
}

uint64_t count_samples(const Request& request, uint64_t default_samples) {
  const uint64_t available = kLastIndex - request.first_sample + (request.first_sample > 0);
  const bool is_open_ended = request.time_limit || request.target_error;
  const uint64_t samples = request.samples.value_or(is_open_ended ? available : default_samples);
  if (samples == 0 || samples > available) {
    throw BadInput(fmt::format("--samples must be from 1 to {} when --first-sample is {}, not {}",
                               available, request.first_sample, samples));
  }
  return samples;
}

std::vector<Column> bins_for(const Experiment& experiment,
                             const std::vector<std::string>& statistics, uint64_t served,
                             uint32_t threads) {
  TypicalValues typical;
  std::vector<std::string> unknown;
  for (const std::string& name : statistics) {
    if (!needs_typical(experiment.range_of(name))) continue;
    const std::optional<Moments> exact = experiment.theory().moments(name);
    if (exact && exact->variance && std::isfinite(exact->variance.value_or(0))) {
      typical[name] = exact;
    } else {
      unknown.push_back(name);
    }
  }
  typical.merge(pilot_moments(experiment, unknown, served, threads));
  std::vector<Column> columns;
  columns.reserve(statistics.size());
  for (const std::string& name : statistics) {
    columns.push_back(choose_bins(experiment.range_of(name), typical[name]));
  }
  return columns;
}

void add_exact_quantiles(const Experiment& experiment, StatisticResult& statistic) {
  const Cdf cdf = experiment.theory().cdf(statistic.name);
  if (!cdf) return;
  const ValueRange range = experiment.range_of(statistic.name);
  if (!range.heavy_tailed) return;
  for (const double level : kQuantileLevels) {
    const double quantile = quantile_of(cdf, level, range.value_of(range.least),
                                        std::numeric_limits<double>::infinity());
    statistic.exact_quantiles.push_back(range.is_whole() ? std::round(quantile) : quantile);
  }
  const double horizon = range.value_of(range.greatest);
  if (range.can_be_unfinished && std::isfinite(horizon))
    statistic.exact_unfinished = 1 - cdf(horizon);
}

}  // namespace

bool is_allowed(const Experiment& experiment, const std::string& statistic) {
  try {
    experiment.range_of(statistic);
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

void add_operands(const Experiment& experiment, std::vector<std::string>& statistics) {
  for (const std::string& name : std::vector(statistics)) {
    for (const std::string& operand : experiment.operands_of(name)) {
      if (std::ranges::count(statistics, operand) == 0) statistics.push_back(operand);
    }
  }
}

Setting::Setting(const Request& request, Use use)
    : model(find_model(request.model)),
      parameters(model.parameters, request.parameters, use),
      experiment(with_formulas(model.prepare(parameters), model, parameters, request.statistics)),
      statistics(choose_statistics(model, *experiment, request.statistics)),
      asked(statistics.size()) {
  if (!request.estimator.empty() || !request.versus.empty())
    estimator = std::make_shared<Estimator>(request, model, experiment, statistics);
  add_operands(*experiment, statistics);
}

Result Setting::blank_result() const {
  Result result{.model = model.name, .parameters = parameters};
  for (const std::string& name : statistics) {
    result.statistics.push_back({.name = name, .exact = experiment->theory().moments(name)});
    add_exact_quantiles(*experiment, result.statistics.back());
  }
  return result;
}

Job::Job(const Request& request, Product wanted, uint64_t default_samples, BinSource bins)
    : setting(setting_noting_inputs(request, inputs)),
      product(wanted),
      execution(request.execution),
      seed(request.seed ? *request.seed : fresh_seed()),
      first_sample(request.first_sample),
      samples(count_samples(request, experiment().is_random() ? default_samples : 1)) {
  if (product == Product::objects) setting.statistics.clear();
  if (setting.estimator) {
    if (product != Product::tallies) throw BadInput("variance reduction belongs to run");
    samples = setting.estimator->whole_units(first_sample, samples);
  }
  for (const ParameterInfo& info : setting.model.parameters) {
    if (product != Product::tallies && info.selects_output && setting.parameters.has(info.name)) {
      throw BadInput(
          fmt::format("--{} sums over samples, so it belongs to run, not to sample", info.name));
    }
  }
  for (const std::string& name : setting.statistics) ranges.push_back(experiment().range_of(name));
  const uint64_t served = bins == BinSource::shared ? kLastIndex
                          : bins == BinSource::own  ? samples
                                                    : 0;
  std::vector<Column> columns =
      product == Product::tallies
          ? bins_for(experiment(), setting.statistics, served, execution.threads)
          : std::vector<Column>(ranges.size());
  if (request.target_error && !ranges.empty() &&
      std::ranges::all_of(ranges, &ValueRange::heavy_tailed)) {
    throw BadInput(
        fmt::format("--target-error needs a standard error, and {} has too heavy a tail for one",
                    setting.statistics.front()));
  }
  const uint64_t unit_cells = setting.estimator ? setting.estimator->units().cells() : 0;
  layout = TallyLayout(std::move(columns), request.covariances,
                       experiment().count_cells().cells + unit_cells);
}

void Job::use_bins(const std::vector<Column>& bins) {
  if (!std::ranges::equal(bins, layout.columns, {}, &Column::is_real, &Column::is_real))
    throw BadInput("its bins do not suit the statistics");
  layout = TallyLayout(bins, !layout.pairs.empty(), layout.cells - layout.count_cell);
}

Work Job::work(uint64_t sample_count) const {
  return {.seed = seed,
          .samples = sample_count,
          .layout = &layout,
          .tallies = product == Product::tallies,
          .values = product == Product::values,
          .objects = product == Product::objects,
          .objects_on_device = keeps_objects_on_device,
          .coupling = setting.estimator ? setting.estimator->coupling() : Coupling{},
          .units = setting.estimator ? &setting.estimator->units() : nullptr};
}

Demand Job::demand(uint64_t sample_count, uint64_t lanes) const {
  // Lanes that share a sample run at about half speed.
  return {setting.statistics, product == Product::objects, sample_count < lanes / 2};
}

uint64_t fresh_seed() {
  // 53 bits, so that it survives being read as a double.
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(0, (uint64_t{1} << 53) - 1)(device);
}

}  // namespace foata
