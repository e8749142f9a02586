#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "foata/models/partitions/poissonized_crp.hpp"
#include "foata/models/partitions/reseating.hpp"
#include "host/io/partition_text.hpp"
#include "host/models/partitions/down_up_experiment.hpp"
#include "host/models/partitions/leap_choice.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/poissonized_experiment.hpp"
#include "host/models/partitions/poissonized_room.hpp"
#include "host/models/partitions/restaurant_parameters.hpp"
#include "host/models/partitions/table_statistics.hpp"
#include "host/plot/partition_panels.hpp"
#include "host/reference/partitions/restaurant.hpp"
#include "host/request/number_list.hpp"
#include "host/theory/partitions/restaurant_theories.hpp"

namespace foata {
namespace {

std::vector<ParameterInfo> row_parameters(uint64_t fewest) {
  using Info = ParameterInfo;
  ParameterInfo theta = theta_parameter();
  theta.help = "The weight of a new table at the far left; not 0 if alpha is";
  std::get<RealRange>(theta.kind) = {.greatest = std::get<RealRange>(theta.kind).greatest};
  return {{"n", "The number of customers at the start", Info::Count{fewest, kLargestChain}},
          alpha_parameter(),
          theta,
          {.name = "start",
           .help = "stationary, one-table, singletons, or the sizes from left to right",
           .kind = Info::Text{"ROW"},
           .fallback = "stationary"}};
}

FirstRow listed_row(const std::string& text, uint64_t fewest) {
  const BadInput refusal(fmt::format(
      "--start must be stationary, one-table, singletons, or sizes such as 3,1,2 that add up to "
      "between {} and {}, not '{}'",
      fewest, kLargestChain, text));
  FirstRow row;
  for (const std::string& entry : list_entries(text)) {
    if (!evaluate(entry)) throw BadInput(refusal);
    row.customers += row.sizes.emplace_back(low(parse_count("start", entry, 1, kLargestChain)));
    if (row.customers > kLargestChain) throw BadInput(refusal);
  }
  if (row.customers < fewest) throw BadInput(refusal);
  return row;
}

FirstRow first_row(const Parameters& parameters, uint64_t fewest) {
  const std::string& start = parameters.text("start");
  if (start != "stationary" && start != "one-table" && start != "singletons") {
    FirstRow row = listed_row(start, fewest);
    if (!parameters.has("n") || parameters.count("n") == row.customers) return row;
    throw BadInput(fmt::format("--n must be {}, the sum of --start, not {}", row.customers,
                               parameters.count("n")));
  }
  if (!parameters.has("n")) throw BadInput("give --n, or the tables' sizes as --start 3,1,2");
  const uint32_t n = low(parameters.count("n"));
  if (start == "stationary") return {n};
  return {n, start == "one-table" ? std::vector{n} : std::vector(n, 1U)};
}

RowRule rule_for(const Parameters& parameters, const RestaurantLaw& law, const FirstRow& start,
                 uint32_t capacity) {
  return {law.alpha,
          law.theta,
          capacity,
          start.customers,
          low(start.sizes.size()),
          parameters.has("path")};
}

// A path numbers its tables, so that they can be followed.
ObjectFormat row_format(const RowRule& rule, bool draws_shares) {
  ObjectFormat format{.words = rule.object_words(),
                      .column_prefix = rule.writes_numbers ? "tables" : "table",
                      .padded = !rule.writes_numbers};
  format.to_text = rule.writes_numbers ? numbered_row_text : row_text;
  format.to_panel = [=](const ObjectFormat& whole, std::span<const uint32_t> words) {
    if (!rule.writes_numbers) return plot::sizes_panel(words);
    return plot::bands_panel(words, whole.times, whole.time_axis, draws_shares);
  };
  return format;
}

std::string_view obstacle_to_leaps(const RowRule& rule) {
  return rule.writes_numbers ? "the tables of a --path" : "";
}

uint64_t reference_bytes_for(const RowRule& rule) { return 32 * uint64_t{rule.capacity}; }

class Reseating final : public DownUpExperiment {
 public:
  explicit Reseating(const Parameters& parameters)
      : DownUpExperiment(parameters),
        law_(ordered_restaurant_law(parameters)),
        start_(first_row(parameters, 2)),
        chain_{rule_for(parameters, law_, start_, start_.customers)},
        theory_(reseating_theory(law_, start_, schedule().steps)) {
    choose_sampler(parameters, start_.customers, law_.theta, obstacle_to_leaps(chain_.rule));
    const double n = start_.customers;
    describe(table_measures(start_.customers), {kChainTime, 1 / (n * n)});
  }

  const ProcessTheory& theory() const override { return theory_; }

  Plan plan(const Demand& demand) const override {
    return plan_of(chain_, start_.customers, {3, 3}, demand, start_.sizes);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    Stepper stepper(*this, stream);
    follow(stepper, demand, output);
  }

  uint64_t reference_bytes() const override { return reference_bytes_for(chain_.rule); }

 private:
  struct Stepper final : reference::DownUpChain {
    const ReseatingChain& chain;
    reference::Row row;

    Stepper(const Reseating& model, const Stream<Solo>& draws)
        : DownUpChain(draws, model.leaps()),
          chain(model.chain_),
          row(chain.rule, model.start_.sizes, draws) {}

    void take_step(Fraction<uint64_t> fraction) override {
      const auto [customer, neighbour, opening] = chain.draw(fraction);
      row.leave(customer);
      row.arrive(customer, {neighbour, opening});
    }

    uint32_t size() const override { return row.customers(); }
    void leave(uint32_t leaver) override { row.remove(leaver); }
    void arrive(Fraction<uint64_t> fraction) override {
      row.arrive(size() + 1, chain.rule.draw_arrival(size(), fraction));
    }

