#include "host/theory/partitions/dirichlet.hpp"

#include "host/models/partitions/models.hpp"
#include "host/models/partitions/part_parameters.hpp"
#include "host/models/partitions/static_experiment.hpp"
#include "host/plot/state_panel.hpp"

namespace foata {
namespace {

GammaMethod method_for(const Parts& parts) {
  if (parts.weights().are_equal && parts.weight(0) == 1) return GammaMethod::exponentials;
  if (parts.weights().are_equal && parts.weight(0) == 0.5) return GammaMethod::squares;
  return parts.total() < kLeastUnscaledWeight ? GammaMethod::rescaled : GammaMethod::plain;
}

DirichletTheory theory_of(const Parameters& parameters) {
  const Parts parts = parts_of(parameters);
  return {parts, chosen_part(parameters, parts)};
}

class DirichletExperiment final : public StaticExperiment {
 public:
  explicit DirichletExperiment(const Parameters& parameters) : theory_(theory_of(parameters)) {}

  const Theory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    const uint32_t k = parts().size();
    const uint32_t rank = statistic == "second" ? 2 : statistic == "third" ? 3 : 1;
    require_for(statistic, "parts", k, rank);
    return ValueRange::of_reals(0, 1.0 / (statistic == "smallest" ? k : rank));
  }

  ObjectFormat object_format() const override {
    return {.words = 2 * widen(parts().size()),
            .column_prefix = "x",
            .reals = true,
            .to_panel = plot::state_panel};
  }

  Plan plan(const Demand& demand) const override {
    const bool shares_lanes =
        parts().size() >= kManyParts && (demand.objects || demand.few_samples);
    return shares_lanes ? plan_in<Shape::scratch>(demand) : plan_in<Shape::lanes>(demand);
  }

  uint64_t reference_bytes() const override { return 6 * sizeof(double) * parts().size(); }

 private:
  const Parts& parts() const { return theory_.parts(); }

  template <Shape shape>
  Plan plan_in(const Demand& demand) const {
    const Dirichlet<shape> sampler{.weights = parts().weights(),
                                   .method = method_for(parts()),
                                   .chosen_part = theory_.chosen(),
                                   .measures = !demand.statistics.empty(),
                                   .writes_object = demand.objects};
    Plan plan = empty_plan(demand, parts().tables());
    plan.add(sampler, sampler.method < GammaMethod::plain ? 1 : 6, demand,
             {"share", "largest", "second", "third", "smallest", "pair_share"});
    return plan;
  }

  reference::StaticSample build(const Stream<Solo>& stream,
                                const Demand& /*demand*/) const override {
    return reference::dirichlet(stream, parts(), method_for(parts()), theory_.chosen());
  }

  DirichletTheory theory_;
};

}  // namespace

Model dirichlet_model() {
  return {.name = "dirichlet",
          .summary = "Random shares that sum to 1; with --k alone, uniform on the simplex",
          .example = "--weights 0.5,1,2",
          .parameters = with_part_parameters({}),
          .statistics = {{"share", "The share of the part that --part names", true},
                         {"largest", "The largest share", true},
                         {"second", "The second largest share"},
                         {"third", "The third largest share"},
                         {"smallest", "The smallest share"},
                         {"pair_share", "The sum of the squared shares"}},
          .prepare = prepare<DirichletExperiment>};
}

}  // namespace foata
