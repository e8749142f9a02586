// The multinomial law, and Kingman's paintbox: that law with dust, seen as a partition.
#include "host/theory/partitions/multinomial.hpp"

#include <fmt/format.h>

#include <bit>
#include <numeric>

#include "foata/core/error.hpp"
#include "foata/models/partitions/paintbox.hpp"
#include "foata/models/partitions/scattered_points.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/part_parameters.hpp"
#include "host/models/partitions/static_experiment.hpp"
#include "host/plot/state_panel.hpp"

namespace foata {
namespace {

constexpr auto kMostPoints = static_cast<uint64_t>(kMostCounted);
constexpr uint64_t kMostPaintedPoints = 1'000'000'000;

class PointsInParts : public StaticExperiment {
 public:
  const Theory& theory() const final { return theory_; }

  ValueRange range_of(std::string_view statistic) const final {
    const uint64_t k = parts().size();
    if (statistic == "chi_square") return ValueRange::of_reals(0, kInfinity);
    if (statistic == "pair_share") {
      require_for(statistic, "points", n(), 2);
      return ValueRange::of_reals(0, 1);
    }
    if (statistic == "smallest") return {0, n() / k};
    const bool counts_parts = statistic == "blocks" || statistic == "singletons";
    return {0, counts_parts && parts().weights().dust == 0 ? min(n(), k) : n()};
  }

 protected:
  PointsInParts(uint64_t n, const Parts& parts, bool is_dirichlet, std::optional<uint32_t> chosen)
      : theory_(n, parts, is_dirichlet, chosen), chosen_(chosen.value_or(0)) {}

  uint64_t n() const { return theory_.n(); }
  const Parts& parts() const { return theory_.parts(); }
  uint32_t chosen() const { return chosen_; }
  MultinomialLaw law() const {
    return {static_cast<double>(n()), parts().weights(), theory_.is_dirichlet()};
  }

  void add_counting(Multinomial::Object object, const Demand& demand, Plan& plan) const {
    plan.add(Multinomial{law(), static_cast<double>(parts().total()), chosen_, object},
             law().is_dirichlet ? 20 : 10, demand,
             {"count", "largest", "smallest", "blocks", "singletons", "pair_share", "chi_square",
              "dust"});
  }

 private:
  MultinomialTheory theory_;
  uint32_t chosen_;
};

class MultinomialExperiment final : public PointsInParts {
 public:
  explicit MultinomialExperiment(const Parameters& parameters)
      : MultinomialExperiment(parameters, parts_of(parameters)) {}

  ObjectFormat object_format() const override {
    return {.words = widen(parts().size()) * (needs_reals() ? 2 : 1),
            .column_prefix = "n",
            .reals = needs_reals(),
            .to_panel = plot::state_panel};
  }

  Plan plan(const Demand& demand) const override {
    using enum Multinomial::Object;
    Plan plan = empty_plan(demand, parts().tables());
    if (!is_sparse()) {
      add_counting(!demand.objects ? none : needs_reals() ? reals : words, demand, plan);
      return plan;
    }
    const ScatteredPoints points{{low(n())},
                                 law(),
                                 static_cast<double>(parts().total()),
                                 chosen(),
                                 static_cast<uint32_t>(std::bit_width(3 * n())),
                                 low(plan.object_words)};
    plan.add(points, demand.objects ? 1 : 4, demand,
             {"count", "largest", "smallest", "blocks", "singletons", "pair_share", "chi_square"});
    return plan;
  }

  uint64_t reference_bytes() const override { return 4 * sizeof(uint64_t) * parts().size(); }

 private:
  MultinomialExperiment(const Parameters& parameters, const Parts& parts)
      : PointsInParts(parameters.count("n"), parts, parameters.has("dirichlet"),
                      chosen_part(parameters, parts)) {
    if (parameters.has("alpha") && !law().is_dirichlet) throw BadInput("--alpha needs --dirichlet");
  }

  // A word with all bits set stands for a missing value.
  bool needs_reals() const { return n() >= ~0U; }

