#include "foata/models/chains/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/split.hpp>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/models/chains/alias_tables.hpp"
#include "host/models/chains/experiment.hpp"
#include "host/models/chains/list_details.hpp"
#include "host/models/chains/models.hpp"
#include "host/reference/chains/walkers.hpp"

namespace foata {
namespace {

std::vector<std::string> entries_of(const std::string& text) {
  std::vector<std::string> entries;
  boost::split(entries, text, [](char letter) { return letter == ','; });
  return entries;
}

std::vector<double> weights_of(const Parameters& parameters) {
  const bool is_listed = parameters.has("weights");
  if (parameters.has("n") == is_listed || parameters.has("zipf") == is_listed) {
    throw BadInput("give either --weights A,B,... or both --n and --zipf");
  }
  if (!is_listed) return lists::zipf_weights(low(parameters.count("n")), parameters.real("zipf"));
  std::vector<double> weights;
  for (const std::string& entry : entries_of(parameters.text("weights"))) {
    weights.push_back(parse_real("weights", entry, {}));
  }
  if (weights.size() > kMaxListSize || std::ranges::max(weights) == 0) {
    throw BadInput(fmt::format("--weights must be at most {} numbers, not all 0", kMaxListSize));
  }
  return weights;
}

lists::Order first_order(const Parameters& parameters, std::size_t n) {
  lists::Order items(n);
  std::iota(items.begin(), items.end(), 0U);
  if (!parameters.has("start")) return items;
  const std::string& text = parameters.text("start");
  if (text == "reversed") return {items.rbegin(), items.rend()};
  std::vector<double> given;
  for (const std::string& entry : entries_of(text))
    given.push_back(evaluate(entry).value_or(0) - 1);
  if (!std::is_permutation(given.begin(), given.end(), items.begin(), items.end())) {
    throw BadInput(fmt::format(
        "--start must be `reversed` or list each of the items 1 to {} once, not '{}'", n, text));
  }
  return {given.begin(), given.end()};
}

lists::ListTheory theory_of(const Parameters& parameters, const Schedule& schedule) {
  std::vector<double> weights = weights_of(parameters);
  lists::Order start = first_order(parameters, weights.size());
  return {parameters.text("rule") == "transpose" ? lists::Rule::kTransposition
                                                 : lists::Rule::kMoveToFront,
          std::move(weights), std::move(start), schedule};
}

class List final : public ChainExperiment {
 public:
  explicit List(const Parameters& parameters)
      : ChainExperiment(parameters),
        theory_(theory_of(parameters, schedule())),
        writes_order_(parameters.has("final-order")),
        rule_{.n = low(theory_.start().size()),
              .transposes = theory_.rule() == lists::Rule::kTransposition} {
    rule_.requests = write_dense_alias(lists::request_probabilities(theory_.weights()), tables_);
    rule_.first_positions = low(tables_.size());
    rule_.place_values = rule_.first_positions + rule_.n;
    tables_.resize(rule_.place_values);
    for (uint32_t position = 0; position < rule_.n; ++position) {
      tables_[rule_.first_positions + theory_.start()[position]] = position;
    }
    if (rule_.n <= lists::kMostItemsForOrders) {
      order_names_ = lists::order_names(rule_.n);
      for (uint32_t left = rule_.n, orders = low(order_names_.size()); left > 0; --left) {
        tables_.push_back(orders /= left);
      }
    }
    describe<ListRule>({{"cost", "Mean cost of the request at each time", 1, rule_.n}},
                       {"order", order_names_});
  }

  const TrajectoryTheory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    if (writes_order_) throw BadInput("--final-order belongs to sample, without --stats");
    return ChainExperiment::range_of(statistic);
  }

  ObjectFormat object_format() const override {
    if (writes_order_) return {.words = rule_.n, .column_prefix = "p"};
    return ChainExperiment::object_format();
  }

  Plan plan(const Demand& demand) const override {
    if (rule_.n <= ShortList::kMaxSize && !demand.few_samples && !writes_order_) {
      return plan_of<Shape::lanes>(ShortList{rule_}, tables_, 1, demand);
    }
    // A GPU would rather keep brief, short lists in shared memory, as a scratch workspace.
    const bool is_shared = demand.on_gpu && rule_.n <= 96 && schedule().steps <= kStepGranule;
    if (rule_.transposes && !is_shared && !demand.few_samples && !demand.objects) {
      const TransposedLists lists{rule_};
      Plan plan = plan_of<Shape::lanes>(lists, tables_, 2, demand);
      plan.object_words = lists.object_words();
      return plan;
    }
    // With so many slots, closing ranks takes a small share of the time.
    const uint32_t slots = max(std::bit_ceil(4 * rule_.n), 128U);
    return plan_of<Shape::scratch>(LongList{rule_, slots, writes_order_}, tables_, 6, demand);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    reference::ListWalker walker(
        [this](uint64_t fraction) { return rule_.requests.exact(tables_.data(), 0, fraction); },
        theory_.start(), rule_.transposes);
    follow(walker, stream, demand, output);
    if (!writes_order_) return;
    std::ranges::transform(walker.order(), output.object.begin(),
                           [](uint32_t item) { return item + 1; });
  }

  uint64_t reference_bytes() const override { return rule_.n * sizeof(uint32_t); }

 private:
  void add_details(Result& result, double budget) const override {
    add_list_details(theory_, budget, result);
  }

  lists::ListTheory theory_;
  bool writes_order_;
  ListRule rule_;
  std::vector<uint32_t> tables_;
  std::vector<std::string> order_names_;
};

}  // namespace

Model list_model() {
  using Info = ParameterInfo;
  return {.name = "list",
          .summary = "A self-organizing list under independent requests",
          .example = "--rule move-to-front --n 10 --zipf 1 --steps 100",
          .parameters = chain_parameters({
              {.name = "rule",
               .help = "What a request does to its item",
               .kind = Info::Choice{{"move-to-front", "transpose"}},
               .required = true},
              {"weights", "How often each item is requested", Info::Text{"A,B,..."}},
              {"n", "The number of items, for --zipf", Info::Count{1, kMaxListSize}},
              {"zipf", "Item i has weight 1 / i^zipf", RealRange{}},
              {"start", "The first order: `reversed`, or the items (default: 1,2,...,n)",
               Info::Text{"ORDER"}},
              {"final-order", "`sample` writes the last order, not the costs", Info::Flag{}},
          }),
          .statistics = {{"cost", "The mean position of a requested item, after burn-in", true}},
          .prepare = prepare<List>};
}

}  // namespace foata
