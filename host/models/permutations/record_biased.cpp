#include "foata/models/permutations/record_biased.hpp"

#include "foata/models/permutations/code_grid.hpp"
#include "foata/models/permutations/code_statistics.hpp"
#include "foata/models/permutations/decode.hpp"
#include "host/models/permutations/experiment.hpp"
#include "host/models/permutations/models.hpp"
#include "host/reference/interruption.hpp"
#include "host/theory/permutations/theories.hpp"

namespace foata {
namespace {

class RecordBiased final : public PermutationExperiment {
 public:
  explicit RecordBiased(const Parameters& parameters)
      : PermutationExperiment(parameters),
        code_(low(n()), parameters.real("theta")),
        theory_(record_biased_theory(n(), parameters.real("theta"))) {}

  const Theory& theory() const override { return *theory_; }
  uint32_t draws_per_word() const override { return code_.draws_per_word(); }

  Plan plan(const Demand& demand) const override {
    using Code = RecordBiasedCode;
    Plan plan;
    const std::initializer_list<std::string_view> four{"records", "descents", "inversions",
                                                       "first"};
    if (demand.wants_any(four) && demand.few_samples && n() > kCodeTile) {
      plan.add(TeamCodeStatistics<Code>{code_}, 0.4, demand, four);
    } else if (demand.wants_any(four)) {
      plan.add(CodeStatistics<Code>{code_}, 0.25, demand, four);
    }
    if (grid_size() > 1)
      plan.add(CodeGrid<Code>{code_, grid_size()}, 1.5 * divide_up(grid_size(), 64U));
    if (!demand.objects) return plan;
    plan.object_words = n();
    if (n() <= SmallPermutation<Code>::kMaxSize) {
      plan.add(SmallPermutation<Code>{code_}, 0.5);
    } else {
      plan.add(DrawCode<Code>{code_}, 0.4);
      plan.add(DecodeCode{{code_.n}}, 8);
    }
    return plan;
  }

 private:
  reference::Permutation build(uint64_t seed, uint64_t sample) const override {
    std::vector<uint32_t> code(n());
    for (uint32_t i = 0; i < n(); ++i) {
      interruption_point(i);
      code[i] = code_.exact(stream_of(seed, sample), i);
    }
    return reference::decode(code);
  }

  RecordBiasedCode code_;
  std::unique_ptr<Theory> theory_;
};

}  // namespace

Model record_biased_model() {
  return {
      .name = "record-biased",
      .summary = "Permutations with weight theta^records",
      .example = "--n 100 --theta 50",
      .parameters = permutation_parameters({{.name = "theta",
                                             .help = "The weight of a record, or a formula in n",
                                             .kind = RealRange{},
                                             .required = true}}),
      .statistics = permutation_statistics(),
      .prepare = prepare<RecordBiased>};
}

}  // namespace foata
