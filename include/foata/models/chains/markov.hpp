// A finite Markov chain: from state s, the next is t with probability P(s, t).
//
// A step is one alias draw from row s, so its cost does not depend on the number of states.
#pragma once

#include <array>
#include <tuple>
#include <type_traits>

#include "foata/models/chains/alias.hpp"
#include "foata/models/chains/schedule.hpp"

namespace foata {

struct MarkovWalk {
  enum Mark : uint32_t { kState, kOccupancy, kHitting, kReturn, kMarks };
  static constexpr bool kMarksTimeZero = true;
  static constexpr bool kCountsVisits = true;
  static constexpr bool kHasHalfSteps = true;

  static constexpr Reduction reduction(uint32_t mark) {
    if (mark == kState) return Reduction::last;
    return mark == kOccupancy ? Reduction::average : Reduction::passage;
  }

  DenseAlias dense;  // with no bits if the chain is sparse
  SparseAlias sparse;
  uint32_t first_state = 0;
  uint32_t likely_period = 1;  // it only steers guesses

  // Where the tables have a word for each state. Bit 0 says that it is a target, and the bit of a
  // passage says that it lies in a closed class where that passage cannot come.
  uint32_t flags = 0;
  bool has_traps = false;  // whether any has the bit of a passage
  // Targets with consecutive numbers need no look-up. The count is 0 if they are scattered.
  uint32_t first_target = 0;
  uint32_t consecutive_targets = 0;

  template <class L>
  struct State {
    typename L::U32 state;

    auto members() { return std::tie(state); }
  };

  uint64_t workspace_words() const { return 0; }
  FOATA_INLINE uint32_t period() const { return likely_period; }

  template <class C, class L>
  FOATA_INLINE auto start(const C& context, State<L>& walker) const {
    walker.state = first_state;
    auto marks = marks_of<false>(context, walker);
    marks[kReturn] = 0U;
    return marks;
  }

  // The usual case, a dense chain with consecutive targets, has a loop of its own.
  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    if (dense.bits > 0 && consecutive_targets > 0) return use(std::true_type{});
    use(std::false_type{});
  }

  template <class Method, class C, class L, class Fraction>
  FOATA_INLINE auto step(Method method, const C& context, State<L>& walker,
                         const Fraction& fraction) const {
    return move_to(method, context, walker, next(method, context, walker.state, fraction));
  }

  template <bool kIsUsual, class C, class U32, class Fraction>
  FOATA_INLINE U32 next(std::bool_constant<kIsUsual> /*method*/, const C& context, U32 state,
                        const Fraction& fraction) const {
    if (kIsUsual || dense.bits > 0) return dense.draw(context.tables, state, fraction);
    return sparse.draw(context.tables, state, fraction);
  }

  template <bool kIsUsual, class C, class L>
  FOATA_INLINE auto move_to(std::bool_constant<kIsUsual> /*method*/, const C& context,
                            State<L>& walker, typename L::U32 state) const {
    walker.state = state;
    return marks_of<kIsUsual>(context, walker);
  }

  template <class C, class L>
  FOATA_INLINE typename L::U32 place(const C& /*context*/, const State<L>& walker) const {
    return walker.state;
  }

  template <class C, class L>
  FOATA_INLINE typename L::U32 hopeless(const C& context, const State<L>& walker) const {
    if (!has_traps) return 0U;
    return gather(context.tables + flags, walker.state) & ~1U;
  }

 private:
  template <bool kIsUsual, class C, class L>
  FOATA_INLINE auto marks_of(const C& context, const State<L>& walker) const {
    using U32 = typename L::U32;
    U32 is_target = increment_if(walker.state - first_target < consecutive_targets, U32(0U));
    if (!kIsUsual && consecutive_targets == 0) {
      is_target = gather(context.tables + flags, walker.state) & 1U;
    }
    return std::array<U32, kMarks>{walker.state + 1U, is_target, is_target,
                                   increment_if(walker.state == first_state, U32(0U))};
  }
};

}  // namespace foata
