// The Chinese restaurant process with n customers, for 0 <= alpha < 1 and theta > -alpha.
//
// The samplers hand on the sizes of the tables in their order of appearance, ended by a zero.
// Table j takes its founder and a Beta(1 - alpha, theta + j alpha) share of the customers left, and
// those who remain form a restaurant with theta + j alpha. So the first tables, which are large,
// cost two draws each, and the customers of the many small ones are seated one by one in O(1).
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/counting_draws.hpp"
#include "foata/core/tally.hpp"
#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/partitions/table_summary.hpp"

namespace foata {

struct Crp {
  double alpha;
  double theta;
  uint32_t n;
  uint32_t room;          // for tables; a sample that needs more is unfinished
  uint32_t least_sticks;  // so many tables are drawn whole, and more until at most ...
  uint32_t most_seated;   // ... so many customers are left

  constexpr bool has_sticks() const { return least_sticks > 0; }

  // The size of table number `table`, from 0, for `left` >= 1 customers.
  template <class S, class Real>
  FOATA_INLINE Real draw_stick(const S& stream, uint32_t table, Real left) const {
    Real share =
        draw_beta(draw_at(stream, 2 * widen(table)), 1 - alpha, theta + (table + 1.0) * alpha)
            .share;
    return draw_binomial(draw_at(stream, 2 * widen(table) + 1), left - 1.0, share) + 1.0;
  }

  // The same, or 0 in the lanes that draw no more tables whole.
  template <class S, class Real>
  FOATA_INLINE Real next_stick(const S& stream, uint32_t table, Real left) const {
    auto goes_on = left > (table < least_sticks ? 0.0 : most_seated);
    if (!any_lane(goes_on)) return 0.0;
    return select(goes_on, draw_stick(stream, table, max(left, 1.0)), 0.0);
  }

  // A customer picks one of the `seated` >= 1 others, whose founders come first, and goes to their
  // table. At a founder's, they open a new one with probability alpha; a negative theta comes off
  // the first founder's share of that. Gives the pick from 1, or 0 for the weight theta, plus
  // kNeverOpens with probability 1 - alpha. So a table opens if that is at most the number of
  // tables.
  static constexpr uint32_t kNeverOpens = 1U << 31;
  template <class U32, class U64, class Theta>
  FOATA_INLINE auto draw_seat(U32 seated, Fraction<U64> fraction, Theta own_theta) const {
    auto others = to_real(widen(seated));
    auto weight = min(fraction.real() * (others + own_theta) - own_theta, others * (1 - 0x1p-53));
    auto pick = floor(weight);
    return select(weight < 0.0, 0.0, pick + select(weight - pick < alpha, 1.0, kNeverOpens + 1.0));
  }

  struct Extent {
    uint32_t tables = 0;
    uint32_t customers = 0;
  };

  template <class Array>
  FOATA_INLINE Extent extent_of(Array sizes) const {
    Extent extent;
    while (extent.tables < room && sizes[extent.tables] != 0) {
      extent.customers += sizes[extent.tables++];
    }
    return extent;
  }
};

// The number of tables alone, from the same draws and with no memory. A step is a table that is
// drawn whole, or else four customers.
struct CountTables : Crp {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 1;

  template <class L>
  struct State {
    RealOf<L> at_sticks = 0.0;  // customers
    RealOf<L> sticks = 0.0;
    RealOf<L> opened = 0.0;  // the other tables
    uint32_t seated = 0;
    bool is_seating = false;
    bool is_over = false;
  };

  uint64_t steps() const { return (has_sticks() ? room : 0) + most_seated / 4 + 2; }
  uint64_t workspace_words() const { return 0; }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_over;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t step, uint64_t end) const {
    using Real = RealOf<L>;
    Real left = static_cast<double>(n) - state.at_sticks;
    for (; step < end && !state.is_seating; ++step) {
      Real size = next_stick(context.stream, low(step), left);
      left = left - size;
      state.sticks = state.sticks + min(size, 1.0);
      state.is_seating = !any_lane(size > 0.0);
    }
    state.at_sticks = static_cast<double>(n) - left;
    Real own_theta = theta + state.sticks * alpha;
    for (; step < end && !state.is_over; ++step, state.seated += 4) {
      auto openings = draw_block(context.stream, state.seated / 4, 0, [&](uint32_t seated, auto u) {
        return seated == 0 ? Real(0.0) : draw_seat(seated, u, own_theta);
      });
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        auto opens = both(openings[k] <= state.opened, left > state.seated + k + 0.0);
        state.opened = select(opens, state.opened + 1.0, state.opened);
      }
      state.is_over = !any_lane(left > state.seated + 4.0);
    }
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, 1> finish(const C& /*context*/,
                                                 const State<L>& state) const {
    return {to_integer(state.sticks + state.opened)};
  }
};

template <Shape shape>
struct BreakSticks : Crp {
  static constexpr Shape kShape = shape;
  static constexpr uint32_t kValues = 0;

  template <class L>
  using Breakers = std::conditional_t<shape == Shape::lanes, L, typename L::Single>;

  template <class L>
  struct State {
    RealOf<Breakers<L>> seated = 0.0;
    bool is_over = false;
  };

