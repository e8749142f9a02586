#include <numeric>

#include "foata/models/partitions/aldous.hpp"
#include "foata/models/partitions/poissonized_tree.hpp"
#include "host/io/partition_text.hpp"
#include "host/models/partitions/down_up_experiment.hpp"
#include "host/models/partitions/leap_choice.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/poissonized_experiment.hpp"
#include "host/models/partitions/poissonized_room.hpp"
#include "host/plot/partition_panels.hpp"
#include "host/reference/partitions/fraction.hpp"
#include "host/reference/partitions/tree.hpp"
#include "host/theory/partitions/tree_theories.hpp"

namespace foata {
namespace {

std::vector<ParameterInfo> tree_parameters(uint64_t fewest) {
  using Info = ParameterInfo;
  return {{"n", "The number of leaves at the start", Info::Count{fewest, kLargestChain}, true},
          {.name = "start",
           .help = "The first tree: uniform, or the one with a single cherry",
           .kind = Info::Choice{{"uniform", "comb"}},
           .fallback = "uniform"}};
}

FirstTree first_tree(const Parameters& parameters) {
  return {low(parameters.count("n")), parameters.text("start") == "comb"};
}

std::vector<StatisticInfo> shape_statistics(bool by_default) {
  return {{"cherries", "The branch points with two leaves", by_default},
          {"sackin", "The Sackin index: the sum of the depths of the leaves", by_default},
          {"height", "The greatest depth of a leaf"},
          {"smaller_side", "The leaves on the smaller side of the top branch point"},
          {"quartets", "The share of the sets of four leaves that span two cherries"}};
}

// For at most n leaves.
std::vector<Measure> shape_measures(uint64_t n) {
  return {{"cherries", "Mean number of cherries", {0, n / 2}},
          {"sackin", "Mean Sackin index", {0, n * (n + 1) / 2 - 1}},
          {"height", "Mean height", {0, n - 1}},
          {"smaller_side", "Mean smaller side", {0, n / 2}},
          {"quartets", "Mean share of balanced quartets", ValueRange::of_reals(0, 1), 1}};
}

// Cache misses make a step or a leaf of a large tree this much dearer.
double slowdown(uint32_t leaves) { return 1 + leaves / 1e6; }

// The picture of a path is of its last tree.
ObjectFormat tree_format(uint32_t capacity) {
  const uint64_t each = tree_object_words(capacity);
  return {.words = each,
          .column_prefix = "newick",
          .to_text = newick_text,
          .to_panel = [each](const ObjectFormat& /*format*/, std::span<const uint32_t> words) {
            return plot::tree_panel(words.last(each));
          }};
}

class Aldous final : public DownUpExperiment {
 public:
  explicit Aldous(const Parameters& parameters)
      : DownUpExperiment(parameters),
        start_(first_tree(parameters)),
        chain_{start_.leaves, start_.is_comb},
        theory_(aldous_theory(start_, schedule().steps)) {
    choose_sampler(parameters, chain_.n, -0.5);
    const double n = chain_.n;
    describe(shape_measures(chain_.n), {kChainTime, 1 / (n * n)});
  }

  const ProcessTheory& theory() const override { return theory_; }

  Plan plan(const Demand& demand) const override {
    AldousChain chain = chain_;
    chain.has_labels = leaps() && demand.objects;
    return plan_of(chain, chain.n, {3 * slowdown(chain.n), 10 * slowdown(chain.n)}, demand);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    Stepper stepper(chain_, stream, leaps());
    follow(stepper, demand, output);
  }

  uint64_t reference_bytes() const override { return chain_.n * reference::Tree::kBytesPerLeaf; }

 private:
  struct Stepper final : reference::DownUpChain {
    const AldousChain& chain;
    reference::Tree tree;
    std::vector<uint32_t> labels;
    ExponentialReader<Solo> exponentials;
    uint64_t fractions = LabelDraws{}.fractions;

    Stepper(const AldousChain& own, const Stream<Solo>& draws, const std::optional<LeapRule>& leaps)
        : DownUpChain(draws, leaps),
          chain(own),
          tree(draws, own.n, own.starts_as_comb),
          labels(own.n),
          exponentials(draws, 0) {
      std::iota(labels.begin(), labels.end(), 0);
    }

    void take_step(Fraction<uint64_t> fraction) override {
      const auto [leaf, edge] = chain.draw(fraction);
      tree.move(leaf, edge);
    }

    uint32_t size() const override { return tree.leaves(); }
    uint32_t below(uint32_t count) {
      return reference::fraction_at(stream(), fractions++).take_below(count);
    }
    void wait(uint64_t steps) override {
      if (steps == 0) return;
      const double scale = exchange_scale(chain.n, size());
      const auto gap = [&] { return 1 + static_cast<uint64_t>(exponentials.next() * scale); };
      for (uint64_t step = gap(); step <= steps; step += gap()) {
        uint32_t& kept = labels[below(size())];
        std::swap(kept, labels[size() + below(chain.n - size())]);
      }
    }
    void leave(uint32_t leaver) override {
      std::swap(labels[leaver - 1], labels[size() - 1]);
      tree.prune(2 * leaver - 1);
    }
    void arrive(Fraction<uint64_t> fraction) override {
      tree.sprout(draw_sprouting_edge(size(), fraction));
    }

    uint64_t value(uint32_t measure) const override {
      return chain.values_of(tree.shape()).at(measure);
    }
    void write(std::span<uint32_t> words) const override {
      tree.write(words);
      const std::vector parents(words.begin(), words.begin() + chain.n);
      for (uint32_t leaf = 0; leaf < chain.n; ++leaf) words[labels[leaf]] = parents[leaf];
    }
  };

