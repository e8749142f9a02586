#include "host/models/packing/models.hpp"

#include <fmt/format.h>

#include <cstring>

#include "foata/core/error.hpp"
#include "host/models/packing/planner.hpp"
#include "host/models/packing/report.hpp"
#include "host/models/packing/statistics.hpp"
#include "host/plot/packing_stages.hpp"
#include "host/reference/packing/packing.hpp"
#include "host/theory/packing/uniform_weights.hpp"

namespace foata::packing {
namespace {

class Packing : public Experiment {
 public:
  explicit Packing(Setup setup) : setup_(std::move(setup)) {}

  ValueRange range_of(std::string_view name) const override {
    const Statistic& statistic = find_statistic(name);
    if (statistic.basis == Basis::last_draw && !draws_last_item()) {
      throw BadInput(fmt::format("{} is for first-fit on uniform weights only", name));
    }
    return statistic.range(setup_.items.n);
  }

  std::optional<Conditional> conditional(std::string_view statistic) const override {
    if (draws_last_item() && statistic == "bins") return Conditional{"conditional_bins"};
    if (draws_last_item() && statistic == "last_opens") return Conditional{"opening_chance"};
    return {};
  }

  ObjectFormat object_format() const override {
    const double capacity = static_cast<double>(setup_.items.capacity) / setup_.units;
    return {.words = 4 * widen(setup_.items.n),
            .column_prefix = "weight,bin",
            .reals = true,
            .to_stages = [capacity](std::span<const uint32_t> words) {
              std::vector<double> entries(words.size() / 2);
              std::memcpy(entries.data(), words.data(), words.size_bytes());
              const std::size_t n = entries.size() / 2;
              return plot::packing_stages(std::span(entries).first(n), std::span(entries).last(n),
                                          capacity);
            }};
  }

  CountCells count_cells() const override {
    return {4 * setup_.cells, setup_.cells > 0 ? widen(setup_.items.n) * setup_.items.n : 1};
  }

  Plan plan(const Demand& demand) const override {
    return plan_packing(setup_, demand, setup_.shuffles);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    const std::vector<uint64_t> weights = reference_weights(stream);
    const reference::Packing packing = reference::first_fit(
        setup_.is_decreasing ? reference::decreasing(weights) : weights, setup_.items.capacity);
    for (std::size_t k = 0; k < demand.statistics.size(); ++k) {
      output.values[k] =
          reference::measure(demand.statistics[k], packing, weights, setup_.heaviest);
    }
    if (setup_.cells > 0) reference::add_histograms(packing, setup_.cells, output.counts);
    if (!demand.objects) return;
    std::vector<double> entries(packing.weights.begin(), packing.weights.end());
    for (double& weight : entries) weight /= setup_.units;
    entries.insert(entries.end(), packing.bin_of.begin(), packing.bin_of.end());
    std::memcpy(output.object.data(), entries.data(), output.object.size_bytes());
  }

  uint64_t reference_bytes() const override { return 12 * sizeof(uint64_t) * setup_.items.n; }

 protected:
  const Setup& setup() const { return setup_; }

 private:
  virtual std::vector<uint64_t> reference_weights(const Stream<Solo>& stream) const = 0;

  bool draws_last_item() const { return !setup_.list && !setup_.is_decreasing; }

  Setup setup_;
};

class UniformPacking final : public Packing {
 public:
  using Packing::Packing;

  const Theory& theory() const override { return theory_; }

  void complete(Result& result) const override {
    if (const uint32_t cells = setup().cells; cells > 0) {
      add_histograms(cells, {}, theory_.weight_histogram(cells), result);
    }
    describe_mean_bracket(result);
  }

 private:
  std::vector<uint64_t> reference_weights(const Stream<Solo>& stream) const override {
    return reference::uniform_weights(stream, setup().items.n, setup().heaviest);
  }

  UniformTheory theory_{setup().items.n, setup().heaviest, setup().items.capacity};
};

class ListPacking final : public Packing {
 public:
  using Packing::Packing;

  const Theory& theory() const override { return theory_; }
  bool is_random() const override { return setup().shuffles; }
  std::string caveat() const override { return describe_items(list()); }

  void complete(Result& result) const override {
    if (const uint32_t cells = setup().cells; cells > 0) {
      add_histograms(cells, theory_.gap_histogram(), theory_.weight_histogram(), result);
    }
    describe_list(list(), theory_, result);
  }

 private:
  const ItemList& list() const { return setup().list.value(); }

  std::vector<uint64_t> reference_weights(const Stream<Solo>& stream) const override {
    return setup().shuffles ? reference::shuffled(stream, list().weights) : list().weights;
  }

  ListTheory theory_{setup()};
};

std::unique_ptr<Experiment> prepare_packing(const Parameters& parameters) {
  Setup setup(parameters);
  if (setup.list) return std::make_unique<ListPacking>(std::move(setup));
  return std::make_unique<UniformPacking>(std::move(setup));
}

}  // namespace
}  // namespace foata::packing

namespace foata {

std::vector<Model> packing_models() {
  Model model{.name = "bin-packing",
              .summary = "First Fit and First Fit Decreasing, on random weights or your own",
              .example = "--n 1000 --max-weight 0.8",
              .parameters = packing::packing_parameters(),
              .prepare = packing::prepare_packing};
  for (const packing::Statistic& statistic : packing::all_statistics()) {
    model.statistics.push_back({std::string(statistic.name), std::string(statistic.help),
                                model.statistics.size() < packing::kDefaultStatistics});
  }
  return {model};
}

}  // namespace foata
