#include "host/theory/permutations/facts.hpp"

namespace foata {
namespace {

StatisticFacts constant(std::uint64_t value) {
  return {.moments =
              [=] {
                return Moments{static_cast<double>(value), 0};
              },
          .law =
              [=] {
                return DiscreteLaw{value, {1}};
              }};
}

StatisticFacts plus_one(const StatisticFacts& base) {
  StatisticFacts shifted = base;
  shifted.moments = [base] {
    Moments moments = base.moments();
    moments.mean += 1;
    return moments;
  };
  if (base.law) {
    shifted.law = [base] {
      DiscreteLaw law = base.law();
      law.first += 1;
      return law;
    };
  }
  if (base.limits) {
    shifted.limits = [base] {
      std::vector<LimitLaw> limits = base.limits();
      for (LimitLaw& limit : limits) limit.mean += 1;
      return limits;
    };
  }
  return shifted;
}

class PermutationTheory final : public Theory {
 public:
  explicit PermutationTheory(PermutationFacts facts) : facts_(std::move(facts)) {}

  std::optional<Moments> moments(std::string_view statistic) const override {
    const StatisticFacts& known = about(statistic);
    return known.moments ? std::optional(known.moments()) : std::nullopt;
  }

  std::optional<DiscreteLaw> law(std::string_view statistic) const override {
    const StatisticFacts& known = about(statistic);
    if (known.law) return known.law();
    // A pattern's density is undefined below the pattern's length.
    if (facts_.n > kLargestEnumeratedN || (facts_.n < 3 && statistic.starts_with("pattern_")))
      return {};
    return enumerated_law(facts_.n, facts_.weight, statistic, facts_.predictor_bits);
  }

  Effort law_effort(std::string_view statistic) const override {
    return about(statistic).law_effort;
  }

  std::vector<LimitLaw> limit_laws(std::string_view statistic) const override {
    const StatisticFacts& known = about(statistic);
    return known.limits ? known.limits() : std::vector<LimitLaw>{};
  }

  std::optional<GridMass> expected_grid(std::uint32_t size) const override {
    return facts_.expected_grid(size);
  }
  Effort grid_effort(std::uint32_t size) const override { return facts_.grid_effort(size); }
  std::optional<Permuton> permuton(std::uint32_t size) const override {
    return facts_.permuton(size);
  }

 private:
  const StatisticFacts& about(std::string_view statistic) const {
    static const StatisticFacts nothing;
    const auto found = facts_.statistics.find(statistic);
    return found == facts_.statistics.end() ? nothing : found->second;
  }

  PermutationFacts facts_;
};

}  // namespace

std::unique_ptr<Theory> make_theory(PermutationFacts facts) {
  const std::uint64_t n = facts.n;
  FactTable& table = facts.statistics;
  table["runs"] = plus_one(table.at("descents"));
  table["insertion_swaps"] = table.at("inversions");
  table["minmax_naive_comparisons"] = constant(2 * n - 2);
  table["minmax_pairs_comparisons"] = constant((3 * n + 1) / 2 - 2);
  return std::make_unique<PermutationTheory>(std::move(facts));
}

}  // namespace foata
