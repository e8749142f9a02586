// The labels of a tree's leaves during a leap (leaps.hpp), which are needed only to write the tree.
//
// The first k places hold the labels of the leaves that are kept, and the others those of the
// leaves that will arrive. In a step that leaves k as it is, a uniform label of each kind changes
// places with probability k / (n + k - 3/2). That happens about n log n times in the longest leap.
#pragma once

#include "foata/core/exponential_reader.hpp"
#include "foata/core/word_reader.hpp"
#include "foata/models/partitions/drawn_steps.hpp"

namespace foata {

// How far a sample has read.
struct LabelDraws {
  uint64_t exponentials = 0;
  uint64_t fractions = 2 * kSpareFractions;
};

// An exponential times this, rounded down, is the number of steps before the next exchange.
FOATA_INLINE double exchange_scale(double n, double kept) {
  return -1 / log1p(-kept / (n + kept - 1.5));
}

template <class L>
class LeafLabels {
 public:
  FOATA_INLINE LeafLabels(const Stream<L>& stream, typename L::Array labels, uint32_t n,
                          LabelDraws draws)
      : exponentials_(stream, draws.exponentials),
        words_(stream, draws.fractions),
        labels_(labels),
        n_(n) {}

  FOATA_INLINE LabelDraws draws() const { return {exponentials_.draws(), words_.draws()}; }

  FOATA_INLINE void wait(uint32_t kept, uint64_t steps) {
    if (steps == 0) return;
    const double scale = exchange_scale(n_, kept);
    double left = to_real(steps);
    while ((left -= floor(exponentials_.next() * scale) + 1) >= 0) {
      const uint32_t place = words_.below(kept);
      exchange(place, kept + words_.below(n_ - kept));
    }
  }

  // Places count from 0.
  FOATA_INLINE void exchange(uint32_t place, uint32_t other) const {
    const uint32_t label = labels_[place];
    labels_[place] = labels_[other];
    labels_[other] = label;
  }

 private:
  ExponentialReader<L> exponentials_;
  WordReader<L> words_;
  typename L::Array labels_;
  uint32_t n_;
};

}  // namespace foata
