// A restaurant of few customers, with a sample to each lane and the same draws as SeatCustomers.
//
// Those who join a table, and do not found one, are numbered as they come. Bit j of plane b is bit
// b of joiner j's table, so the whole seating takes six integers and no memory.
#pragma once

#include "foata/models/partitions/crp.hpp"

namespace foata {

struct SeatFewCustomers : Crp {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 5;  // the first of TableSummary's, which need no order
  static constexpr uint32_t kPlanes = 6;
  static constexpr uint32_t kMostCustomers = 1U << kPlanes;

  enum class Output { none, padded_sizes, table_of_each_customer } output;

  template <class L>
  struct State {
    typename L::U32 tables = 1U;
    std::array<typename L::U64, kPlanes> planes{};
  };

  uint64_t steps() const { return 1; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t /*begin*/,
                            uint64_t /*end*/) const {
    const bool lists_customers = output == Output::table_of_each_customer;
    if (lists_customers) L::store_in_object(context, 0, 1U);
    for (uint32_t first = 0; first < n; first += 4) {
      auto choices = draw_block(context.stream, first / 4, 0, [&](uint32_t seated, auto fraction) {
        return low(to_integer(draw_seat(max(seated, 1U), fraction, theta)));
      });
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        if (first + k == 0 || first + k >= n) continue;
        auto table = seat(state, first + k, choices[k]);
        if (lists_customers) L::store_in_object(context, first + k, table + 1U);
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, kValues> finish(const C& context,
                                                       const State<L>& state) const {
    using U32 = typename L::U32;
    using U64 = typename L::U64;
    const bool writes_sizes = output == Output::padded_sizes;
    U64 joiners = (U64(1U) << widen(n - state.tables)) - 1U;
    U32 largest = 0U;
    U32 singletons = 0U;
    U32 ordered_pairs = 0U;
    for (uint32_t table = 0; writes_sizes ? table < room : L::count(table < state.tables) > 0;
         ++table) {
      U64 members = joiners;
      FOATA_UNROLL
      for (uint32_t b = 0; b < kPlanes; ++b)
        members = members & (state.planes[b] ^ (widen(table >> b) % 2 - 1));
      U32 joined = bits_in(low(members)) + bits_in(high(members));
      U32 size = increment_if(table < state.tables, joined);
      largest = max(largest, size);
      singletons = increment_if(size == 1U, singletons);
      ordered_pairs = ordered_pairs + size * joined;
      if (writes_sizes) L::store_in_object(context, table, size);
    }
    return {widen(state.tables), widen(largest), widen(largest), widen(singletons),
            widen(ordered_pairs >> 1)};
  }

 private:
  // Returns the table, from 0. The picks run through the founders from the latest, then the
  // joiners.
  template <class L, class U32>
  static FOATA_INLINE U32 seat(State<L>& state, uint32_t customer, U32 choice) {
    auto opens = choice < state.tables + 1U;
    U32 pick = choice & (kNeverOpens - 1);
    auto joiner = widen((pick - state.tables - 1U) & (kMostCustomers - 1));
    typename L::U64 bits = uint64_t{0};
    FOATA_UNROLL
    for (uint32_t b = 1; b <= kPlanes; ++b) {
      bits = bits << 1 | (state.planes[kPlanes - b] >> joiner & 1U);
    }
    U32 table = select(state.tables < pick, low(bits), state.tables - pick);
    bits = widen(select(opens, U32(0U), table));
    auto own_number = widen(customer - state.tables);
    FOATA_UNROLL
    for (auto& plane : state.planes) {
      plane = plane | (bits & 1U) << own_number;
      bits = bits >> 1;
    }
    table = select(opens, state.tables, table);
    state.tables = increment_if(opens, state.tables);
    return table;
  }

  template <class U32>
  static FOATA_INLINE U32 bits_in(U32 word) {
    if constexpr (std::is_integral_v<U32>) {
      return count_bits(word);
    } else {
      word = word - (word >> 1 & 0x55555555U);
      word = (word & 0x33333333U) + (word >> 2 & 0x33333333U);
      return ((word + (word >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
    }
  }
};

}  // namespace foata
