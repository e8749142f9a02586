// The chains that a user's program adds.
#pragma once

#include <cstring>
#include <tuple>

#include "foata/models/own/chain.hpp"
#include "host/models/processes/process_experiment.hpp"

namespace foata {

std::vector<Model>& own_models();

// All that does not depend on the chain's type.
class OwnChainExperiment : public ProcessExperiment {
 public:
  static Model declare(Model model, std::span<const Parameter> parameters,
                       std::span<const Coordinate> state);

  const ProcessTheory& theory() const final;
  uint64_t reference_bytes() const final { return 0; }

 protected:
  OwnChainExperiment(const Parameters& parameters, std::span<const Coordinate> state, double bound);

  ObjectFormat state_format() const final;

 private:
  uint64_t coordinates_;
};

template <class Rule>
class RuleExperiment final : public OwnChainExperiment {
 public:
  explicit RuleExperiment(const Parameters& parameters)
      : OwnChainExperiment(parameters, Rule::kState, Rule::kBound) {
    const Variables numbers = parameters.numbers();
    chain_.rule =
        std::apply([&](auto... each) { return Rule{numbers.at(variable_name(each.name))...}; },
                   Rule::kParameters);
    chain_.first_state = chain_.rule.start();
  }

  Plan plan(const Demand& demand) const override { return plan_of(chain_, 2, demand); }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    Stepper stepper(chain_, stream);
    follow(stepper, demand, output);
  }

 private:
  using Chain = OwnChain<Rule>;

  // It shares the user's step, so it checks the lanes and the engine, not the step itself.
  class Stepper final : public reference::Stepper {
   public:
    Stepper(const Chain& chain, const Stream<Solo>& stream)
        : rule_(chain.rule), stream_(stream), state_(chain.first_state) {}

    void step(uint64_t /*time*/) override {
      Draws<Stream<Solo>> draw{stream_, draws_};
      rule_.step(state_, draw);
    }
    uint64_t value(uint32_t measure) const override { return reported_real(state_.at(measure)); }
    void write(std::span<uint32_t> words) const override {
      std::memcpy(words.data(), state_.data(), sizeof state_);
    }

   private:
    Rule rule_;
    Stream<Solo> stream_;
    std::array<double, Chain::kValues> state_;
    uint64_t draws_ = 0;
  };

  Chain chain_{};
};

// foata_add_model() has this called before main.
template <class Rule>
void add_chain() {
  own_models().push_back(OwnChainExperiment::declare(
      {.name = Rule::kName, .summary = Rule::kHelp, .prepare = prepare<RuleExperiment<Rule>>},
      Rule::kParameters, Rule::kState));
}

}  // namespace foata
