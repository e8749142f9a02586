#include "foata/models/partitions/crp.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "foata/models/partitions/small_crp.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/restaurant_parameters.hpp"
#include "host/models/partitions/table_statistics.hpp"
#include "host/plot/partition_panels.hpp"
#include "host/reference/partitions/restaurant.hpp"
#include "host/theory/partitions/restaurant_theories.hpp"

namespace foata {
namespace {

constexpr uint64_t kMostCustomers = 1'000'000'000;
// Drawing a table whole costs as much as seating this many customers. It shapes the samples, so a
// change raises kStreamVersion.
constexpr double kStickCost = 32;
constexpr double kCustomerNanoseconds = 1;
// The objects of all the lanes of a core stay within a few hundred megabytes.
constexpr uint32_t kMostRoomInLanes = 1 << 20;

class Restaurant final : public Experiment {
 public:
  explicit Restaurant(const Parameters& parameters)
      : is_ordered_(parameters.has("ordered")),
        lists_customers_(parameters.has("customers")),
        law_(is_ordered_ ? ordered_restaurant_law(parameters) : restaurant_law(parameters)),
        n_(low(parameters.count("n"))),
        theory_(crp_theory(law_, n_)),
        crp_{law_.alpha, law_.theta, n_, low(law_.most_tables(n_)), 0, n_},
        usual_seated_(n_) {
    if (is_ordered_ && lists_customers_) {
      throw BadInput("--customers numbers the tables as they open, so it excludes --ordered");
    }
    if (!lists_customers_) draw_large_tables_whole();
  }

  const Theory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    if (lists_customers_) throw BadInput("--customers belongs to sample, without --stats");
    if (!is_ordered_ && needs_order({{std::string(statistic)}})) {
      throw BadInput(fmt::format("{} needs --ordered", statistic));
    }
    const std::vector<Measure> measures = table_measures(n_);
    return std::ranges::find(measures, statistic, &Measure::statistic)->range;
  }

  ObjectFormat object_format() const override {
    if (lists_customers_) return {.words = n_, .column_prefix = "customer"};
    return {.words = crp_.room,
            .column_prefix = "table",
            .padded = true,
            .to_panel = [](const ObjectFormat& /*format*/, std::span<const uint32_t> sizes) {
              return plot::sizes_panel(sizes);
            }};
  }

  Plan plan(const Demand& demand) const override {
    Plan plan;
    // A pass has as many steps as it could need, and ends early.
    const auto add = [&](const auto& sampler, double nanoseconds) -> Pass& {
      return plan.add(sampler, nanoseconds / static_cast<double>(sampler.steps()));
    };
    const double sticks = crp_.least_sticks * kStickCost * kCustomerNanoseconds;
    const double seating = usual_seated_ * kCustomerNanoseconds + 30;
    const double tables = law_.tables(n_).mean;
    if (!demand.objects && !demand.few_samples && demand.statistics == std::vector{kTables}) {
      add(CountTables{crp_}, sticks + seating).columns = {0};
      return plan;
    }
    const auto report = [&](Pass& pass, std::size_t values) {
      for (const StatisticInfo& statistic : std::span(statistics_).first(values)) {
        pass.columns.push_back(demand.column_of(statistic.name));
      }
    };
    const bool needs_object = demand.objects || needs_order(demand);
    if (n_ <= SeatFewCustomers::kMostCustomers && !crp_.has_sticks()) {
      using enum SeatFewCustomers::Output;
      const auto output = lists_customers_ ? table_of_each_customer
                          : needs_object   ? padded_sizes
                                           : none;
      Pass& pass = add(SeatFewCustomers{crp_, output}, 5 + n_ * kCustomerNanoseconds);
      if (!needs_object) {
        report(pass, SeatFewCustomers::kValues);
        return plan;
      }
    } else {
      if (crp_.has_sticks() && (demand.few_samples || crp_.room > kMostRoomInLanes)) {
        add(BreakSticks<Shape::scratch>{crp_}, 4 * sticks);
      } else if (crp_.has_sticks()) {
        add(BreakSticks<Shape::lanes>{crp_}, sticks);
      }
      using enum SeatCustomers::Output;
      add(SeatCustomers{crp_, lists_customers_ ? table_of_each_customer
                              : demand.objects ? padded_sizes
                                               : sizes},
          seating);
    }
    plan.object_words = object_format().words;
    if (is_ordered_ && needs_object) add(OrderTables{crp_}, 3 * tables);
    if (!demand.statistics.empty())
      report(add(MeasureTables{crp_}, 2 * tables), MeasureTables::kValues);
    return plan;
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const reference::Seating seating = reference::seat_customers(crp_, is_ordered_, stream);
    if (demand.objects) {
      std::vector<uint32_t> words = lists_customers_ ? seating.table_of_customer : seating.sizes;
      words.resize(output.object.size());
      std::ranges::copy(words, output.object.begin());
    }
    const auto values = reference::summary_of(seating.sizes).values();
    for (std::size_t k = 0; k < values.size(); ++k) {
      const int column = demand.column_of(statistics_[k].name);
      if (column >= 0) output.values.begin()[column] = values[k];
    }
  }

  uint64_t reference_bytes() const override {
    return 16 * uint64_t{crp_.most_seated} + 64 * uint64_t{crp_.room};
  }

 private:
  static inline const std::string kTables = "tables";

  static bool needs_order(const Demand& demand) {
    return demand.wants_any({"leftmost", "rightmost", "skew"});
  }

  // For as long as the next one is large enough on average. A sample that then has far more
  // customers left than usual goes on, which bounds the workspace.
  void draw_large_tables_whole() {
    for (;; ++crp_.least_sticks) {
      const double share = (1 - law_.alpha) / (law_.theta + 1 + crp_.least_sticks * law_.alpha);
      const double size = 1 + (usual_seated_ - 1) * share;
      if (size < kStickCost) break;
      usual_seated_ -= size;
    }
    crp_.most_seated =
        static_cast<uint32_t>(std::min<double>(n_, 8 * (usual_seated_ + kStickCost)));
  }

  bool is_ordered_;
  bool lists_customers_;
  RestaurantLaw law_;
  uint32_t n_;
  TabledTheory theory_;
  Crp crp_;
  double usual_seated_;  // one by one
  std::vector<StatisticInfo> statistics_ = table_statistics();
};

}  // namespace

Model crp_model() {
  using Info = ParameterInfo;
  return {.name = "crp",
          .summary = "The Chinese restaurant process, plain or with its tables in a row",
          .example = "--n 100 --alpha 0.5 --theta 0",
          .parameters = {{"n", "The number of customers", Info::Count{1, kMostCustomers}, true},
                         alpha_parameter(),
                         theta_parameter(),
                         {"ordered", "The tables stand in a row; theta must be at least 0",
                          Info::Flag{}},
                         {"customers", "`sample` writes each customer's table, not the sizes",
                          Info::Flag{}}},
          .statistics = table_statistics(),
          .prepare = prepare<Restaurant>};
}

}  // namespace foata
