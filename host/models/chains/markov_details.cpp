#include "host/models/chains/markov_details.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/models/chains/details.hpp"
#include "host/theory/markov/mixing.hpp"
#include "host/theory/markov/spectrum.hpp"
#include "host/theory/markov/stationary.hpp"

namespace foata {
namespace {

std::vector<std::string> names_of(const Chain& chain, std::span<const uint32_t> states) {
  std::vector<std::string> names;
  names.reserve(states.size());
  for (const uint32_t state : states) names.push_back(chain.names[state]);
  return names;
}

// operator[] would search all the earlier members for each new one.
void append_member(Json& object, const std::string& name, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(name, std::move(value));
}

std::optional<double> mean_if_finished(const markov::PassageTime& time) {
  return time.time_given_hit ? std::optional(time.time_given_hit->mean) : std::nullopt;
}

Json passage_json(const markov::PassageTime& time) {
  return {{"probability", time.probability},
          {"miss_probability", time.miss_probability},
          {"mean", number_json(time.time.mean)},
          {"variance", number_json(time.time.variance)},
          {"mean_if_finished", number_json(mean_if_finished(time))}};
}

class MarkovReport {
 public:
  MarkovReport(const markov::MarkovTheory& theory, Result& result)
      : theory_(theory), chain_(theory.chain()), classes_(theory.classes()), result_(result) {}

  void add_statistics(double budget) {
    const std::string& start = chain_.names[theory_.start()];
    const std::string targets = list_states(chain_, theory_.targets());
    std::string lines;
    for (const StatisticResult& statistic : result_.statistics) {
      const std::string& name = statistic.name;
      if (name == "occupancy") {
        lines += fmt::format("occupancy is the share of the time spent in {}.\n", targets);
      } else if (markov::MarkovTheory::is_passage(name)) {
        lines += fmt::format("{} is from {} to {}.{}\n", name, start,
                             name == "return_time" ? start : targets, add_passage(name, budget));
      }
    }
    details_.add_paragraph(lines);
  }

  void add_structure(bool has_target) {
    attempt("stationary laws", &MarkovReport::add_stationary_series);
    add_classes();
    attempt("absorption probabilities", &MarkovReport::add_absorption);
    if (has_target) add_hitting_times();
    details_.members["strongly_mixing"] = classes_.strongly_mixing();
    details_.add_paragraph(fmt::format(
        "The chain is {}strongly mixing. Its law {} to the same limit from every start.\n",
        classes_.strongly_mixing() ? "" : "not ",
        classes_.has_unique_limit() ? "tends" : "does not tend"));
    attempt("primitivity exponent", &MarkovReport::add_exponent);
    attempt("second eigenvalue", &MarkovReport::add_eigenvalue);
    attempt("mixing times", &MarkovReport::add_mixing_times);
    if (stationary_.empty() || classes_.closed_count() > 1) return;
    attempt("asymptotic variance", &MarkovReport::add_asymptotic_variance);
    attempt("distances from the worst start", &MarkovReport::add_distances);
  }

  void attach() { details_.attach_to(result_); }

 private:
  void attempt(std::string_view answer, void (MarkovReport::*add)()) {
    try {
      (this->*add)();
    } catch (const BadInput& limit) {
      result_.notes.push_back(fmt::format("No {}: {}.", answer, limit.what()));
    }
  }

  // Returns the same in words.
  std::string add_passage(const std::string& name, double budget) {
    const std::span<const markov::PassageTime> times = theory_.passage(name, budget);
    const bool can_miss = theory_.can_miss(name);
    if (can_miss) {
      result_.notes.push_back(
          fmt::format("The mean of {} is infinite: some trajectories never finish.", name));
    }
    Json& json = details_.members["passages"][name];
    if (times.empty()) {
      if (can_miss) json["mean"] = number_json(HUGE_VAL);
      return "";
    }
    const markov::PassageTime& time = times[theory_.start()];
    json = passage_json(time);
    return can_miss ? fmt::format(" It ends with probability {}.", number_text(time.probability))
                    : fmt::format(" With no limit on the steps its mean is {}.",
                                  number_text(time.time.mean));
  }

  void add_stationary_series() {
    stationary_ = theory_.stationary();
    result_.series.push_back({.name = "stationary",
                              .title = classes_.closed_count() == 1
                                           ? "Stationary law"
                                           : "Stationary law of each closed class",
                              .axis = "state",
                              .labels = chain_.names,
                              .exact = {stationary_.begin(), stationary_.end()}});
  }

  void add_classes() {
    Json all = Json::array();
    Table table("><><");
    table.add({"class", "kind", "period", "states"});
    for (const markov::StateClass& each : classes_.all) {
      Json law;
      Json return_times;
      for (const uint32_t state : each.states) {
        if (!each.closed || stationary_.empty()) break;
        law.push_back(stationary_[state]);
        return_times.push_back(number_json(1 / stationary_[state]));
      }
      all.push_back({{"states", names_of(chain_, each.states)},
                     {"closed", each.closed},
                     {"period", each.period},
                     {"stationary", std::move(law)},
                     {"mean_return_times", std::move(return_times)}});
      if (all.size() > kMostShownRows) continue;
      table.add({std::to_string(all.size()), each.closed ? "closed" : "transient",
                 each.period == 0 ? "-" : std::to_string(each.period),
                 list_states(chain_, each.states)});
    }
    details_.members["classes"] = std::move(all);
    details_.add_table("Communicating classes", table, classes_.all.size());
  }

