#include <mutex>

#include "host/models/sequences/drawing.hpp"
#include "host/models/sequences/models.hpp"
#include "host/models/sequences/report.hpp"

namespace foata {
namespace sequences {
namespace {

// For a value that is costly and that not every command needs.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

std::optional<Moments> moments_of(std::string_view statistic, const Design& design,
                                  const ExactLaw& law) {
  if (statistic == "failures" || statistic == "failure_rate") {
    if (!law.success) return std::nullopt;
    const double success = *law.success;
    const double failure = 1 - success;
    return statistic == "failures" ? Moments{failure / success, failure / success / success}
                                   : Moments{failure, failure * success};
  }
  const std::vector<double> marginal =
      law.marginal(design.counts, statistic == "first" ? 0 : design.items() - 1);
  if (marginal.empty()) return std::nullopt;
  double mean = 0;
  double variance = 0;
  for (uint32_t k = 0; k < marginal.size(); ++k) mean += (k + 1) * marginal[k];
  for (uint32_t k = 0; k < marginal.size(); ++k) {
    variance += (k + 1 - mean) * (k + 1 - mean) * marginal[k];
  }
  return Moments{mean, variance};
}

class NoRepeat final : public Experiment, Theory {
 public:
  explicit NoRepeat(const Parameters& parameters)
      : setup_(parameters), layout_(count_layout(design())) {}

  const Theory& theory() const override { return *this; }

  ValueRange range_of(std::string_view statistic) const override {
    if (statistic == "failure_rate") return {0, 1};
    if (statistic != "failures") return {1, design().kinds()};
    return {0, design().can_fail() ? std::get<RuleSampler>(drawing().sampler).most_failures : 0};
  }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (design().can_fail()) return std::nullopt;
    return std::vector<std::string>{"first", "last"};
  }

  ObjectFormat object_format() const override {
    ObjectFormat format{.words = design().items(), .column_prefix = "item", .is_path = true};
    // Plain numbers are written faster than labels.
    for (uint32_t k = 0; k < design().kinds() && format.labels.empty(); ++k) {
      if (setup_.labels[k] != std::to_string(k + 1)) format.labels = setup_.labels;
    }
    return format;
  }

  std::string caveat() const override {
    return setup_.method.is_biased() ? setup_.describe_law() : "";
  }

  CountCells count_cells() const override {
    return {layout_.cells(), mul_low(layout_.items, layout_.items)};
  }

  Plan plan(const Demand& demand) const override {
    Plan plan = drawing().plan(demand);
    if (demand.objects) return plan;
    Pass& pass = plan.add(MeasureSequence{{layout_.items}, layout_}, 1.5, demand,
                          {"first", "last", "failures", "failure_rate"});
    // A rule reports its own failures.
    if (design().family == Family::rule) pass.columns.resize(2);
    return plan;
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const auto [sequence, failures] = drawing().on_reference(stream);
    for (std::size_t c = 0; c < demand.statistics.size(); ++c) {
      const std::string& name = demand.statistics[c];
      output.values[c] = name == "first"      ? sequence.front()
                         : name == "last"     ? sequence.back()
                         : name == "failures" ? failures
                                              : min(failures, 1U);
    }
    if (demand.objects) {
      std::ranges::copy(sequence, output.object.begin());
    } else {
      reference::add_counts(sequence, layout_, output.counts);
    }
  }

  uint64_t reference_bytes() const override {
    return (drawing().tables.size() + 6 * widen(design().items())) * sizeof(uint32_t);
  }

  void complete(Result& result) const override {
    if (result.sampling) return report(setup_, instant_law(), Patience::instant, result);
    const bool is_complete = instant_law().entropy && !instant_law().positions.empty();
    const ExactLaw law = is_complete ? instant_law() : exact_law(design(), Patience::seconds);
    for (StatisticResult& statistic : result.statistics) {
      statistic.exact = moments_of(statistic.name, design(), law);
    }
    report(setup_, law, Patience::seconds, result);
  }

 private:
  std::optional<Moments> moments(std::string_view statistic) const override {
    return moments_of(statistic, design(), instant_law());
  }

  const Design& design() const { return setup_.design; }
  const Drawing& drawing() const {
    return drawing_.get([this] { return Drawing(design()); });
  }
  const ExactLaw& instant_law() const {
    return instant_law_.get([this] { return exact_law(design(), Patience::instant); });
  }

  Setup setup_;
  CountLayout layout_;
  Lazy<Drawing> drawing_;
  Lazy<ExactLaw> instant_law_;
};

}  // namespace
}  // namespace sequences

Model no_repeat_model() {
  return {.name = "no-repeat",
          .summary = "Sequences from fixed counts of items, with no two equal neighbours",
          .example = "--counts A=6,B=12,C=12",
          .parameters = sequences::no_repeat_parameters(),
          .statistics = {{"failure_rate", "1 if the first attempt came to a dead end", true},
                         {"failures", "Attempts that came to a dead end", true},
                         {"first", "The number of the first item's kind", true},
                         {"last", "The number of the last item's kind", true}},
          .prepare = prepare<sequences::NoRepeat>};
}

}  // namespace foata
