#include "host/variance/paired.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "foata/core/difference.hpp"
#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/io/result_json.hpp"
#include "host/io/table.hpp"

namespace foata::variance {
namespace {

constexpr std::string_view kVersus = "_versus";
constexpr std::string_view kDifference = "_difference";

Difference difference_of(const ValueRange& x, const ValueRange& y) {
  constexpr uint64_t kLargest = uint64_t{1} << 58;
  const bool is_real =
      x.is_real || y.is_real || x.divisor != y.divisor || max(x.greatest, y.greatest) > kLargest;
  return {.x = {.is_real = x.is_real, .divisor = x.divisor},
          .y = {.is_real = y.is_real, .divisor = y.divisor},
          .is_real = is_real,
          .origin = is_real ? 0 : y.greatest};
}

ValueRange range_of_difference(const ValueRange& x, const ValueRange& y) {
  const Difference difference = difference_of(x, y);
  ValueRange range = difference.is_real
                         ? ValueRange::of_reals(x.value_of(x.least) - y.value_of(y.greatest),
                                                x.value_of(x.greatest) - y.value_of(y.least))
                         : ValueRange{x.least, difference.origin + x.greatest - y.least, x.divisor};
  range.can_be_unfinished = x.can_be_unfinished || y.can_be_unfinished;
  return range;
}

Setting second_setting(const Model& model, Request request) {
  const ParameterTexts first = request.parameters;
  ParameterTexts& texts = request.parameters;
  for (const auto& [name, text] : std::exchange(request.versus, {})) {
    const auto info = std::ranges::find(model.parameters, name, &ParameterInfo::name);
    if (info == model.parameters.end())
      throw BadInput(fmt::format("this model has no parameter '{}'", name));
    const bool is_flag = std::holds_alternative<ParameterInfo::Flag>(info->kind);
    if (is_flag && text != "true" && text != "false" && !text.empty())
      throw BadInput(fmt::format("{} must be true or false, not '{}'", name, text));
    texts[name] = text;
    if (text.empty() || (is_flag && text == "false")) texts.erase(name);
  }
  if (texts.contains("grid") || first.contains("grid"))
    throw BadInput("a result has one grid, so leave out --grid");
  request.estimator.clear();
  return {request, Use::sampling};
}

class Paired final : public Experiment, private Theory {
 public:
  Paired(std::unique_ptr<Experiment> first, Setting second, ParameterTexts changes,
         std::vector<std::string> statistics)
      : statistics_(std::move(statistics)),
        changes_(std::move(changes)),
        second_parameters_(std::move(second.parameters)),
        sides_{std::move(first), std::move(second.experiment)} {}

  const Theory& theory() const override { return *this; }

  ValueRange range_of(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    if (role != kBoth) return sides_.at(role)->range_of(base);
    return range_of_difference(sides_[0]->range_of(base), sides_[1]->range_of(base));
  }

  bool is_random() const override { return sides_[0]->is_random() || sides_[1]->is_random(); }
  ObjectFormat object_format() const override { return {}; }

  CountCells count_cells() const override {
    return {
        first_count(kBoth) + 2 * statistics_.size(),
        max(sides_[0]->count_cells().most_per_sample, sides_[1]->count_cells().most_per_sample)};
  }

  uint32_t draws_per_word() const override { return sides_[0]->draws_per_word(); }
  void take_one_draw_a_word() override {
    for (const auto& side : sides_) side->take_one_draw_a_word();
  }

  std::optional<Conditional> conditional(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    std::optional<Conditional> known = sides_.at(role == 1)->conditional(base);
    if (!known) return {};
    if (role == kBoth) {
      const auto other = sides_[1]->conditional(base);
      if (!other || other->statistic != known->statistic || other->slope != known->slope) return {};
      known->offset -= other->offset;
    }
    known->statistic += kSuffixes.at(role);
    return known;
  }

  std::vector<std::string> operands_of(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    std::vector<std::string> operands;
    for (const Role side : {0U, 1U}) {
      if (role != side && role != kBoth) continue;
      if (role == kBoth) operands.push_back(base + std::string(kSuffixes.at(side)));
      for (const std::string& own : sides_.at(side)->operands_of(base))
        operands.push_back(own + std::string(kSuffixes.at(side)));
    }
    return operands;
  }

