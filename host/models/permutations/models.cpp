#include "host/models/permutations/models.hpp"

#include <algorithm>

#include "foata/models/permutations/mallows.hpp"
#include "foata/models/permutations/record_biased.hpp"
#include "host/driver/interruption.hpp"
#include "host/models/permutations/experiment.hpp"
#include "host/models/permutations/statistics.hpp"
#include "host/theory/permutations/ewens_moments.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"
#include "host/theory/permutations/theories.hpp"

namespace foata {
namespace {

// In the order of Construction.
const std::vector<std::string> kSamplerNames{"code", "restaurant", "word", "diagram"};

template <class Code>
class CodeExperiment final : public PermutationExperiment {
 public:
  CodeExperiment(const Parameters& parameters, double parameter, Construction construction,
                 PermutationTheory theory)
      : PermutationExperiment(parameters, construction, std::move(theory)),
        code_(setup().n, parameter) {}

  uint32_t draws_per_word() const override { return code_.draws_per_word(); }
  void take_one_draw_a_word() override {
    if constexpr (std::is_same_v<Code, RecordBiasedCode>) code_.take_one_draw_a_word();
  }

  Plan plan(const Demand& demand) const override {
    return plan_sampling(code_, std::is_same_v<Code, MallowsCode> ? 1 : 0.25, setup(), demand);
  }

 private:
  std::vector<uint32_t> exact_code(const Stream<Solo>& stream) const override {
    std::vector<uint32_t> code(code_.n);
    for (uint32_t i = 0; i < code_.n; ++i) {
      interruption_point(i);
      code[i] = code_.exact(stream, i);
    }
    return code;
  }

  Code code_;
};

PermutationTheory with_record_biased_profiles(std::unique_ptr<Theory> theory, double theta) {
  return {std::move(theory),
          [=](uint64_t position) { return record_biased::record_probability(position, theta); },
          [=](uint64_t position) { return record_biased::descent_probability(position, theta); }};
}

std::unique_ptr<Experiment> prepare_record_biased(const Parameters& parameters) {
  const double theta = parameters.real("theta");
  const std::string sampler = parameters.has("sampler") ? parameters.text("sampler") : "code";
  const auto construction =
      static_cast<Construction>(std::ranges::find(kSamplerNames, sampler) - kSamplerNames.begin());
  auto theory = record_biased_theory(parameters.count("n"), theta, predictor_bits_of(parameters));
  return std::make_unique<CodeExperiment<RecordBiasedCode>>(
      parameters, theta, construction, with_record_biased_profiles(std::move(theory), theta));
}

std::unique_ptr<Experiment> prepare_ewens(const Parameters& parameters) {
  const uint64_t n = parameters.count("n");
  const double theta = parameters.real("theta");
  PermutationTheory theory{.general = ewens_theory(n, theta, predictor_bits_of(parameters)),
                           .descent_at = [=](uint64_t position) {
                             return position > 1 ? ewens::descent_probability(n, theta) : 0;
                           }};
  return std::make_unique<CodeExperiment<RecordBiasedCode>>(
      parameters, theta, Construction::restaurant, std::move(theory));
}

std::unique_ptr<Experiment> prepare_uniform(const Parameters& parameters) {
  auto theory = uniform_theory(parameters.count("n"), predictor_bits_of(parameters));
  return std::make_unique<CodeExperiment<RecordBiasedCode>>(
      parameters, 1, Construction::decoding, with_record_biased_profiles(std::move(theory), 1));
}

std::unique_ptr<Experiment> prepare_mallows(const Parameters& parameters) {
  const double q = parameters.real("q");
  if (q == 1) return prepare_uniform(parameters);
  PermutationTheory theory{
      mallows_theory(parameters.count("n"), q, predictor_bits_of(parameters)),
      [=](uint64_t position) { return mallows::record_probability(position, q); },
      [=](uint64_t position) { return mallows::descent_probability(position, q); }};
  return std::make_unique<CodeExperiment<MallowsCode>>(parameters, q, Construction::decoding,
                                                       std::move(theory));
}

ParameterInfo weight(const std::string& name, const std::string& of, RealRange range = {}) {
  return {.name = name,
          .help = "The weight of " + of + ", or a formula in n",
          .kind = range,
          .required = true};
}

}  // namespace

Model record_biased_model() {
  const ParameterInfo sampler{.name = "sampler",
                              .help = "How permutations are built, by their code unless given",
                              .kind = ParameterInfo::Choice{kSamplerNames}};
  return {.name = "record-biased",
          .summary = "Permutations with weight theta^records",
          .example = "--n 100 --theta 50",
          .parameters = permutation_parameters({weight("theta", "a record"), sampler}),
          .statistics = permutation_statistics(),
          .prepare = prepare_record_biased};
}

Model ewens_model() {
  return {.name = "ewens",
          .summary = "Permutations with weight theta^cycles",
          .example = "--n 100 --theta 50 --stats cycles,fixed_points",
          .parameters = permutation_parameters({weight("theta", "a cycle")}),
          .statistics = permutation_statistics(),
          .prepare = prepare_ewens};
}

Model mallows_model() {
  return {
      .name = "mallows",
      .summary = "Permutations with weight q^inversions",
      .example = "--n 100 --q 'exp(-4/n)' --grid 16",
      .parameters = permutation_parameters({weight("q", "an inversion", {.excludes_least = true})}),
      .statistics = permutation_statistics(),
      .prepare = prepare_mallows};
}

Model uniform_model() {
  return {.name = "uniform",
          .summary = "Uniformly random permutations",
          .example = "--n 100 --stats lis,longest_cycle",
          .parameters = permutation_parameters({}),
          .statistics = permutation_statistics(),
          .prepare = prepare_uniform};
}

}  // namespace foata
