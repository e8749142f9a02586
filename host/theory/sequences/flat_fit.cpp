#include "host/theory/sequences/flat_fit.hpp"

#include <cmath>

#include "host/driver/interruption.hpp"
#include "host/theory/sequences/lattice.hpp"

namespace foata::sequences {
namespace {

constexpr double kTolerance = 1e-12;
constexpr double kMostSweeps = 20'000;
constexpr double kMostNodeVisits = 1e9;

// sums[k] becomes the sum of all terms but k, with no subtraction.
void sum_the_others(const std::vector<double>& terms, double* sums) {
  double before = 0;
  for (std::size_t k = 0; k < terms.size(); ++k) {
    sums[k] = before;
    before += terms[k];
  }
  double after = 0;
  for (std::size_t k = terms.size(); k-- > 0;) {
    sums[k] += after;
    after += terms[k];
  }
}

// Any lattice that fits in memory has fewer than 2^700 paths, and the scaling keeps their total
// weight constant, so doubles need no rescaling.
class Fit {
 public:
  explicit Fit(const Counts& counts)
      : counts_(counts),
        lattice_(counts),
        kinds_(lattice_.kinds()),
        layers_(lattice_.items()),
        weights_(layers_.size() * kinds_, 1),
        forward_(lattice_.start(), 1),
        backward_(lattice_.start(), 1),
        terms_(kinds_) {
    for (uint32_t state = 1; state < lattice_.states(); ++state) {
      layers_[lattice_.position(state)].push_back(state);
    }
  }

  std::vector<double>& weights() { return weights_; }
  uint32_t nodes() const { return lattice_.start(); }

  // Returns whether every marginal was already right. All positions at once would overshoot, so
  // each sees the new weights of those before it.
  bool sweep() {
    sum_backward();
    bool is_flat = true;
    for (uint32_t position = 0; position < layers_.size(); ++position) {
      if (position > 0) sum_forward(position);
      is_flat &= scale(position);
    }
    return is_flat;
  }

 private:
  double onward(uint32_t state, uint32_t kind) const {
    if (!lattice_.has(state, kind)) return 0;
    return weights_[lattice_.position(state) * kinds_ + kind] *
           backward_[lattice_.node_after(state, kind)];
  }

  void sum_backward() {
    for (uint32_t state = 1; state < lattice_.full(); ++state) {
      for (uint32_t k = 0; k < kinds_; ++k) terms_[k] = onward(state, k);
      sum_the_others(terms_, &backward_[lattice_.node(state, 0)]);
    }
  }

  void sum_forward(uint32_t position) {
    for (const uint32_t state : layers_[position]) {
      for (uint32_t k = 0; k < kinds_; ++k) {
        // If no copy of k is used yet, the addition carries, and leaves none of k.
        const uint32_t source = state + lattice_.stride(k);
        const bool exists = source < lattice_.states() && lattice_.has(source, k);
        terms_[k] =
            exists ? forward_[lattice_.node(source, k)] * weights_[(position - 1) * kinds_ + k] : 0;
      }
      sum_the_others(terms_, &forward_[lattice_.node(state, 0)]);
    }
  }

  bool scale(uint32_t position) {
    std::ranges::fill(terms_, 0);
    for (const uint32_t state : layers_[position]) {
      for (uint32_t k = 0; k < kinds_; ++k) {
        terms_[k] += forward_[lattice_.node(state, k)] * onward(state, k);
      }
    }
    const double total = std::accumulate(terms_.begin(), terms_.end(), 0.0);
    bool is_flat = true;
    for (uint32_t k = 0; k < kinds_; ++k) {
      const double marginal = terms_[k] / total;
      const double target = static_cast<double>(counts_[k]) / lattice_.items();
      is_flat &= std::abs(marginal - target) <= kTolerance;
      weights_[position * kinds_ + k] *= target / marginal;
    }
    return is_flat;
  }

  Counts counts_;
  Lattice lattice_;
  uint32_t kinds_;
  std::vector<std::vector<uint32_t>> layers_;  // the states by position
  std::vector<double> weights_;
  // At (r, k): the weight of the beginnings that leave r and do not end in k, and of the endings
  // that use r and do not begin with k.
  std::vector<double> forward_;
  std::vector<double> backward_;
  std::vector<double> terms_;
};

// Anderson's acceleration: it combines the latest sweeps so that their changes nearly cancel. Plain
// sweeps need thousands of rounds when one kind holds almost half of the items.
class Acceleration {
 public:
  void extrapolate(const std::vector<double>& before, std::vector<double>& after) {
    Sweep sweep{after, after};
    for (std::size_t k = 0; k < after.size(); ++k) sweep.change[k] = after[k] / before[k] - 1;
    if (differences_.size() == kMemory) differences_.clear();
    if (previous_) remember(sweep, *previous_);
    previous_ = sweep;

    remove_known_changes(sweep);
    // The combination is linear, so it is trusted only for a short way.
    double reach = kLongestStep;
    for (std::size_t k = 0; k < after.size(); ++k) {
      reach = std::max(reach, std::abs(sweep.weights[k] / after[k] - 1));
    }
    for (std::size_t k = 0; k < after.size(); ++k) {
      after[k] += (sweep.weights[k] - after[k]) * kLongestStep / reach;
    }
  }

 private:
  static constexpr std::size_t kMemory = 150;
  static constexpr double kLongestStep = 0.25;

  struct Sweep {
    std::vector<double> weights;
    std::vector<double> change;

    double overlap(const Sweep& other) const {
      return std::inner_product(change.begin(), change.end(), other.change.begin(), 0.0);
    }
    void subtract(double factor, const Sweep& other) {
      for (std::size_t k = 0; k < weights.size(); ++k) {
        weights[k] -= factor * other.weights[k];
        change[k] -= factor * other.change[k];
      }
    }
  };

  void remove_known_changes(Sweep& sweep) const {
    for (const Sweep& known : differences_) {
      sweep.subtract(sweep.overlap(known) / known.overlap(known), known);
    }
  }

  void remember(Sweep sweep, const Sweep& previous) {
    sweep.subtract(1, previous);
    remove_known_changes(sweep);
    differences_.push_back(std::move(sweep));
  }

  std::optional<Sweep> previous_;
  std::vector<Sweep> differences_;  // between successive sweeps, with orthogonal changes
};

}  // namespace

std::optional<std::vector<double>> fit_flat_weights(const Counts& counts) {
  Fit fit(counts);
  Acceleration acceleration;
  const auto sweeps = static_cast<uint32_t>(std::min(kMostSweeps, kMostNodeVisits / fit.nodes()));
  for (uint32_t sweep = 0; sweep < sweeps; ++sweep) {
    InterruptionScope::check();
    const std::vector<double> before = fit.weights();
    if (fit.sweep()) return fit.weights();
    acceleration.extrapolate(before, fit.weights());
  }
  return std::nullopt;
}

}  // namespace foata::sequences
