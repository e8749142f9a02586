#include "foata/models/partitions/excursions.hpp"

#include "host/models/partitions/models.hpp"
#include "host/models/partitions/static_experiment.hpp"
#include "host/plot/state_panel.hpp"
#include "host/theory/partitions/restaurant_theories.hpp"

namespace foata {
namespace {

// A bridge's excursions are the tables of the ordered restaurant (1/2, 1/2), and a free walk's are
// those of (1/2, 0) from right to left.
class ExcursionTheory final : public Theory {
 public:
  ExcursionTheory(uint64_t n, bool is_bridge)
      : restaurant_(crp_theory({0.5, is_bridge ? 0.5 : 0}, n)) {}

  std::optional<Moments> moments(std::string_view statistic) const override {
    return restaurant_.moments(of_tables(statistic));
  }
  std::optional<DiscreteLaw> law(std::string_view statistic) const override {
    return restaurant_.law(of_tables(statistic));
  }
  Effort law_effort(std::string_view statistic) const override {
    return restaurant_.law_effort(of_tables(statistic));
  }

 private:
  static std::string_view of_tables(std::string_view statistic) {
    if (statistic == "excursions") return "tables";
    if (statistic == "first") return "rightmost";
    return statistic == "last" ? "leftmost" : statistic;
  }

  TabledTheory restaurant_;
};

class ExcursionExperiment final : public StaticExperiment {
 public:
  explicit ExcursionExperiment(const Parameters& parameters)
      : n_(low(parameters.count("n"))),
        is_bridge_(parameters.text("walk") == "bridge"),
        theory_(n_, is_bridge_) {}

  const Theory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    if (statistic == "pair_share") {
      require_for(statistic, "double steps", n_, 2);
      const uint64_t pairs = widen(n_) * (n_ - 1) / 2;
      return {0, pairs, static_cast<double>(pairs)};
    }
    return {statistic == "singletons" ? 0U : 1U, n_, statistic == "largest_share" ? n_ : 1.0};
  }

  ObjectFormat object_format() const override {
    return {.words = n_, .column_prefix = "length", .padded = true, .to_panel = plot::state_panel};
  }

  Plan plan(const Demand& demand) const override {
    Plan plan = empty_plan(demand);
    plan.add(
        Excursions{n_, is_bridge_, demand.objects}, is_bridge_ || demand.objects ? 0.7 : 0.07,
        demand,
        {"excursions", "largest", "largest_share", "first", "last", "singletons", "pair_share"});
    if (demand.objects) plan.add(CloseGaps{{n_}}, 0.5);
    return plan;
  }

  uint64_t reference_bytes() const override { return 2 * sizeof(uint32_t) * n_; }

 private:
  reference::StaticSample build(const Stream<Solo>& stream,
                                const Demand& /*demand*/) const override {
    return reference::excursions(stream, n_, is_bridge_);
  }

  uint32_t n_;
  bool is_bridge_;
  ExcursionTheory theory_;
};

}  // namespace

Model excursions_model() {
  return {.name = "excursions",
          .summary = "The half-lengths of a simple random walk's excursions from 0",
          .example = "--n 100 --walk bridge",
          .parameters = {{.name = "n",
                          .help = "Their sum: a bridge has 2n steps, and a free walk 2n - 1",
                          .kind = ParameterInfo::Count{1, kLongestWalk},
                          .required = true},
                         {.name = "walk",
                          .help = "A free walk's last excursion is unfinished, and is rounded up",
                          .kind = ParameterInfo::Choice{{"free", "bridge"}},
                          .fallback = "free"}},
          .statistics = {{"excursions", "Their number", true},
                         {"largest", "The greatest half-length", true},
                         {"largest_share", "That, over n"},
                         {"first", "The half-length of the first"},
                         {"last", "The half-length of the last", true},
                         {"singletons", "Those of half-length 1"},
                         {"pair_share", "The share of the pairs of double steps that lie in one"}},
          .prepare = prepare<ExcursionExperiment>};
}

}  // namespace foata
