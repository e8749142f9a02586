#include "host/models/formula_statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "foata/core/error.hpp"
#include "foata/core/reals.hpp"
#include "host/models/host_work.hpp"
#include "host/request/formula.hpp"

namespace foata {
namespace {

constexpr std::size_t kMostFormulas = 100;
constexpr double kFormulaNanoseconds = 15;

using Names = std::vector<std::string>;

struct Definition {
  std::string name;
  std::string text;
  Names operands;
};

// The model's theory, which knows nothing about a formula.
class TheoryBeside final : public Theory {
 public:
  TheoryBeside(const Theory& known, const std::vector<Definition>& definitions)
      : known_(known), definitions_(definitions) {}

  std::optional<Moments> moments(std::string_view statistic) const override {
    return ask(&Theory::moments, statistic);
  }
  std::optional<DiscreteLaw> law(std::string_view statistic) const override {
    return ask(&Theory::law, statistic);
  }
  Effort law_effort(std::string_view statistic) const override {
    return ask(&Theory::law_effort, statistic);
  }
  Cdf cdf(std::string_view statistic) const override { return ask(&Theory::cdf, statistic); }
  std::vector<LimitLaw> limit_laws(std::string_view statistic) const override {
    return ask(&Theory::limit_laws, statistic);
  }
  std::optional<GridMass> expected_grid(uint32_t size) const override {
    return known_.expected_grid(size);
  }
  Effort grid_effort(uint32_t size) const override { return known_.grid_effort(size); }
  std::optional<Permuton> permuton(uint32_t size) const override { return known_.permuton(size); }

 private:
  template <class Answer>
  Answer ask(Answer (Theory::*question)(std::string_view) const, std::string_view statistic) const {
    return std::ranges::count(definitions_, statistic, &Definition::name) > 0
               ? Answer{}
               : (known_.*question)(statistic);
  }

  const Theory& known_;
  const std::vector<Definition>& definitions_;
};

class FormulaExperiment final : public Experiment {
 public:
  FormulaExperiment(std::unique_ptr<Experiment> model, std::vector<Definition> definitions,
                    Variables constants)
      : model_(std::move(model)),
        definitions_(std::move(definitions)),
        constants_(std::move(constants)),
        theory_(model_->theory(), definitions_) {}

  const Theory& theory() const override { return theory_; }
  bool is_random() const override { return model_->is_random(); }
  ObjectFormat object_format() const override { return model_->object_format(); }
  CountCells count_cells() const override { return model_->count_cells(); }
  uint32_t draws_per_word() const override { return model_->draws_per_word(); }
  void take_one_draw_a_word() override { model_->take_one_draw_a_word(); }
  std::string caveat() const override { return model_->caveat(); }
  uint64_t reference_bytes() const override { return model_->reference_bytes(); }
  std::optional<Conditional> conditional(std::string_view statistic) const override {
    return find(statistic) != nullptr ? std::nullopt : model_->conditional(statistic);
  }

  ValueRange range_of(std::string_view statistic) const override {
    if (find(statistic) == nullptr) return model_->range_of(statistic);
    ValueRange range = ValueRange::of_reals(-kInfinity, kInfinity);
    for (const std::string& operand : operands_of(statistic)) {
      range.can_be_unfinished |=
          find(operand) == nullptr && model_->range_of(operand).can_be_unfinished;
    }
    return range;
  }

  Names operands_of(std::string_view statistic) const override {
    Names needed{std::string(statistic)};
    for (std::size_t k = 0; k < needed.size(); ++k) {
      const Definition* definition = find(needed[k]);
      for (const std::string& name :
           definition != nullptr ? definition->operands : model_->operands_of(needed[k])) {
        if (std::ranges::count(needed, name) == 0) needed.push_back(name);
      }
    }
    return {needed.begin() + 1, needed.end()};
  }

  Plan plan(const Demand& demand) const override {
    const Demand own = of_model(demand);
    Plan plan = model_->plan(own);
    const auto move_column = [&](int& column) {
      if (column >= 0) column = demand.column_of(own.statistics[static_cast<std::size_t>(column)]);
    };
    for (Pass& pass : plan.passes) {
      std::ranges::for_each(pass.columns, move_column);
      std::ranges::for_each(pass.operands, move_column);
    }
    add_formulas(plan, demand);
    return plan;
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const Demand own = of_model(demand);
    std::vector<uint64_t> values(own.statistics.size());
    model_->reference(stream, own, {values, output.object, output.counts});
    for (std::size_t k = 0; k < values.size(); ++k) {
      output.values[static_cast<std::size_t>(demand.column_of(own.statistics[k]))] = values[k];
    }
    Plan formulas;
    add_formulas(formulas, demand);
    for (const Pass& pass : formulas.passes) {
      pass.on_host->run(pass, {stream, 1, output.values.data(), 1}, [] { return true; });
    }
  }

