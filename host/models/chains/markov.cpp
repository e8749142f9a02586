#include "foata/models/chains/markov.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/io/read/chain.hpp"
#include "host/models/chains/alias_tables.hpp"
#include "host/models/chains/experiment.hpp"
#include "host/models/chains/markov_details.hpp"
#include "host/models/chains/models.hpp"
#include "host/reference/chains/walkers.hpp"
#include "host/theory/markov/examples.hpp"

namespace foata {
namespace {

Chain chain_of(const Parameters& parameters) {
  if (parameters.has("matrix") == parameters.has("example")) {
    throw BadInput("give either --matrix FILE or --example NAME");
  }
  const ChainOptions options{parameters.has("normalize"), parameters.has("transpose")};
  if (parameters.has("matrix")) return read_chain(parameters.text("matrix"), options);
  if (options.normalize || options.transpose) {
    throw BadInput("--normalize and --transpose go with --matrix, not with --example");
  }
  return markov::example_chain(parameters.text("example"));
}

uint32_t find_state(const Chain& chain, std::string_view option, const std::string& name) {
  const auto found = std::ranges::find(chain.names, name);
  if (found != chain.names.end()) return static_cast<uint32_t>(found - chain.names.begin());
  throw BadInput(
      fmt::format("--{} must name a state ({}), not '{}'", option, list_names(chain.names), name));
}

uint32_t first_state(const Chain& chain, const Parameters& parameters) {
  return parameters.has("start") ? find_state(chain, "start", parameters.text("start")) : 0;
}

// In increasing order.
std::vector<uint32_t> targets_of(const Chain& chain, const Parameters& parameters) {
  if (!parameters.has("target")) return {first_state(chain, parameters)};
  const std::string& text = parameters.text("target");
  if (std::ranges::count(chain.names, text) > 0) return {find_state(chain, "target", text)};
  std::vector<std::string> names;
  boost::split(names, text, [](char letter) { return letter == ','; });
  std::vector<uint32_t> targets(names.size());
  std::ranges::transform(names, targets.begin(), [&](const std::string& name) {
    return find_state(chain, "target", boost::trim_copy(name));
  });
  std::ranges::sort(targets);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  return targets;
}

// One that suits every closed class, unless keeping guesses in phase would then take too long.
uint32_t period_for_guesses(const markov::Classes& classes) {
  constexpr uint64_t kLongest = 32;
  uint64_t period = 1;
  for (const markov::StateClass& each : classes.all) {
    if (each.closed) period = std::lcm(period, widen(each.period));
    if (period > kLongest) return 1;
  }
  return low(period);
}

class Markov final : public ChainExperiment {
 public:
  explicit Markov(const Parameters& parameters)
      : ChainExperiment(parameters),
        chain_(chain_of(parameters)),
        has_target_(parameters.has("target")),
        theory_(chain_, first_state(chain_, parameters), targets_of(chain_, parameters),
                schedule()) {
    const std::string targets = list_states(chain_, theory_.targets());
    describe<MarkovWalk>(
        {{"state", "Mean number of the state", 1, chain_.size()},
         {"occupancy", "Probability of being in " + targets},
         {"hitting_time", "Probability of having reached " + targets},
         {"return_time", "Probability of having returned to " + chain_.names[theory_.start()]}},
        {"state", chain_.names});
    if (schedule().steps > 0) write_tables();
  }

  const TrajectoryTheory& theory() const override { return theory_; }

  std::optional<std::vector<std::string>> default_statistics() const override {
    return std::vector<std::string>{"occupancy", has_target_ ? "hitting_time" : "return_time"};
  }

  ValueRange range_of(std::string_view statistic) const override {
    if (statistic == "hitting_time" && !has_target_) throw BadInput("hitting_time needs --target");
    return ChainExperiment::range_of(statistic);
  }

  ObjectFormat object_format() const override {
    ObjectFormat format = ChainExperiment::object_format();
    format.labels = chain_.names;
    return format;
  }

  Plan plan(const Demand& demand) const override {
    constexpr std::size_t kWordsInCache = 1 << 18;
    const double nanoseconds = tables_.size() < kWordsInCache ? 1 : 3;
    return demand.few_samples ? plan_of<Shape::scratch>(walk_, tables_, 4 * nanoseconds, demand)
                              : plan_of<Shape::lanes>(walk_, tables_, nanoseconds, demand);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const auto draw = [this](uint32_t state, uint64_t fraction) {
      return walk_.dense.bits > 0 ? walk_.dense.exact(tables_.data(), state, fraction)
                                  : walk_.sparse.exact(tables_.data(), state, fraction);
    };
    reference::MarkovWalker walker(draw, theory_.start(), hitting_roles_, return_roles_);
    follow(walker, stream, demand, output);
  }

  uint64_t reference_bytes() const override { return 0; }

 private:
  void write_tables() {
    if (suits_dense_alias(chain_)) {
      walk_.dense = write_dense_alias(chain_, tables_);
    } else {
      walk_.sparse = write_sparse_alias(chain_, tables_);
    }
    const std::span<const uint32_t> targets = theory_.targets();
    walk_.first_state = theory_.start();
    walk_.likely_period = period_for_guesses(theory_.classes());
    walk_.first_target = targets.front();
    if (targets.back() - targets.front() < targets.size()) {
      walk_.consecutive_targets = low(targets.size());
    }
    walk_.flags = low(tables_.size());
    hitting_roles_ = theory_.roles("hitting_time");
    return_roles_ = theory_.roles("return_time");
    for (uint32_t state = 0; state < chain_.size(); ++state) {
      using markov::Role;
      tables_.push_back(uint32_t{hitting_roles_[state] == Role::kTarget} |
                        uint32_t{hitting_roles_[state] == Role::kTrap} << MarkovWalk::kHitting |
                        uint32_t{return_roles_[state] == Role::kTrap} << MarkovWalk::kReturn);
      walk_.has_traps |= tables_.back() > 1;
    }
  }

  void add_details(Result& result, double budget) const override {
    add_markov_details(theory_, has_target_, budget, result);
  }

  Chain chain_;
  bool has_target_;
  markov::MarkovTheory theory_;

  MarkovWalk walk_;
  std::vector<uint32_t> tables_;
  std::vector<markov::Role> hitting_roles_;
  std::vector<markov::Role> return_roles_;
};

}  // namespace

Model markov_model() {
  using Info = ParameterInfo;
  return {
      .name = "markov",
      .summary = "A finite Markov chain, from your matrix or an example",
      .example = "--example mixing --steps 100",
      .parameters = chain_parameters({
          {"matrix", "The transitions: a table, an edge list, Matrix Market or NPY",
           Info::Text{"FILE"}},
          {"example", "A chain by name",
           Info::Choice{{markov::kExampleNames.begin(), markov::kExampleNames.end()}}},
          {"normalize", "Divide each row of the matrix by its sum", Info::Flag{}},
          {"transpose", "The columns of the matrix are the states left", Info::Flag{}},
          {"start", "The state at time 0 (default: the first)", Info::Text{"STATE"}},
          {"target", "The states for hitting_time and occupancy (default: the start)",
           Info::Text{"A,B,..."}},
      }),
      .statistics = {{"occupancy", "The share of the time after burn-in spent in the target", true},
                     {"return_time", "The first time back at the start", true},
                     {"hitting_time", "The first time in --target, which makes it the default"},
                     {"state", "The number of the last state, from 1"}},
      .prepare = prepare<Markov>};
}

}  // namespace foata