  // A point costs about as much as a part, and 32 bytes. A change raises kStreamVersion.
  bool is_sparse() const { return 2 * n() <= parts().size() && n() <= 10'000'000; }

  reference::StaticSample build(const Stream<Solo>& stream,
                                const Demand& /*demand*/) const override {
    if (is_sparse()) {
      return reference::scattered_points(stream, low(n()), parts(), law().is_dirichlet, chosen());
    }
    return reference::multinomial(stream, n(), parts(), law().is_dirichlet, chosen());
  }
};

Parts intervals_of(const Parameters& parameters) {
  const std::vector<double> lengths = listed_weights(parameters, "intervals", 1);
  const Wide sum = std::accumulate(lengths.begin(), lengths.end(), Wide{0});
  const auto dust = static_cast<double>(1 - sum);
  // Decimals that sum to 1 miss it in binary, but by no more than this.
  constexpr double kRounding = 0x1p-51;
  if (dust >= -kRounding) return Parts(lengths, dust > kRounding ? dust : 0);
  throw BadInput(fmt::format("--intervals must sum to at most 1, not {:.16g}", 1 - dust));
}

class PaintboxExperiment final : public PointsInParts {
 public:
  explicit PaintboxExperiment(const Parameters& parameters)
      : PointsInParts(parameters.count("n"), intervals_of(parameters), false, {}) {}

  ObjectFormat object_format() const override {
    return {.words = n(), .column_prefix = "point", .to_panel = plot::state_panel};
  }

  Plan plan(const Demand& demand) const override {
    Plan plan = empty_plan(demand, parts().tables());
    if (!demand.statistics.empty()) add_counting(Multinomial::Object::none, demand, plan);
    if (demand.objects) plan.add(PaintboxPartition{{low(n())}, law()}, 2);
    return plan;
  }

  uint64_t reference_bytes() const override {
    return 7 * sizeof(uint32_t) * (n() + parts().size());
  }

 private:
  reference::StaticSample build(const Stream<Solo>& stream,
                                const Demand& /*demand*/) const override {
    return reference::paintbox(stream, low(n()), parts());
  }
};

ParameterInfo points_parameter(uint64_t most) {
  return {.name = "n",
          .help = "The number of points",
          .kind = ParameterInfo::Count{1, most},
          .required = true};
}

const char* const kPairShare = "The share of the pairs of points that are together";

}  // namespace

Model multinomial_model() {
  return {.name = "multinomial",
          .summary = "How many of n independent points fall in each part",
          .example = "--n 100 --weights 0.2,0.3,0.5",
          .parameters = with_part_parameters(
              {points_parameter(kMostPoints),
               {"dirichlet", "Each sample first draws its probabilities from Dirichlet(weights)",
                ParameterInfo::Flag{}}}),
          .statistics = {{"count", "The points in the part that --part names", true},
                         {"largest", "The most points in a part", true},
                         {"smallest", "The fewest points in a part"},
                         {"blocks", "The parts that are not empty", true},
                         {"singletons", "The parts with one point"},
                         {"pair_share", kPairShare},
                         {"chi_square", "Pearson's statistic against the mean counts"}},
          .prepare = prepare<MultinomialExperiment>};
}

Model paintbox_model() {
  return {
      .name = "paintbox",
      .summary = "Kingman's paintbox: n uniform points, grouped by the intervals they fall in",
      .example = "--n 10 --intervals 0.4,0.3,0.1",
      .parameters = {points_parameter(kMostPaintedPoints),
                     {.name = "intervals",
                      .help = "Their lengths. What is left of 1 is dust, where points stand alone",
                      .kind = ParameterInfo::Text{"A,B,..."},
                      .required = true}},
      .statistics = {{"blocks", "The number of blocks", true},
                     {"largest", "The size of the largest block", true},
                     {"singletons", "The blocks of one point", true},
                     {"pair_share", kPairShare},
                     {"dust", "The points that fall in no interval"}},
      .prepare = prepare<PaintboxExperiment>};
}

}  // namespace foata