    uint64_t value(uint32_t measure) const override { return row.summary().values().at(measure); }
    void write(std::span<uint32_t> words) const override { row.write(words); }
  };

  ObjectFormat state_format() const override { return row_format(chain_.rule, false); }

  RestaurantLaw law_;
  FirstRow start_;
  ReseatingChain chain_;
  TabledTheory theory_;
};

class PoissonizedRestaurant final : public PoissonizedExperiment {
 public:
  explicit PoissonizedRestaurant(const Parameters& parameters)
      : PoissonizedExperiment(parameters),
        law_(ordered_restaurant_law(parameters)),
        start_(first_row(parameters, 1)),
        outlook_(parameters, start_.customers, law_.theta, schedule().horizon),
        chain_{rule_for(parameters, law_, start_, outlook_.capacity),
               schedule().is_depoissonized ? kLastCustomers + 1 : 0},
        theory_((schedule().is_depoissonized ? depoissonized_crp_theory : poissonized_crp_theory)(
            law_, start_, schedule().horizon)) {
    if (allows_leaps(parameters.text("sampler"), obstacle_to_leaps(chain_.rule))) {
      // The stationary row is one customer and then arrivals.
      if (start_.sizes.empty()) chain_.rule.first_size = 1;
      census_ = {.theta = law_.theta,
                 .speed = 1,
                 .first_size = 1.0 * start_.customers,
                 .first_kept = 1.0 * chain_.rule.first_size,
                 .least_moving = 1.0 * chain_.least_moving};
    }
    const uint64_t most = outlook_.capacity;
    const ValueRange share = ValueRange::of_reals(0, 1);
    describe_events({{"customers", "Mean number of customers", {0, most}},
                     {"tables", "Mean number of tables", {0, most}},
                     {"pairs", "Mean number of pairs that sit together", {0, most * most / 2}},
                     {"pair_share", "Probability that two customers sit together", share, 1},
                     {"largest_share", "Mean largest share", share, 1},
                     {"leftmost_share", "Mean share of the leftmost table", share, 1}},
                    outlook_.room);
  }

  const ProcessTheory& theory() const override { return theory_; }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (!schedule().is_depoissonized) return {};
    return std::vector<std::string>{"pair_share", "largest_share"};
  }

  Plan plan(const Demand& demand) const override {
    const Costs costs{outlook_.events, 1.0 * start_.customers, 11};
    return plan_of(chain_, census_, costs, demand, start_.sizes);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    Jumper jumper(*this, stream);
    follow(jumper, stream, demand, output);
  }

  uint64_t reference_bytes() const override { return reference_bytes_for(chain_.rule); }

 private:
  struct Jumper final : reference::PoissonizedChain {
    const PoissonizedCrp& chain;
    reference::Row row;

    Jumper(const PoissonizedRestaurant& model, const Stream<Solo>& stream)
        : PoissonizedChain(stream, model.census_),
          chain(model.chain_),
          row(chain.rule, model.start_.sizes, stream) {}

    uint32_t points() const override { return row.customers(); }
    double event_rate() const override {
      return points() < chain.least_moving ? 0 : 2 * size() + chain.rule.theta;
    }
    void take_event(Fraction<uint64_t> fraction) override {
      const uint32_t customer = fraction.take_below(points()) + 1;
      const double weight = fraction.real() * rate();
      if (weight >= size() + chain.rule.theta) return leave(customer);
      row.arrive(points() + 1, chain.rule.arrival(customer, weight, size()));
    }
    void leave(uint32_t leaver) override { row.remove(leaver); }
    void arrive(Fraction<uint64_t> fraction) override {
      row.arrive(points() + 1, chain.rule.draw_arrival(points(), fraction));
    }
    uint64_t value(uint32_t measure) const override {
      return PoissonizedCrp::values_of(row.summary()).at(measure);
    }
    void write(std::span<uint32_t> words) const override { row.write(words); }
  };

  ObjectFormat state_format() const override {
    return row_format(chain_.rule, schedule().is_depoissonized);
  }

  RestaurantLaw law_;
  FirstRow start_;
  SizeOutlook outlook_;
  PoissonizedCrp chain_;
  std::optional<Census> census_;
  TabledTheory theory_;
};

}  // namespace

Model reseating_model() {
  std::vector<StatisticInfo> statistics = table_statistics();
  std::ranges::find(statistics, "pair_share", &StatisticInfo::name)->by_default = true;
  return {.name = "reseating",
          .summary = "An ordered restaurant in which a customer leaves and arrives again",
          .example = "--n 20 --alpha 0.5 --theta 0 --start one-table --steps 100",
          .parameters = down_up_parameters(row_parameters(2), "How many customers are re-seated"),
          .statistics = std::move(statistics),
          .prepare = prepare<Reseating>};
}

Model poissonized_crp_model() {
  return {.name = "poissonized-crp",
          .summary = "An ordered restaurant with arrivals and departures in continuous time",
          .example = "--n 10 --alpha 0.5 --theta 0 --time 5",
          .parameters = event_parameters(with_sampler(row_parameters(1))),
          .statistics = event_statistics(
              {{"customers", "The number of customers", true},
               {"tables", "The number of tables", true},
               {"pairs", "The pairs of customers that sit together"},
               {"pair_share", "Those over all pairs; 0 if there are none"},
               {"largest_share", "The share of the customers at the largest table"},
               {"leftmost_share", "The share of the customers at the first table of the row"}}),
          .prepare = prepare<PoissonizedRestaurant>};
}

}  // namespace foata
