// Planning: from the options to the statistics and sums that a run needs.
#include "host/variance/estimator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/variance/classes.hpp"

namespace foata {
namespace {

using variance::Companions;
using variance::ControlChoice;

void add_new(const std::string& name, std::vector<std::string>& names) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

void require_statistic(const Model& model, const std::string& name, std::string_view allowed) {
  std::vector<std::string> names;
  for (const StatisticInfo& info : model.statistics) names.push_back(info.name);
  if (std::ranges::count(names, name) == 0)
    throw BadInput(fmt::format("{} {}, not '{}'", allowed, fmt::join(names, ", "), name));
}

// Empty if there is none.
std::string obstacle_to_control(const Experiment& experiment, const std::string& statistic) {
  const ValueRange range = experiment.range_of(statistic);
  const std::optional<Moments> exact = experiment.theory().moments(statistic);
  if (range.heavy_tailed) return "has too heavy a tail";
  if (range.can_be_unfinished) return "can be unfinished";
  return exact && std::isfinite(exact->mean) ? "" : "has no exactly known mean here";
}

std::vector<ControlChoice> controls_among(const Experiment& experiment,
                                          const std::vector<std::string>& names) {
  std::vector<ControlChoice> controls;
  for (const std::string& name : names) {
    if (is_allowed(experiment, name) && obstacle_to_control(experiment, name).empty())
      controls.push_back({name});
  }
  return controls;
}

// Statistics that are neither chosen nor reported by default may be costly, so they come last.
std::vector<ControlChoice> all_controls(const Model& model, const Experiment& experiment,
                                        const std::vector<std::string>& wanted) {
  std::vector<std::string> usual = wanted;
  std::vector<std::string> every;
  const auto defaults = experiment.default_statistics();
  for (const StatisticInfo& info : model.statistics) {
    if (defaults ? std::ranges::count(*defaults, info.name) > 0 : info.by_default)
      add_new(info.name, usual);
    every.push_back(info.name);
  }
  for (const std::vector<std::string>& names : {usual, every}) {
    std::vector<ControlChoice> controls = controls_among(experiment, names);
    const auto serves_another = [&](const ControlChoice& control) {
      return wanted != std::vector{control.statistic};
    };
    if (std::ranges::any_of(controls, serves_another)) return controls;
  }
  throw BadInput("--control all finds no other statistic with an exact mean here");
}

}  // namespace

Estimator::Estimator(const Request& request, const Model& model,
                     std::unique_ptr<Experiment>& experiment, std::vector<std::string>& statistics)
    : texts_(request.estimator), options_(texts_), is_paired_(!request.versus.empty()) {
  if (statistics.empty()) throw BadInput("an estimator needs a statistic; name one with --stats");
  const std::vector<std::string> wanted = statistics;
  add_aids(model, *experiment, statistics);
  add_operands(*experiment, statistics);
  if (is_paired_) {
    companions_ = variance::pair_up(request, model, statistics, experiment);
    statistics.clear();
    for (const auto& [first, second, difference, origin] : companions_) {
      statistics.insert(statistics.end(), {first, second});
      if (!difference.empty()) statistics.push_back(difference);
    }
  }
  if (is_paired_ || coupling().kind != Coupling::Kind::none) experiment->take_one_draw_a_word();

  const Demand demand{.statistics = statistics};
  units_ = {.unit = coupling().sharers(), .first_count = experiment->count_cells().cells};
  units_.include({});
  set_strata(*experiment, demand);
  for (const std::string& name : statistics)
    targets_.push_back(target_for(*experiment, demand, name));
  if (!is_paired_ && std::ranges::all_of(wanted, [&](const std::string& name) {
        return experiment->range_of(name).heavy_tailed;
      })) {
    throw BadInput(fmt::format("{} has too heavy a tail for a standard error, so none is reduced",
                               wanted.front()));
  }

  // The precision that matters is that of the statistics that were asked for, unless they serve as
  // controls for others; in a comparison, it is that of their differences.
  std::vector<std::string> goals = wanted;
  std::erase_if(goals, [&](const std::string& name) {
    return std::ranges::count(options_.controls, name, &ControlChoice::statistic) > 0;
  });
  for (Target& target : targets_) target.is_aid = true;
  for (const std::string& name : goals.empty() ? wanted : goals) {
    const auto sides = std::ranges::find(companions_, name, &Companions::first);
    const bool has_difference = sides != companions_.end() && !sides->difference.empty();
    const int column = demand.column_of(has_difference ? sides->difference : name);
    targets_[static_cast<std::size_t>(column)].is_aid = false;
  }
}

void Estimator::add_aids(const Model& model, const Experiment& experiment,
                         std::vector<std::string>& statistics) {
  const std::vector<std::string> wanted = statistics;
  std::vector<ControlChoice>& controls = options_.controls;
  if (controls.size() == 1 && controls[0].statistic == "all")
    controls = all_controls(model, experiment, wanted);
  for (const auto& [name, coefficient] : controls) {
    require_statistic(model, name, "--control must be all or a list from");
    if (const std::string obstacle = obstacle_to_control(experiment, name); !obstacle.empty())
      throw BadInput(fmt::format("--control: {} {}", name, obstacle));
    if (coefficient && is_paired_)
      throw BadInput("--control: with --versus, coefficients are always fitted");
    add_new(name, statistics);
  }
  if (!options_.classes_of.empty()) {
    require_statistic(model, options_.classes_of, "--stratify must be words, word:J or one of");
    add_new(options_.classes_of, statistics);
  }
  if (!options_.conditional) return;
  bool is_declared = false;
  for (const std::string& name : wanted) {
    const std::optional<Conditional> conditional = experiment.conditional(name);
    if (conditional) add_new(conditional->statistic, statistics);
    is_declared |= conditional.has_value();
  }
  if (!is_declared) {
    throw BadInput(fmt::format("--conditional: {} has no conditional mean for {} here", model.name,
                               fmt::join(wanted, ", ")));
  }
}

void Estimator::set_strata(const Experiment& experiment, const Demand& demand) {
  if (options_.classes_of.empty()) {
    units_.strata.count = options_.strata;
    shares_.assign(options_.strata, 1.0 / options_.strata);
    return;
  }
  variance::Classes classes =
      variance::classes_of(experiment, options_.classes_of, options_.strata);
  units_.strata = classes.strata;
  units_.strata.column = static_cast<uint16_t>(demand.column_of(options_.classes_of));
  shares_ = std::move(classes.shares);
}

const Companions* Estimator::sides_of(const std::string& name) const {
  const auto found = std::ranges::find(companions_, name, &Companions::difference);
  return found == companions_.end() ? nullptr : &*found;
}

Estimator::Quantity Estimator::quantity_of(const Experiment& experiment, const Demand& demand,
                                           const std::string& name) const {
  const Companions* sides = sides_of(name);
  using Kind = Factor::Kind;
  const ValueRange range = experiment.range_of(name);
  const auto column = static_cast<uint16_t>(demand.column_of(name));
  const bool is_long = range.greatest > kUnfinished / kMostStrata;
  Quantity quantity{.words = {range.is_real ? Kind::real
                              : is_long     ? Kind::long_integer
                                            : Kind::integer,
                              column},
                    .scale = 1.0L / range.divisor,
                    .origin = sides != nullptr ? sides->origin : 0};
  if (range.can_be_unfinished) quantity.finished = Factor{Kind::finished, column};
  return quantity;
}

Estimator::Target Estimator::target_for(const Experiment& experiment, const Demand& demand,
                                        const std::string& name) {
  Target target;
  if (experiment.range_of(name).heavy_tailed) return target;
  std::vector<std::string> methods;
  const Companions* sides = sides_of(name);
  if (sides != nullptr) {
    for (const std::string& operand : {sides->first, sides->second})
      target.operands.push_back(static_cast<std::size_t>(demand.column_of(operand)));
    target.origin = sides->origin;
    methods.emplace_back("common random numbers");
  }
  if (const std::string design = options_.describe_design(); !design.empty())
    methods.push_back(design);

  const auto conditional = options_.conditional ? experiment.conditional(name) : std::nullopt;
  const bool is_conditional = conditional && demand.column_of(conditional->statistic) >= 0;
  Quantity quantity =
      quantity_of(experiment, demand, is_conditional ? conditional->statistic : name);
  if (is_conditional) {
    quantity.scale *= conditional->slope;
    quantity.offset = conditional->offset;
    methods.emplace_back("conditional mean");
  }

  // A control's own mean is estimated with the others, lest it be the exact one in disguise.
  std::vector<Factor> factors{quantity.words};
  if (quantity.finished) factors.push_back(*quantity.finished);
  for (const auto& [first, coefficient] : options_.controls) {
    std::vector<std::string> both{first};
    if (is_paired_)
      both.push_back(std::ranges::find(companions_, first, &Companions::first)->second);
    if (std::ranges::count(both, sides != nullptr ? sides->first : name) > 0) continue;
    for (const std::string& side : both) {
      if (!obstacle_to_control(experiment, side).empty()) continue;
      target.controls.push_back({side, quantity_of(experiment, demand, side),
                                 experiment.theory().moments(side).value().mean, coefficient});
      factors.push_back(target.controls.back().quantity.words);
    }
  }
  if (!target.controls.empty()) methods.emplace_back("controls");
  target.method = fmt::to_string(fmt::join(methods, ", "));
  // Common random numbers alone need only the plain mean of the differences.
  if (methods.size() > (sides != nullptr ? 1 : 0)) {
    units_.include(factors);
    target.quantity = quantity;
  }
  return target;
}

double Estimator::fewest_samples() const {
  constexpr double kFewestInClass = 20;
  constexpr std::size_t kFewestUnits = 4;
  if (units_.strata.by_value) return std::ceil(kFewestInClass / std::ranges::min(shares_));
  return static_cast<double>((kFewestUnits + 2 * options_.controls.size()) * coupling().unit());
}

uint64_t Estimator::whole_units(uint64_t first_sample, uint64_t samples) const {
  const uint64_t unit = coupling().unit();
  if (first_sample % unit != 0) {
    throw BadInput(fmt::format("--first-sample must be a multiple of {} with {}, not {}", unit,
                               options_.describe_design(), first_sample));
  }
  if (units_.strata.by_value && static_cast<double>(samples) < fewest_samples()) {
    throw BadInput(fmt::format("the {} classes of {} need {} samples; take more, or fewer --strata",
                               shares_.size(), options_.classes_of, fewest_samples()));
  }
  // Only a count that reaches the very last index has no room to grow.
  const uint64_t whole = samples - samples % unit;
  return whole == samples || whole + unit == 0 ? whole : whole + unit;
}

}  // namespace foata
