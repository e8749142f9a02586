// The re-seating chain on ordered restaurants with n >= 2 customers, for theta >= 0.
//
// In a step, which takes O(1), a uniform customer leaves and arrives again. The law that arrivals
// alone build up is stationary.
#pragma once

#include "foata/models/partitions/table_row.hpp"

namespace foata {

struct ReseatingChain {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = TableSummary::kValues;

  RowRule rule;

  template <class L>
  using State = RowState;

  uint64_t workspace_words() const { return rule.workspace_words(); }

  // The customer who leaves, and then their arrival.
  template <class U64>
  FOATA_INLINE auto draw(Fraction<U64> fraction) const {
    auto customer = fraction.take_below(rule.capacity) + 1U;
    auto other = fraction.take_below(rule.capacity - 1) + 1U;
    const double others = rule.capacity - 1;
    auto arrival = rule.arrival(decrement_if(other < customer, other + 1U),
                                fraction.real() * (others + rule.theta), others);
    return std::array{customer, arrival[0], arrival[1]};
  }

  template <class C>
  FOATA_INLINE void start(const C& context, RowState& state) const {
    TableRow(rule, context.workspace).fill(context, rule, state);
  }

  template <class C>
  FOATA_INLINE void walk(const C& context, RowState& state, uint64_t time, uint32_t length) const {
    const TableRow row(rule, context.workspace);
    for_each_drawn_step(
        context.stream, time, length, [&](auto /*step*/, auto fraction) { return draw(fraction); },
        [&](uint32_t /*step*/, auto move) {
          row.leave(move[0], state);
          row.arrive(move[0], move[1], move[2], state);
        });
  }

  template <class C, class Departures>
  FOATA_INLINE void descend(const C& context, RowState& state, Departures departures) const {
    const TableRow row(rule, context.workspace);
    departures([](uint32_t /*seated*/, uint64_t /*steps*/) {},
               [&](uint32_t seated, uint32_t customer) { row.remove(customer, seated, state); });
  }

  template <class U32, class U64>
  FOATA_INLINE auto draw_arrival(U32 seated, Fraction<U64> fraction) const {
    return rule.draw_arrival(seated, fraction);
  }

  template <class C>
  FOATA_INLINE void arrive(const C& context, RowState& state, uint32_t seated,
                           std::array<uint32_t, 2> choices) const {
    TableRow(rule, context.workspace).arrive(seated + 1, choices[0], choices[1], state);
  }

  template <class C>
  FOATA_INLINE auto measure(const C& context, const RowState& /*state*/,
                            uint32_t /*wanted*/) const {
    return TableRow(rule, context.workspace).measure(rule.capacity).values();
  }

  template <class C>
  FOATA_INLINE void write(const C& context, const RowState& /*state*/, uint64_t first) const {
    TableRow(rule, context.workspace).write(rule, context.object + first);
  }
};

}  // namespace foata