  void complete(Result& result) const override {
    std::vector<StatisticResult> all = result.statistics;
    const auto is_formula = [&](const StatisticResult& each) { return find(each.name) != nullptr; };
    std::erase_if(result.statistics, is_formula);
    model_->complete(result);
    for (auto completed = result.statistics.begin(); StatisticResult & each : all) {
      if (!is_formula(each)) each = std::move(*completed++);
    }
    result.statistics = std::move(all);
    Names lines;
    for (const Definition& each : definitions_) lines.push_back(each.name + " = " + each.text);
    result.notes.push_back(fmt::to_string(fmt::join(lines, "; ")));
  }

 private:
  const Definition* find(std::string_view statistic) const {
    const auto found = std::ranges::find(definitions_, statistic, &Definition::name);
    return found == definitions_.end() ? nullptr : &*found;
  }

  Demand of_model(Demand demand) const {
    std::erase_if(demand.statistics,
                  [&](const std::string& name) { return find(name) != nullptr; });
    return demand;
  }

  HostWorker worker_for(const Definition& definition) const {
    std::vector<ValueRange> ranges;
    for (const std::string& operand : definition.operands) ranges.push_back(range_of(operand));
    return [&definition, ranges, formula = std::make_shared<Formula>(definition.text, constants_)](
               const HostSample& sample) {
      sample.values[0] = kUnfinished;
      for (std::size_t k = 0; k < ranges.size(); ++k) {
        if (sample.operands[k] == kUnfinished) return;
        formula->arguments()[k] = ranges[k].value_of(sample.operands[k]);
      }
      const double value = formula->value();
      if (!std::isfinite(value))
        throw Fault(
            fmt::format("{} is {}", definition.name, std::isnan(value) ? "NaN" : "infinite"));
      sample.values[0] = bits_of(value + 0.0);  // -0 becomes 0
    };
  }

  void add_formulas(Plan& plan, const Demand& demand) const {
    for (const Definition& each : definitions_) {
      if (demand.column_of(each.name) < 0) continue;
      add_host_pass(plan, demand,
                    {[this, &each] { return worker_for(each); },
                     kFormulaNanoseconds,
                     {each.name},
                     each.operands});
    }
  }

  std::unique_ptr<Experiment> model_;
  std::vector<Definition> definitions_;
  Variables constants_;
  TheoryBeside theory_;
};

void require_new_name(const std::string& name, const Names& statistics,
                      const Variables& constants) {
  const auto is_letter = [](char c) {
    return c == '_' || std::isalpha(static_cast<unsigned char>(c)) != 0;
  };
  const auto is_allowed = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); };
  if (name.empty() || !is_letter(name[0]) || !std::ranges::all_of(name, is_allowed)) {
    throw BadInput(
        fmt::format("--stats: a formula's name is made of letters, digits and _, not '{}'", name));
  }
  if (name == "all" || std::ranges::count(statistics, name) > 0 || evaluate(name, constants)) {
    throw BadInput(fmt::format("--stats: the name '{}' is taken", name));
  }
}

}  // namespace

std::unique_ptr<Experiment> with_formulas(std::unique_ptr<Experiment> experiment,
                                          const Model& model, const Parameters& parameters,
                                          const std::vector<std::string>& items) {
  if (std::ranges::none_of(items, defines_statistic)) return experiment;
  Names statistics;
  Variables constants = parameters.numbers();
  for (const StatisticInfo& info : model.statistics)
    constants.erase(statistics.emplace_back(info.name));

  std::vector<Definition> definitions;
  for (const std::string& item : items) {
    if (!defines_statistic(item)) continue;
    if (definitions.size() == kMostFormulas)
      throw BadInput(fmt::format("--stats takes at most {} formulas", kMostFormulas));
    Definition definition{defined_name(item), boost::trim_copy(item.substr(item.find('=') + 1))};
    require_new_name(definition.name, statistics, constants);
    definition.operands = Formula(definition.text, constants).unknowns();
    for (const std::string& name : definition.operands) {
      if (std::ranges::count(statistics, name) > 0) continue;
      throw BadInput(fmt::format("--stats: {} may use the parameters and {}, not '{}'",
                                 definition.name, fmt::join(statistics, ", "), name));
    }
    statistics.push_back(definition.name);
    definitions.push_back(std::move(definition));
  }
  return std::make_unique<FormulaExperiment>(std::move(experiment), std::move(definitions),
                                             std::move(constants));
}

}  // namespace foata
