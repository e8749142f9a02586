// The Poissonized ordered restaurant: the weights of an arrival are rates, and each customer leaves
// at rate 1.
//
// The number of customers tends to BESQ(2 theta), and the size of a table to BESQ(-2 alpha). On the
// de-Poissonized clock the shares of the tables have the same limit as in the re-seating chain.
#pragma once

#include "foata/models/partitions/table_row.hpp"
#include "foata/models/processes/events.hpp"

namespace foata {

struct PoissonizedCrp {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 6;

  RowRule rule;
  uint32_t least_moving;  // with fewer customers the process stops

  template <class L>
  struct State {
    RowState row;
    uint32_t customers;
  };

  uint64_t workspace_words() const { return rule.workspace_words(); }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    TableRow(rule, context.workspace).fill(context, rule, state.row);
    state.customers = rule.first_size;
  }

  template <class L>
  FOATA_INLINE double size(const State<L>& state) const {
    return state.customers;
  }
  template <class L>
  FOATA_INLINE double rate(const State<L>& state) const {
    return state.customers < least_moving ? 0 : 2.0 * state.customers + rule.theta;
  }

  template <class C, class L>
  FOATA_INLINE void jump(const C& context, State<L>& state, const Event<L>& event) const {
    auto fraction = fraction_of(event.fraction);
    const uint32_t customer = fraction.take_below(state.customers) + 1;
    const double seated = state.customers;
    const double weight = fraction.real() * (2 * seated + rule.theta);
    if (weight < seated + rule.theta) {
      arrive(context, state, rule.arrival(customer, weight, seated));
    } else {
      leave(context, state, customer);
    }
  }

  template <class C, class L>
  FOATA_INLINE void leave(const C& context, State<L>& state, uint32_t customer) const {
    TableRow(rule, context.workspace).remove(customer, state.customers--, state.row);
  }
  template <class U32, class U64>
  FOATA_INLINE auto draw_arrival(U32 seated, Fraction<U64> fraction) const {
    return rule.draw_arrival(seated, fraction);
  }
  template <class C, class L>
  FOATA_INLINE void arrive(const C& context, State<L>& state,
                           std::array<uint32_t, 2> choices) const {
    TableRow(rule, context.workspace).arrive(++state.customers, choices[0], choices[1], state.row);
  }

  // A share of nothing is 0.
  static FOATA_INLINE Values<uint64_t, kValues> values_of(const TableSummary& row) {
    const double n = row.customers;
    return {row.customers,
            row.tables,
            row.pairs,
            bits_of(static_cast<double>(row.pairs) / max(pairs_among(n), 1.0)),
            bits_of(row.largest / max(n, 1.0)),
            bits_of(row.leftmost / max(n, 1.0))};
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    return values_of(TableRow(rule, context.workspace).measure(state.customers));
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& /*state*/, uint64_t first) const {
    TableRow(rule, context.workspace).write(rule, context.object + first);
  }
};

}  // namespace foata