  Plan plan(const Demand& demand) const override {
    constexpr uint64_t kTableAlignment = 64;
    Plan both;
    for (const Role role : {0U, 1U}) {
      const Share share = share_of(demand, role);
      if (share.columns.empty()) continue;
      Plan own = sides_.at(role)->plan(share.demand);
      both.tables.resize(round_up<uint64_t>(both.tables.size(), kTableAlignment));
      for (Pass& pass : own.passes) {
        for (std::vector<int>* columns : {&pass.columns, &pass.operands}) {
          for (int& column : *columns)
            column = column < 0 ? column : share.columns[static_cast<std::size_t>(column)];
        }
        pass.first_count += first_count(role);
        pass.first_table += both.tables.size();
        both.passes.push_back(std::move(pass));
      }
      both.tables.insert(both.tables.end(), own.tables.begin(), own.tables.end());
      both.object_words = max(both.object_words, own.object_words);
    }
    for (const Difference& difference : differences_in(demand))
      both.differences.push_back(std::make_shared<Difference>(difference));
    return both;
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    uint64_t* values = output.values.data();
    for (const Role role : {0U, 1U}) {
      const Share share = share_of(demand, role);
      std::vector<uint64_t> own(share.columns.size());
      sides_.at(role)->reference(stream, share.demand,
                                 {own, {}, output.counts + first_count(role)});
      for (std::size_t k = 0; k < own.size(); ++k) values[share.columns[k]] = own[k];
    }
    for (const Difference& difference : differences_in(demand)) {
      const uint64_t one = values[difference.x.column];
      const uint64_t other = values[difference.y.column];
      if (difference.column >= 0) values[difference.column] = difference.of(one, other);
      output.counts[difference.first_count] += difference.is_less(one, other);
      output.counts[difference.first_count + 1] += difference.is_greater(one, other);
    }
  }

  uint64_t reference_bytes() const override {
    return max(sides_[0]->reference_bytes(), sides_[1]->reference_bytes());
  }

  void complete(Result& result) const override {
    Demand demand;
    for (const StatisticResult& statistic : result.statistics)
      demand.statistics.push_back(statistic.name);
    for (const Role role : {0U, 1U}) complete_side(share_of(demand, role), role, result);
    add_signs(demand, result);
  }

 private:
  using Role = uint32_t;  // a side, or both
  static constexpr Role kBoth = 2;
  static constexpr std::array<std::string_view, 3> kSuffixes{"", kVersus, kDifference};

  // What one side must produce, and where in the whole demand each of its statistics stands.
  struct Share {
    Demand demand;
    std::vector<int> columns;
  };

  std::pair<std::string, Role> split(std::string_view statistic) const {
    const Role role = std::ranges::count(statistics_, statistic) > 0 ? 0
                      : statistic.ends_with(kVersus)                 ? 1
                      : statistic.ends_with(kDifference)             ? kBoth
                                                                     : 0;
    return {std::string(statistic.substr(0, statistic.size() - kSuffixes.at(role).size())), role};
  }

  uint64_t first_count(Role role) const {
    uint64_t cells = 0;
    for (Role before = 0; before < role; ++before) cells += sides_.at(before)->count_cells().cells;
    return cells;
  }

  Share share_of(const Demand& demand, Role role) const {
    Share share{.demand = {.few_samples = demand.few_samples, .on_gpu = demand.on_gpu}};
    for (std::size_t c = 0; c < demand.statistics.size(); ++c) {
      const auto [base, own_role] = split(demand.statistics[c]);
      if (own_role != role) continue;
      share.demand.statistics.push_back(base);
      share.columns.push_back(static_cast<int>(c));
    }
    return share;
  }

  std::vector<Difference> differences_in(const Demand& demand) const {
    std::vector<Difference> differences;
    for (std::size_t k = 0; k < statistics_.size(); ++k) {
      const std::string& name = statistics_[k];
      const int x = demand.column_of(name);
      const int y = x < 0 ? -1 : demand.column_of(name + std::string(kVersus));
      if (y < 0) continue;
      Difference& difference = differences.emplace_back(
          difference_of(sides_[0]->range_of(name), sides_[1]->range_of(name)));
      difference.x.column = static_cast<uint32_t>(x);
      difference.y.column = static_cast<uint32_t>(y);
      difference.column = demand.column_of(name + std::string(kDifference));
      difference.first_count = first_count(kBoth) + 2 * k;
    }
    return differences;
  }