  void add_absorption() {
    constexpr std::size_t kMostShownClasses = 6;
    const markov::Absorption& absorbed = theory_.absorbed();
    std::vector<std::string> header{"from", "mean steps"};
    for (std::size_t k = 0; k < classes_.all.size() && header.size() < 2 + kMostShownClasses; ++k) {
      if (classes_.all[k].closed) header.push_back(fmt::format("into class {}", k + 1));
    }
    Table table;
    table.add(header);
    Json all = Json::object();
    for (std::size_t row = 0; row < absorbed.transient_states.size(); ++row) {
      const std::string& name = chain_.names[absorbed.transient_states[row]];
      Json chances;
      std::vector<std::string> cells{name, number_text(absorbed.mean_steps[row])};
      for (const std::vector<double>& into : absorbed.probabilities) {
        chances.push_back(into[row]);
        if (cells.size() < header.size()) cells.push_back(number_text(into[row]));
      }
      append_member(all, name,
                    {{"mean_steps", number_json(absorbed.mean_steps[row])},
                     {"probabilities", std::move(chances)}});
      if (row < kMostShownRows) table.add(std::move(cells));
    }
    if (!all.empty()) details_.add_table("Absorption", table, all.size());
    details_.members["absorption"] = std::move(all);
  }

  void add_hitting_times() {
    const std::span<const markov::PassageTime> times = theory_.passage("hitting_time", kFullBudget);
    if (times.empty()) {
      result_.notes.emplace_back("No hitting times: the chain is too large to solve exactly.");
      return;
    }
    Json all = Json::object();
    Table table;
    table.add({"from", "probability", "mean time", "mean if reached"});
    for (uint32_t state = 0; state < chain_.size(); ++state) {
      const markov::PassageTime& time = times[state];
      append_member(all, chain_.names[state], passage_json(time));
      if (state >= kMostShownRows) continue;
      table.add({chain_.names[state], number_text(time.probability), number_text(time.time.mean),
                 number_text(mean_if_finished(time))});
    }
    details_.members["hitting"] = std::move(all);
    details_.add_table("Reaching " + list_states(chain_, theory_.targets()), table, times.size());
  }

  void add_exponent() {
    const std::optional<uint64_t> exponent = markov::primitivity_exponent(chain_, classes_);
    details_.members["primitivity_exponent"] = exponent ? Json(*exponent) : Json();
    if (exponent) details_.text += fmt::format("P^d is positive from d = {} on.\n", *exponent);
  }

  void add_eigenvalue() {
    const double modulus = markov::second_eigenvalue_modulus(chain_, classes_, stationary_);
    details_.members["second_eigenvalue_modulus"] = modulus;
    details_.text += fmt::format("Second largest eigenvalue modulus: {}\n", number_text(modulus));
  }

  void add_mixing_times() {
    for (const double distance : kMixingDistances) {
      const std::optional<uint64_t> steps =
          markov::mixing_time(chain_, classes_, distance, stationary_);
      details_.members["mixing_times"].push_back(
          {{"distance", distance}, {"steps", steps ? Json(*steps) : Json()}});
      details_.text += fmt::format("Mixing time to within {}: {}\n", distance,
                                   steps ? std::to_string(*steps) : "none");
      mixing_time_ = steps.value_or(0);
    }
  }

  void add_asymptotic_variance() {
    std::vector<double> indicator(chain_.size());
    for (const uint32_t state : theory_.targets()) indicator[state] = 1;
    const double variance =
        markov::asymptotic_variances(chain_, classes_, {&indicator, 1}, stationary_)->front();
    details_.members["asymptotic_variance"] = number_json(variance);
    details_.text += fmt::format("T times the variance of occupancy over T steps tends to {}\n",
                                 number_text(variance));
  }

  // At the times observed, or else at a few up to the mixing time.
  void add_distances() {
    constexpr uint32_t kTimes = 16;
    std::vector<uint64_t> times = observation_times(theory_.schedule());
    const uint64_t gap = std::max<uint64_t>(divide_up<uint64_t>(mixing_time_, kTimes), 1);
    for (uint64_t k = 0; theory_.schedule().observations == 0 && k <= kTimes; ++k) {
      times.push_back(k * gap);
    }
    const auto add = [&](std::string name, const std::string& start, std::vector<double> exact) {
      result_.series.push_back({.name = std::move(name),
                                .title = "Total variation distance to stationarity, from " + start,
                                .axis = "time",
                                .points = {times.begin(), times.end()},
                                .exact = std::move(exact)});
    };
    if (auto distances = markov::distances_from(chain_, markov::point_mass(chain_, theory_.start()),
                                                theory_.stationary(), times, kFullBudget)) {
      add("distance_from_start", chain_.names[theory_.start()], std::move(*distances));
    }
    add("distance", "the worst start",
        markov::worst_distances(chain_, theory_.stationary(), times));
  }

  const markov::MarkovTheory& theory_;
  const Chain& chain_;
  const markov::Classes& classes_;
  Result& result_;
  DetailsWriter details_;
  std::span<const double> stationary_;
  uint64_t mixing_time_ = 0;
};

}  // namespace

std::string list_names(std::span<const std::string> names) {
  constexpr std::size_t kMostNames = 8;
  if (names.size() <= kMostNames) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{}, ..., {}", fmt::join(names.first(3), ", "), names.back());
}

std::string list_states(const Chain& chain, std::span<const uint32_t> states) {
  return list_names(names_of(chain, states));
}

void add_markov_details(const markov::MarkovTheory& theory, bool has_target, double budget,
                        Result& result) {
  MarkovReport report(theory, result);
  report.add_statistics(budget);
  if (!result.sampling) report.add_structure(has_target);
  report.attach();
}

}  // namespace foata
