// An ordered restaurant in a workspace, with O(1) arrivals and departures.
//
// An arriving customer opens a table at the far left with weight theta. Otherwise they go to the
// table of a uniform neighbour, and with probability alpha / size open a table just right of it.
// Customers count from 1. Customer 0 sits at table 0, which has size 0 and closes the row to a
// ring.
#pragma once

#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/partitions/table_summary.hpp"

namespace foata {

struct RowRule {
  double alpha;
  double theta;
  uint32_t capacity;      // of customers
  uint32_t first_size;    // the number of customers at the start
  uint32_t first_tables;  // their sizes are the plan's tables; 0 draws the stationary law
  bool writes_numbers;    // each table's number before its size

  uint64_t workspace_words() const { return 5 * (uint64_t{capacity} + 1); }
  constexpr uint32_t object_words() const { return writes_numbers ? 2 * capacity : capacity; }

  // The neighbour, and the largest size of their table at which a new one is opened. `weight` is
  // uniform between 0 and seated + theta.
  template <class U32, class Real, class Seated>
  FOATA_INLINE std::array<U32, 2> arrival(U32 neighbour, Real weight, Seated seated) const {
    return {select(word_mask(weight < seated), neighbour, U32(0U)),
            low(to_integer(floor(min(alpha * seated / max(weight, 0x1p-60), 0x1p31))))};
  }

  template <class U32, class U64>
  FOATA_INLINE std::array<U32, 2> draw_arrival(U32 seated, Fraction<U64> fraction) const {
    U32 neighbour = fraction.take_below(seated) + 1U;
    auto others = to_real(widen(seated));
    return arrival(neighbour, fraction.real() * (others + theta), others);
  }
};

struct RowState {
  uint32_t spare = 0;   // the first of a list of closed tables
  uint32_t newest = 0;  // the last table in the workspace
  uint32_t opened = 0;  // tables are numbered as they open, modulo 2^32 - 1
};

template <class Array>
class TableRow {
 public:
  FOATA_INLINE TableRow(const RowRule& rule, Array workspace)
      : tables_(workspace), seats_(workspace + kFields * (widen(rule.capacity) + 1)) {}

  template <class C>
  FOATA_INLINE void fill(const C& context, const RowRule& rule, RowState& state) const {
    seats_[0] = tables_[kSize] = 0;
    link(0, 0);
    for (uint32_t k = 0, customer = 0, table = 0; k < rule.first_tables; ++k) {
      table = open_beside(table, state);
      tables_[table + kSize] = context.tables[k];
      for (uint32_t seat = 0; seat < context.tables[k]; ++seat) seats_[++customer] = table;
    }
    for_each_drawn_step(
        context.stream, kSpareFractions, rule.first_tables == 0 ? rule.first_size : 0,
        [&](auto seated, auto fraction) { return rule.draw_arrival(seated, fraction); },
        [&](uint32_t seated, auto choice) { arrive(seated + 1, choice[0], choice[1], state); });
  }

  FOATA_INLINE void arrive(uint32_t customer, uint32_t neighbour, uint32_t opening_size,
                           RowState& state) const {
    uint32_t table = seats_[neighbour];
    if (tables_[table + kSize] <= opening_size) [[unlikely]] {
      table = open_beside(table, state);
    } else {
      ++tables_[table + kSize];
    }
    seats_[customer] = table;
  }

  FOATA_INLINE void leave(uint32_t customer, RowState& state) const {
    const uint32_t table = seats_[customer];
    if (--tables_[table + kSize] == 0) [[unlikely]] {
      link(tables_[table + kLeft], tables_[table + kRight]);
      tables_[table + kRight] = state.spare;
      state.spare = table;
    }
  }

  // For good: the last of those seated takes the customer's number.
  FOATA_INLINE void remove(uint32_t customer, uint32_t seated, RowState& state) const {
    leave(customer, state);
    seats_[customer] = seats_[seated];
  }

  FOATA_INLINE TableSummary measure(uint32_t customers) const {
    TableSummary summary;
    for (uint32_t table = tables_[kRight]; table != 0; table = tables_[table + kRight]) {
      summary.add(tables_[table + kSize], customers);
    }
    return summary;
  }

  // From left to right, and then zeros.
  FOATA_INLINE void write(const RowRule& rule, Array words) const {
    uint32_t word = 0;
    for (uint32_t table = tables_[kRight]; table != 0; table = tables_[table + kRight]) {
      if (rule.writes_numbers) words[word++] = tables_[table + kNumber];
      words[word++] = tables_[table + kSize];
    }
    for (const uint32_t end = rule.object_words(); word < end; ++word) words[word] = 0;
  }

 private:
  // A table is known by where its fields start.
  static constexpr uint64_t kSize = 0;
  static constexpr uint64_t kLeft = 1;
  static constexpr uint64_t kRight = 2;
  static constexpr uint64_t kNumber = 3;
  static constexpr uint32_t kFields = 4;

  FOATA_INLINE void link(uint32_t left, uint32_t right) const {
    tables_[left + kRight] = right;
    tables_[right + kLeft] = left;
  }

  FOATA_INLINE uint32_t open_beside(uint32_t left, RowState& state) const {
    if (state.spare == 0) {
      state.spare = state.newest += kFields;
      tables_[state.spare + kRight] = 0;
    }
    const uint32_t table = state.spare;
    state.spare = tables_[table + kRight];
    state.opened = max(state.opened + 1, 1U);
    tables_[table + kSize] = 1;
    tables_[table + kNumber] = state.opened;
    link(table, tables_[left + kRight]);
    link(left, table);
    return table;
  }

  Array tables_;
  Array seats_;  // each customer's table
};

}  // namespace foata