  uint64_t steps() const { return room; }
  uint64_t workspace_words() const { return 0; }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_over;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    for (uint32_t table = low(begin); table < end && !state.is_over; ++table) {
      auto size = next_stick(own_stream(context), table, static_cast<double>(n) - state.seated);
      Breakers<L>::store_in_object(context, table, low(to_integer(size)));
      state.seated = state.seated + size;
      state.is_over = !any_lane(size > 0.0);
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& /*context*/, const S& /*state*/) const {
    return {};
  }

 private:
  template <class C>
  static FOATA_INLINE auto own_stream(const C& context) {
    if constexpr (shape == Shape::lanes) {
      return context.stream;
    } else {
      return context.stream.of_lane(0);
    }
  }
};

// The workspace lists each customer's table: the founders downward from word `room`, and the others
// upward.
struct SeatCustomers : Crp {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 0;
  static constexpr bool kNeedsZeros = false;

  enum class Output { sizes, padded_sizes, table_of_each_customer } output;

  template <class L>
  struct State {
    Extent sticks;
    uint32_t tables = 0;
    bool is_over = false;
  };

  uint64_t steps() const { return most_seated; }
  uint64_t workspace_words() const { return uint64_t{room} + most_seated; }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_over;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0 && has_sticks()) state.sticks = extent_of(context.object);
    const uint32_t most_tables = room - state.sticks.tables;
    const uint32_t customers = most_tables == 0 ? 0 : n - state.sticks.customers;
    const double own_theta = theta + state.sticks.tables * alpha;
    const auto object = context.object + state.sticks.tables;
    const bool lists_customers = output == Output::table_of_each_customer;
    uint32_t tables = state.tables;
    const auto seat = [&](uint32_t customer, std::array<uint32_t, 1> choice) {
      const auto seats = context.workspace + (room - tables);
      if (choice[0] <= tables) [[unlikely]] {
        if (tables == most_tables) return;
        context.workspace[room - tables - 1] = tables;
        object[lists_customers ? customer : tables] = lists_customers ? tables + 1 : 1;
        ++tables;
        return;
      }
      const uint32_t table = seats[customer] = seats[widen(choice[0] % kNeverOpens) - 1];
      if (lists_customers) {
        object[customer] = table + 1;
      } else {
        ++object[table];
      }
    };
    if (begin == 0 && customers > 0) seat(low(begin++), {0});
    state.is_over = end >= customers;
    for_each_drawn_step(
        context.stream, begin, low(max(min(end, widen(customers)), begin) - begin),
        [&](auto seated, auto fraction) {
          return std::array{low(to_integer(draw_seat(seated, fraction, own_theta)))};
        },
        seat);
    state.tables = tables;
  }

  template <class C, class L>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& context, const State<L>& state) const {
    if (output == Output::table_of_each_customer) return {};
    const uint64_t tables = state.sticks.tables + state.tables;
    const uint64_t end = output == Output::padded_sizes ? room : min(tables + 1, widen(room));
    for (uint64_t word = tables; word < end; ++word) context.object[word] = 0;
    return {};
  }
};

// Puts the tables in a row, for theta >= 0. Where one opens does not depend on the sizes. The
// workspace has each table's right neighbour and its size, after a table 0 for the far left.
struct OrderTables : Crp {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 0;
  static constexpr bool kNeedsZeros = false;

  template <class L>
  struct State {
    uint32_t tables = 0;
  };

  uint64_t steps() const { return room; }
  uint64_t workspace_words() const { return 2 * (uint64_t{room} + 1); }

  // The table, from 1, just left of the one that opens after `earlier` others.
  template <class U32, class U64>
  FOATA_INLINE auto draw_left_table(U32 earlier, Fraction<U64> fraction) const {
    U32 table = fraction.take_below(earlier) + 1U;
    auto weight = to_real(widen(earlier)) * alpha;
    return select(word_mask(fraction.real() * (weight + theta) < weight), table, U32(0U));
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) {
      state.tables = extent_of(context.object).tables;
      context.workspace[0] = 0;
    }
    for_each_drawn_step(
        context.stream, kSpareFractions + begin,
        low(max(min(end, widen(state.tables)), begin) - begin),
        [&](auto earlier, auto fraction) { return std::array{draw_left_table(earlier, fraction)}; },
        [&](uint32_t earlier, auto left) {
          const auto table = context.workspace + 2 * widen(earlier + 1);
          table[0] = context.workspace[2 * widen(left[0])];
          table[1] = context.object[earlier];
          context.workspace[2 * widen(left[0])] = earlier + 1;
        });
  }

  template <class C, class L>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& context, const State<L>& state) const {
    for (uint32_t place = 0, table = 0; place < state.tables; ++place) {
      table = context.workspace[2 * widen(table)];
      context.object[place] = context.workspace[2 * widen(table) + 1];
    }
    return {};
  }
};

struct MeasureTables : Crp {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = TableSummary::kValues;

  template <class L>
  using State = TableSummary;

  uint64_t steps() const { return room; }
  uint64_t workspace_words() const { return 0; }

  FOATA_INLINE bool is_over(const TableSummary& summary) const { return summary.customers == n; }

  template <class C>
  FOATA_INLINE void advance(const C& context, TableSummary& summary, uint64_t begin,
                            uint64_t end) const {
    for (uint64_t table = begin; table < end && !is_over(summary); ++table) {
      summary.add(context.object[table], n);
    }
  }

  template <class C>
  FOATA_INLINE auto finish(const C& /*context*/, const TableSummary& summary) const {
    auto values = summary.values();
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k) values[k] = is_over(summary) ? values[k] : kUnfinished;
    return values;
  }
};

}  // namespace foata