  ObjectFormat state_format() const override { return tree_format(chain_.n); }

  FirstTree start_;
  AldousChain chain_;
  TabledTheory theory_;
};

class PoissonizedAldous final : public PoissonizedExperiment {
 public:
  explicit PoissonizedAldous(const Parameters& parameters)
      : PoissonizedExperiment(parameters),
        start_(first_tree(parameters)),
        outlook_(parameters, start_.leaves, -0.5, (is_on_tau() ? 1 : 2) * schedule().horizon),
        chain_{.capacity = outlook_.capacity,
               .first_leaves = start_.leaves,
               .least_moving = is_on_tau() ? kLastLeaves + 1 : 1,
               .starts_as_comb = start_.is_comb,
               .edge_rate = is_on_tau() ? 0.5 : 1},
        sampler_(parameters.text("sampler")),
        theory_((is_on_tau() ? depoissonized_tree_theory : poissonized_tree_theory)(
            start_, schedule().horizon)) {
    std::vector<Measure> measures = shape_measures(chain_.capacity);
    measures.insert(measures.begin(), {"leaves", "Mean number of leaves", {0, chain_.capacity}});
    describe_events(std::move(measures), outlook_.room, "tree time u / 2");
  }

  const ProcessTheory& theory() const override { return theory_; }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (!is_on_tau()) return {};
    return std::vector<std::string>{"leaves", "quartets"};
  }

  Plan plan(const Demand& demand) const override {
    const std::optional<Census> census = census_for(demand);
    const Costs costs{outlook_.events, 1.0 * start_.leaves, 9 * slowdown(start_.leaves)};
    return plan_of(chain_for(census), census, costs, demand);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const std::optional<Census> census = census_for(demand);
    Jumper jumper(chain_for(census), census, stream);
    follow(jumper, stream, demand, output);
  }

  uint64_t reference_bytes() const override {
    return chain_.capacity * reference::Tree::kBytesPerLeaf;
  }

 private:
  struct Jumper final : reference::PoissonizedChain {
    PoissonizedTree chain;
    reference::Tree tree;

    Jumper(const PoissonizedTree& own, const std::optional<Census>& census,
           const Stream<Solo>& stream)
        : PoissonizedChain(stream, census),
          chain(own),
          tree(stream, own.first_leaves, own.starts_as_comb) {}

    uint32_t edges() const { return 2 * tree.leaves() - 1; }
    uint32_t events() const { return edges() + 2 * tree.leaves(); }

    uint32_t points() const override { return tree.leaves(); }
    double event_rate() const override {
      return points() < chain.least_moving ? 0 : chain.edge_rate * events();
    }
    void take_event(Fraction<uint64_t> fraction) override {
      const uint32_t event = fraction.take_below(events());
      if (event < edges()) return tree.sprout(event + 1);
      leave((event - edges()) / 2 + 1);
    }
    void leave(uint32_t leaver) override { tree.prune(2 * leaver - 1); }
    void arrive(Fraction<uint64_t> fraction) override {
      tree.sprout(draw_sprouting_edge(points(), fraction));
    }
    uint64_t value(uint32_t measure) const override {
      return PoissonizedTree::values_of(tree.leaves(), tree.shape()).at(measure);
    }
    void write(std::span<uint32_t> words) const override { tree.write(words); }
  };

  // Leaps lose the labels, which matters unless they are uniform.
  std::optional<Census> census_for(const Demand& demand) const {
    const bool needs_labels = watch_for(demand).path || (demand.objects && start_.is_comb);
    if (!allows_leaps(sampler_, needs_labels ? "the labels of a --path or a comb" : "")) return {};
    // A uniform tree is one leaf and then arrivals.
    return Census{.theta = -0.5,
                  .speed = 2 * chain_.edge_rate,
                  .first_size = 1.0 * start_.leaves,
                  .first_kept = start_.is_comb ? start_.leaves : 1.0,
                  .least_moving = 1.0 * chain_.least_moving};
  }

  PoissonizedTree chain_for(const std::optional<Census>& census) const {
    PoissonizedTree chain = chain_;
    if (census) chain.first_leaves = static_cast<uint32_t>(census->first_kept);
    return chain;
  }

  bool is_on_tau() const { return schedule().is_depoissonized; }
  ObjectFormat state_format() const override { return tree_format(chain_.capacity); }

  FirstTree start_;
  SizeOutlook outlook_;
  PoissonizedTree chain_;
  std::string sampler_;
  TabledTheory theory_;
};

}  // namespace

Model aldous_model() {
  return {.name = "aldous",
          .summary = "The Aldous chain: a leaf of a rooted binary tree moves to a uniform edge",
          .example = "--n 20 --steps 100",
          .parameters = down_up_parameters(tree_parameters(2), "How many leaves are moved"),
          .statistics = shape_statistics(true),
          .prepare = prepare<Aldous>};
}

Model poissonized_tree_model() {
  std::vector<StatisticInfo> statistics = shape_statistics(false);
  statistics.insert(statistics.begin(), {"leaves", "The number of leaves", true});
  return {.name = "poissonized-tree",
          .summary = "A binary tree whose leaves die at rate 2 and whose edges sprout at rate 1",
          .example = "--n 10 --time 2",
          .parameters = event_parameters(with_sampler(tree_parameters(1))),
          .statistics = event_statistics(std::move(statistics)),
          .prepare = prepare<PoissonizedAldous>};
}

}  // namespace foata
