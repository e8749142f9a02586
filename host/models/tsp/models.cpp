#include "host/models/tsp/models.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>
#include <map>

#include "foata/core/error.hpp"
#include "foata/models/tsp/ascent.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/driver/interruption.hpp"
#include "host/io/table.hpp"
#include "host/models/host_work.hpp"
#include "host/models/tsp/planner.hpp"
#include "host/models/tsp/tour_picture.hpp"
#include "host/models/tsp/tour_theory.hpp"
#include "host/reference/tsp/sample.hpp"

namespace foata {
namespace tsp {
namespace {

// Checking every triangle takes a few seconds at this size.
constexpr uint32_t kMostCitiesToCheck = 3000;

constexpr std::array<std::string_view, 4> kLowerBounds{"mst", "matching_bound",
                                                       "christofides_bound", "ascent_bound"};

bool depends_on_tour(std::string_view statistic) {
  return statistic == "length" || statistic == "start_length" || statistic == "moves";
}

// The value of a plan that has one column and draws nothing. It runs on a thread of its own, so
// that this one's interruption points can stop it.
uint64_t only_value(Plan plan) {
  struct Stoppable final : Watcher {
    std::atomic<bool> is_stopped = false;
    bool should_stop() const override { return is_stopped; }
    void report(double /*share_of_batch*/) override {}
  } watcher;
  const TallyLayout layout({Column{}}, false, 0);
  const auto backend = make_cpu_backend(
      std::move(plan), {.samples = 1, .layout = &layout, .values = true}, {.threads = 1});
  backend->start({0, 1});
  auto batch = std::async(std::launch::async, [&] { return backend->finish(watcher); });
  try {
    while (batch.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
      InterruptionScope::check();
  } catch (const Interrupted&) {
    watcher.is_stopped = true;
    throw;
  }
  return batch.get().value().values[0];
}

class Salesman final : public Experiment {
 public:
  explicit Salesman(const Parameters& parameters) : setup_(parameters), theory_(setup_) {}

  const Theory& theory() const override { return theory_; }
  bool is_random() const override { return setup_.is_random(); }

  ValueRange range_of(std::string_view statistic) const override {
    require_allowed(statistic);
    const uint64_t n = setup_.n();
    const uint64_t longest_tour = n * setup_.longest_edge;
    if (statistic == "moves") return {0, min(widen(setup_.search.most_moves), longest_tour)};
    const uint64_t parts = statistic == "mean_edge"            ? n * (n - 1) / 2
                           : statistic == "christofides_bound" ? 3
                           : statistic == "ascent_bound"
                               ? uint64_t{1} << Ascent::scale_bits_for(setup_.longest_edge)
                               : 1;
    return {0, parts * (statistic == "mean_edge" ? setup_.longest_edge : longest_tour),
            setup_.unit * static_cast<double>(parts)};
  }

  ObjectFormat object_format() const override {
    ObjectFormat format{.words = setup_.n(), .column_prefix = "city"};
    if (setup_.writes_coordinates) {
      format = {.words = 4 * widen(setup_.n()),
                .column_prefix = "x,y",
                .reals = true,
                .prefixes_take_turns = true};
    } else if (setup_.given) {
      format.labels = setup_.given->names;
    }
    format.to_scene = [setup = setup_](const Stream<Solo>& stream,
                                       std::span<const uint32_t> object) {
      return tour_panel(setup, stream, object);
    };
    return format;
  }

  std::string caveat() const override {
    return setup_.given ? fmt::to_string(fmt::join(setup_.given->notes, "\n")) : "";
  }

  Plan plan(const Demand& demand) const override {
    if (!setup_.given || !is_random()) return plan_tours(setup_, demand, excess_for(demand));
    // What depends only on the instance is worked out once, not for each random start.
    Demand of_tours = demand;
    std::vector<std::string> constants;
    for (std::string& statistic : of_tours.statistics) {
      if (!depends_on_tour(statistic)) constants.push_back(std::exchange(statistic, "constant"));
    }
    Plan plan = plan_tours(setup_, of_tours, 0);
    if (constants.empty()) return plan;
    const auto make_worker = [this, constants] {
      return [this, constants, values = std::vector<uint64_t>()](const HostSample& sample) mutable {
        while (values.size() < constants.size())
          values.push_back(constant(constants[values.size()]));
        std::ranges::copy(values, sample.values.begin());
      };
    };
    add_host_pass(plan, demand,
                  {.make_worker = make_worker, .nanoseconds = 5, .values = constants});
    return plan;
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    reference::sample(setup_, stream, demand, excess_for(demand), output);
  }

  uint64_t reference_bytes() const override {
    const uint64_t n = setup_.n();
    return sizeof(uint32_t) * (setup_.algorithm == Algorithm::exact
                                   ? n << (n - 1)
                                   : n * (setup_.has_random_weights() ? n : 16));
  }

  void complete(Result& result) const override {
    if (setup_.given)
      result.notes.insert(result.notes.end(), setup_.given->notes.begin(),
                          setup_.given->notes.end());
    if (result.sampling) {
      note_bracket(result);
    } else {
      add_constants(result);
    }
    if (setup_.algorithm == Algorithm::christofides && setup_.has_random_weights()) {
      result.notes.emplace_back(
          "Random weights break the triangle inequality, so the tour may exceed 3/2 of the "
          "optimum.");
    }
    const bool has_matching_bound =
        std::ranges::any_of(result.statistics, [](const StatisticResult& statistic) {
          return wants_matching_bound({.statistics = {statistic.name}});
        });
    if (setup_.given && has_matching_bound && triangle_excess() > 0) {
      result.notes.push_back(
          fmt::format("The triangle inequality may fail by {:g}, so twice the matching is no "
                      "bound; the matching bounds are lowered to stay valid.",
                      triangle_excess() / setup_.unit));
    }
  }

 private:
  void require_allowed(std::string_view statistic) const {
    if (setup_.writes_coordinates)
      throw BadInput("--coordinates belongs to sample, without --stats");
    if (statistic == "optimum") setup_.require_optimum("--stats optimum");
    if ((statistic == "moves" || statistic == "start_length") && !setup_.is_local_search()) {
      throw BadInput(fmt::format("{} belongs to two-opt and or-opt", statistic));
    }
    if (!wants_matching_bound({.statistics = {std::string(statistic)}})) return;
    if (setup_.has_random_weights()) {
      throw BadInput(fmt::format(
          "{} needs the triangle inequality, which random weights break; use mst or ascent_bound",
          statistic));
    }
    if (setup_.given && !setup_.given->matrix.empty() && !setup_.given->is_closure &&
        setup_.n() > kMostCitiesToCheck) {
      throw BadInput(
          fmt::format("{} needs the triangle inequality, which is checked for at most {} cities",
                      statistic, kMostCitiesToCheck));
    }
  }

  uint32_t triangle_excess() const {
    if (!setup_.given) return 1;  // by rounding
    const std::lock_guard lock(mutex_);
    if (!triangle_excess_) triangle_excess_ = setup_.given->triangle_excess();
    return *triangle_excess_;
  }

  uint32_t excess_for(const Demand& demand) const {
    return wants_matching_bound(demand) ? triangle_excess() : 0;
  }

  // Of a statistic that is the same in every sample.
  uint64_t constant(const std::string& statistic) const {
    const std::lock_guard lock(mutex_);
    if (!constants_.contains(statistic)) {
      const Demand demand{.statistics = {statistic}};
      constants_.emplace(statistic, only_value(plan_tours(setup_, demand, excess_for(demand))));
    }
    return constants_.at(statistic);
  }

  void add_constants(Result& result) const {
    for (StatisticResult& statistic : result.statistics) {
      if (!setup_.given || statistic.exact || (is_random() && depends_on_tour(statistic.name)))
        continue;
      try {
        const ValueRange range = range_of(statistic.name);
        statistic.exact = Moments{range.value_of(constant(statistic.name)), 0};
      } catch (const BadInput& obstacle) {
        result.notes.push_back(fmt::format("{}.", obstacle.what()));
      }
    }
  }

  void note_bracket(Result& result) const {
    const StatisticResult* lower = nullptr;
    const StatisticResult* upper = nullptr;
    const auto mean = [](const StatisticResult* statistic) {
      return statistic != nullptr && statistic->sampled ? statistic->sampled->mean : std::nullopt;
    };
    for (const StatisticResult& statistic : result.statistics) {
      if (statistic.name == "optimum") return;
      if (statistic.name == "length") upper = &statistic;
      if (std::ranges::count(kLowerBounds, statistic.name) > 0 && mean(&statistic) > mean(lower))
        lower = &statistic;
    }
    if (!mean(lower) || !mean(upper) || setup_.algorithm == Algorithm::exact) return;
    if (setup_.given) {
      const double shortest = static_cast<double>(upper->sampled.value().min) / setup_.unit;
      result.notes.push_back(
          fmt::format("The optimum lies between {} ({}) and {} (the shortest tour found).",
                      format_number(mean(lower), 10), lower->name, format_number(shortest, 10)));
    } else {
      result.notes.push_back(
          fmt::format("The mean optimum lies between the means of {} and length, {} and {}. Both "
                      "are biased: more samples do not narrow the bracket.",
                      lower->name, format_number(mean(lower), 4), format_number(mean(upper), 4)));
    }
  }

  Setup setup_;
  TourTheory theory_;
  mutable std::recursive_mutex mutex_;
  mutable std::optional<uint32_t> triangle_excess_;
  mutable std::map<std::string, uint64_t> constants_;
};

}  // namespace
}  // namespace tsp

std::vector<Model> tsp_models() {
  return {
      {.name = "tsp",
       .summary = "Tours and lower bounds for the symmetric travelling salesman",
       .example = "--n 20 --algorithm two-opt",
       .parameters = tsp::tsp_parameters(),
       .statistics =
           {
               {"length", "The length of the tour", true},
               {"start_length", "The length of the tour that local search starts from"},
               {"moves", "The moves that local search makes"},
               {"optimum", "The length of the shortest tour, for up to 26 cities"},
               {"ascent_bound", "A lower bound on the optimum, close to Held and Karp's"},
               {"mst", "The weight of a minimum spanning tree: a lower bound"},
               {"matching", "The weight of a minimum matching of that tree's cities of odd degree"},
               {"matching_bound",
                "Twice the matching: a lower bound under the triangle inequality"},
               {"christofides_bound", "2/3 of the tree and the matching: another such bound"},
               {"mean_edge", "The mean distance between two cities"},
               {"shortest_edges", "The sum of each city's distance to the nearest other"},
           },
       .prepare = prepare<tsp::Salesman>}};
}

}  // namespace foata
