#include "foata/models/partitions/poisson_dirichlet.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/restaurant_parameters.hpp"
#include "host/models/partitions/static_experiment.hpp"
#include "host/plot/state_panel.hpp"
#include "host/theory/partitions/poisson_dirichlet.hpp"

namespace foata {
namespace {

// They are kept in order by insertion.
constexpr uint64_t kMostWrittenParts = 10'000;
constexpr uint32_t kUsualWrittenParts = 10;
constexpr double kMostExpectedSticks = 1e10;

uint32_t ranks_for(const Demand& demand) {
  if (demand.wants_any({"third"})) return 3;
  if (demand.wants_any({"second"})) return 2;
  return demand.wants_any({"largest", "pair_share", "sticks"}) ? 1 : 0;
}

class PoissonDirichletExperiment final : public StaticExperiment {
 public:
  explicit PoissonDirichletExperiment(const Parameters& parameters)
      : law_(restaurant_law(parameters)),
        theory_(law_),
        has_parts_(parameters.has("parts")),
        written_(has_parts_ ? low(parameters.count("parts")) : kUsualWrittenParts) {}

  const Theory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    if (has_parts_) throw BadInput("--parts belongs to sample, without --stats");
    if (statistic == "sticks") return {1, kMostSticks};
    return ValueRange::of_reals(0, statistic == "second"  ? 0.5
                                   : statistic == "third" ? 1.0 / 3
                                                          : 1);
  }

  ObjectFormat object_format() const override {
    return {.words = 2 * widen(written_),
            .column_prefix = "p",
            .reals = true,
            .to_panel = plot::state_panel};
  }

  Plan plan(const Demand& demand) const override {
    const StickLaw law{law_.alpha, law_.theta};
    Plan plan = empty_plan(demand);
    if (!demand.statistics.empty()) {
      const PoissonDirichlet sampler{law, ranks_for(demand)};
      plan.add(sampler, nanoseconds_for(sampler.ranks) / static_cast<double>(sampler.steps()),
               demand, {"largest", "second", "third", "first", "pair_share", "sticks"});
    }
    if (demand.objects) {
      plan.add(LargestSticks{{written_}, law}, nanoseconds_for(written_) / kMostSticks);
    }
    return plan;
  }

  uint64_t reference_bytes() const override { return 8 * sizeof(double) * written_; }

 private:
  // Roughly, for a whole sample. Throws BadInput if that would take minutes.
  double nanoseconds_for(uint32_t ranks) const {
    const double sticks =
        ranks == 0 ? 1 : (3 * (law_.theta + 1) + (1 + 16 * law_.alpha) * ranks) / (1 - law_.alpha);
    if (sticks <= kMostExpectedSticks) return 10 * sticks;
    throw BadInput(
        fmt::format("one sample would break about {:.1g} sticks, and the limit is {:g}: lower "
                    "--theta or --alpha",
                    sticks, kMostExpectedSticks));
  }

  reference::StaticSample build(const Stream<Solo>& stream, const Demand& demand) const override {
    return reference::poisson_dirichlet(stream, law_,
                                        demand.objects ? written_ : max(ranks_for(demand), 1U));
  }

  RestaurantLaw law_;
  PoissonDirichletTheory theory_;
  bool has_parts_;
  uint32_t written_;
};

}  // namespace

Model poisson_dirichlet_model() {
  return {
      .name = "poisson-dirichlet",
      .summary = "The limit of the restaurant's ranked shares, by breaking sticks",
      .example = "--alpha 0.5 --theta 0",
      .parameters = {alpha_parameter(),
                     theta_parameter(),
                     {"parts", "`sample` writes so many of the largest parts (default: 10)",
                      ParameterInfo::Count{1, kMostWrittenParts}}},
      .statistics = {{"largest", "The largest part", true},
                     {"second", "The second largest part"},
                     {"third", "The third largest part"},
                     {"first", "The first stick: a part picked in proportion to its size"},
                     {"pair_share", "The mean of the sum of the squared parts, given the sticks"},
                     {"sticks", "The sticks broken until the largest part is known"}},
      .prepare = prepare<PoissonDirichletExperiment>};
}

}  // namespace foata
