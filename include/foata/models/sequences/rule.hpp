// The sequential rules of Jones (2012), which are neither uniform nor flat.
//
// A kind is allowed if copies of it remain and it is not the last one, l. A rule weighs the allowed
// kinds by counts c, the original or the remaining ones, or by row l of French and Perruchet's
// (2009) pair table of those counts. With T = sum c, A_i = c_i (T - c_i), R_i = c_i (c_i - 1) /
// (sum A - 2 A_i) and R = sum R_i, that row is in proportion to
//
//   (1 - R) c_l c_k + A_l R_k + A_k R_l,  or 0 if that is negative.
//
// The counts serve instead for the first item, below three kinds, and where the allowed part of the
// row is 0. An attempt that runs out of allowed kinds starts again. The guard, which takes any kind
// that holds more than half of what remains, prevents that. An attempt costs K N steps.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/core/word_reader.hpp"

namespace foata::sequences {

struct Rule {
  bool uses_remaining = false;
  bool uses_pair_table = false;
  bool is_guarded = false;
  bool has_end_state = false;  // the table has one more kind, of count 1, that is never emitted
  double damping = 1;          // stands for a count of 1 in the table
};

// The weights of the next item. `last` is `kinds` before the first.
template <class Remaining>
class RuleWeights {
 public:
  FOATA_INLINE RuleWeights(const Rule& rule, uint32_t kinds, const uint32_t* counts,
                           Remaining remaining, uint32_t last)
      : rule_(rule), kinds_(kinds), counts_(counts), remaining_(remaining), last_(last) {
    forced_ = rule.is_guarded ? majority() : kinds;
    uses_row_ = forced_ == kinds && rule.uses_pair_table && last < kinds && prepare_row();
    total_ = sum();
    if (uses_row_ && total_ == 0) {
      uses_row_ = false;
      total_ = sum();
    }
  }

  // 0 when the attempt has failed.
  FOATA_INLINE double total() const { return total_; }

  FOATA_INLINE double operator()(uint32_t kind) const {
    const bool is_allowed =
        (kind != last_) & (remaining_[kind] > 0) & ((forced_ == kinds_) | (forced_ == kind));
    return is_allowed * (uses_row_ ? row_entry(damped(kind)) : count(kind));
  }

 private:
  FOATA_INLINE uint32_t count(uint32_t kind) const {
    return rule_.uses_remaining ? remaining_[kind] : counts_[kind];
  }
  FOATA_INLINE double damped(uint32_t kind) const {
    return count(kind) == 1 ? rule_.damping : count(kind);
  }
  FOATA_INLINE double mixed_pairs(double copies) const { return copies * (items_ - copies); }
  FOATA_INLINE double repeats(double copies) const {
    return copies * (copies - 1) / (all_mixed_pairs_ - 2 * mixed_pairs(copies));
  }

  FOATA_INLINE uint32_t majority() const {
    uint32_t items = 0;
    uint32_t kind = kinds_;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds_; ++k) items += remaining_[k];
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds_; ++k) kind = select(2 * remaining_[k] > items, k, kind);
    return kind;
  }

  // Returns whether the table is defined.
  FOATA_INLINE bool prepare_row() {
    uint32_t present = rule_.has_end_state;
    double squares = present;
    items_ = present;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds_; ++k) {
      present += count(k) > 0;
      squares += damped(k) * damped(k);
      items_ += damped(k);
    }
    if (present < 3) return false;
    all_mixed_pairs_ = items_ * items_ - squares;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds_; ++k) all_repeats_ += repeats(damped(k));
    last_copies_ = damped(last_);
    last_repeats_ = repeats(last_copies_);
    return true;
  }

  FOATA_INLINE double row_entry(double copies) const {
    const double shuffled = last_copies_ * copies;
    const double gained = shuffled + mixed_pairs(last_copies_) * repeats(copies) +
                          mixed_pairs(copies) * last_repeats_;
    const double entry = gained - all_repeats_ * shuffled;
    // Many entries are exactly 0, and rounding must not make them possible.
    return entry > 1e-13 * gained ? entry : 0;
  }

  FOATA_INLINE double sum() const {
    double total = 0;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds_; ++k) total += (*this)(k);
    return total;
  }

  Rule rule_;
  uint32_t kinds_;
  const uint32_t* counts_;
  Remaining remaining_;
  uint32_t last_;

  uint32_t forced_ = 0;  // `kinds_` for none
  bool uses_row_ = false;
  double total_ = 0;
  double items_ = 0;
  double all_mixed_pairs_ = 0;
  double all_repeats_ = 0;
  double last_copies_ = 0;
  double last_repeats_ = 0;
};

// The tables hold the counts, and the workspace those that remain. It reports the failed attempts,
// and whether there was one.
struct RuleSampler : ScratchSampler {
  static constexpr uint32_t kValues = 2;

  uint32_t kinds;
  // After this many, one guarded attempt ends the sample whatever the random words are. The host
  // sets it so high that this has no bearing on the law.
  uint32_t most_failures;
  Rule rule;

  template <class L>
  struct State {
    uint64_t draws = 0;
    uint32_t length = 0;
    uint32_t last = 0;
    uint32_t failures = 0;
  };

  // An item weighs every kind, so among many it counts as several steps.
  constexpr uint32_t steps_per_item() const { return divide_up(kinds, 8U); }
  uint64_t steps() const { return uint64_t{n} * (most_failures + 1) * steps_per_item(); }
  uint64_t workspace_words() const { return kinds; }

  template <class S>
  FOATA_INLINE bool is_over(const S& state) const {
    return state.length == n;
  }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    WordReader reader(context.stream, state.draws);
    uint64_t items = end / steps_per_item() - begin / steps_per_item();
    for (; items > 0 && !is_over(state); --items) {
      if (state.length == 0) {
        FOATA_NO_UNROLL
        for (uint32_t k = 0; k < kinds; ++k) context.workspace[k] = context.tables[k];
        state.last = kinds;
      }
      Rule in_force = rule;
      in_force.is_guarded |= state.failures == most_failures;
      RuleWeights weights(in_force, kinds, context.tables, context.workspace, state.last);
      if (weights.total() == 0) {
        ++state.failures;
        state.length = 0;
      } else {
        state.last = reader.weighted(kinds, weights.total(), weights);
        --context.workspace[state.last];
        context.object[state.length++] = state.last + 1;
      }
    }
    state.draws = reader.draws();
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& /*context*/, const S& state) const {
    return {state.failures, state.failures > 0};
  }
};

}  // namespace foata::sequences