  std::optional<Moments> moments(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    if (role != kBoth) return sides_.at(role)->theory().moments(base);
    // The samples in which both finish are not those in which each does.
    if (range_of(statistic).can_be_unfinished) return {};
    const auto one = sides_[0]->theory().moments(base);
    const auto other = sides_[1]->theory().moments(base);
    if (!one || !other || !std::isfinite(one->mean - other->mean)) return {};
    return Moments{one->mean - other->mean};
  }

  std::optional<DiscreteLaw> law(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    return role == kBoth ? std::nullopt : sides_.at(role)->theory().law(base);
  }

  Cdf cdf(std::string_view statistic) const override {
    const auto [base, role] = split(statistic);
    return role == kBoth ? Cdf() : sides_.at(role)->theory().cdf(base);
  }

  // Keeps the side's notes, and nothing else of what it adds.
  void complete_side(const Share& share, Role role, Result& result) const {
    const Uint128* counts = result.counts.data();
    Result own{.model = result.model,
               .parameters = role == 0 ? result.parameters : second_parameters_,
               .sampling = result.sampling,
               .counts = {counts + first_count(role), counts + first_count(role + 1)}};
    for (std::size_t k = 0; k < share.columns.size(); ++k) {
      own.statistics.push_back(result.statistics[static_cast<std::size_t>(share.columns[k])]);
      own.statistics.back().name = share.demand.statistics[k];
    }
    sides_.at(role)->complete(own);
    for (const std::string& note : own.notes) {
      if (std::ranges::count(result.notes, note) == 0)
        result.notes.push_back(role == 0 ? note : "Versus: " + note);
    }
    for (Series& series : own.series) {
      series.name += kSuffixes.at(role);
      if (role == 1) series.title += " (versus)";
      result.series.push_back(std::move(series));
    }
  }

  void add_signs(const Demand& demand, Result& result) const {
    const uint64_t samples = result.sampling.value().samples;
    Json versus{{"changes", changes_},
                {"parameters", to_json(second_parameters_)},
                {"signs", Json::object()}};
    Table table;
    table.add({"samples in which the first is", "less", "equal", "greater"});
    for (const Difference& difference : differences_in(demand)) {
      const std::string& name = demand.statistics[difference.x.column];
      const auto less = static_cast<uint64_t>(result.counts[difference.first_count]);
      const auto greater = static_cast<uint64_t>(result.counts[difference.first_count + 1]);
      const uint64_t equal = samples - less - greater;
      versus["signs"][name] = {{"less", less}, {"equal", equal}, {"greater", greater}};
      table.add({name, format_count(less), format_count(equal), format_count(greater)});
    }
    result.details = {std::make_shared<Json>(Json{{"versus", versus}}),
                      fmt::format("{}\nVersus: {}. A difference is the first less that.\n",
                                  table.text(), describe_changes(changes_))};
  }

  std::vector<std::string> statistics_;
  ParameterTexts changes_;
  Parameters second_parameters_;
  std::array<std::unique_ptr<Experiment>, 2> sides_;
};

}  // namespace

std::vector<Companions> pair_up(const Request& request, const Model& model,
                                const std::vector<std::string>& statistics,
                                std::unique_ptr<Experiment>& experiment) {
  for (const std::string& name : statistics) experiment->range_of(name);
  try {
    experiment = std::make_unique<Paired>(std::move(experiment), second_setting(model, request),
                                          request.versus, statistics);
    std::vector<Companions> all;
    for (const std::string& name : statistics) {
      Companions& added = all.emplace_back(Companions{name, name + std::string(kVersus)});
      const ValueRange one = experiment->range_of(added.first);
      const ValueRange other = experiment->range_of(added.second);
      if (one.heavy_tailed || other.heavy_tailed) continue;
      added.difference = name + std::string(kDifference);
      added.origin = difference_of(one, other).origin;
    }
    return all;
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("--versus: {}", error.what()));
  }
}

std::string describe_changes(const ParameterTexts& versus) {
  std::string text;
  for (const auto& [name, value] : versus) {
    text += text.empty() ? "" : ", ";
    text += value.empty() ? "without " + name : fmt::format("{} = {}", name, value);
  }
  return text;
}

}  // namespace foata::variance
