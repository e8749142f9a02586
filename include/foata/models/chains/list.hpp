// Self-organizing lists (Rivest, 1976).
//
// Requests are independent, for item i with probability p(i). One costs the item's position, from
// 1. Then the item moves to the front, or under transposition one place forward, and those that it
// passes move back by one. Items and positions count from 0 here.
//
// The walks keep positions by item, so a request needs no search. A step of ShortList takes
// O(n / 4) operations; otherwise it takes O(log n) for move-to-front and O(1) for transposition.
#pragma once

#include <array>
#include <type_traits>

#include "foata/models/chains/alias.hpp"
#include "foata/models/chains/schedule.hpp"

namespace foata {

inline constexpr uint32_t kMaxListSize = 65'536;

struct ListRule {
  static constexpr uint32_t kMarks = 1;  // the cost
  static constexpr bool kMarksTimeZero = false;
  static constexpr bool kCountsVisits = false;
  static constexpr Reduction reduction(uint32_t /*mark*/) { return Reduction::average; }

  uint32_t n = 0;
  bool transposes = false;
  DenseAlias requests;
  // Where the tables have each item's first position, and (n - 1 - k)! for each position k.
  uint32_t first_positions = 0;
  uint32_t place_values = 0;

  // The order's number in lexicographic order.
  template <class U32, class PositionOf>
  FOATA_INLINE U32 rank_of_order(const uint32_t* tables, PositionOf position_of) const {
    U32 rank = 0U;
    FOATA_NO_UNROLL
    for (uint32_t item = 1; item < n; ++item) {
      U32 position = position_of(item);
      U32 smaller_behind = 0U;
      FOATA_NO_UNROLL
      for (uint32_t smaller = 0; smaller < item; ++smaller) {
        smaller_behind = increment_if(position < position_of(smaller), smaller_behind);
      }
      rank = rank + smaller_behind * gather(tables + place_values, position);
    }
    return rank;
  }

  // Returns the cost. The array has each item's position, and then the items by position.
  template <class Array>
  FOATA_INLINE uint32_t transpose(Array positions, uint32_t item) const {
    const Array items = positions + n;
    const uint32_t position = positions[item];
    const uint32_t ahead = decrement_if(position > 0, position);  // with no branch
    const uint32_t passed = items[ahead];
    items[position] = passed;
    positions[passed] = position;
    items[ahead] = item;
    positions[item] = ahead;
    return position + 1;
  }
};

// For the lanes shape: the positions are bytes, in a few registers.
struct ShortList : ListRule {
  static constexpr uint32_t kMaxSize = 32;
  static constexpr uint32_t kWords = kMaxSize / 4;

  template <class L>
  struct State {
    std::array<typename L::U32, kWords> positions;
  };

  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE std::array<typename L::U32, 1> start(const C& context, State<L>& list) const {
    FOATA_UNROLL
    for (uint32_t word = 0; word < kWords; ++word) {
      uint32_t bytes = 0;
      const uint32_t end = min(n, 4 * word + 4);
      FOATA_NO_UNROLL
      for (uint32_t item = 4 * word; item < end; ++item) {
        bytes |= context.tables[first_positions + item] << (item % 4 * 8);
      }
      list.positions[word] = bytes;
    }
    return {0U};
  }

  // The method is the number of words in use.
  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    if (n <= 12) return use(std::integral_constant<uint32_t, 3>{});
    use(std::integral_constant<uint32_t, kWords>{});
  }

  template <uint32_t kUsed, class C, class L, class Fraction>
  FOATA_INLINE std::array<typename L::U32, 1> step(
      std::integral_constant<uint32_t, kUsed> /*method*/, const C& context, State<L>& list,
      const Fraction& fraction) const {
    using U32 = typename L::U32;
    constexpr uint32_t kOnes = 0x01010101;
    U32 item = requests.draw(context.tables, U32(0U), fraction);
    U32 position = position_of<kUsed>(list, item);
    U32 passed = min(position, transposes ? 1U : kMaxSize);
    // Adding 128 - b to a byte sets its top bit if the byte is at least b.
    U32 from_old = (128U - position) * kOnes;
    U32 from_new = from_old + passed * kOnes;
    U32 own_change = passed << ((item & 3U) << 3);
    FOATA_UNROLL
    for (uint32_t word = 0; word < kUsed; ++word) {
      U32 bytes = list.positions[word];
      bytes = bytes + ((((bytes + from_new) ^ (bytes + from_old)) & (kOnes << 7)) >> 7);
      list.positions[word] = select(item >> 2 == word, bytes - own_change, bytes);
    }
    return {position + 1U};
  }

  template <class C, class L>
  FOATA_INLINE typename L::U32 place(const C& context, const State<L>& list) const {
    return rank_of_order<typename L::U32>(
        context.tables, [&](uint32_t item) { return position_of<kWords>(list, item); });
  }

 private:
  template <uint32_t kUsed, class L>
  static FOATA_INLINE typename L::U32 position_of(const State<L>& list, typename L::U32 item) {
    typename L::U32 bytes = list.positions[0];
    FOATA_UNROLL
    for (uint32_t word = 1; word < kUsed; ++word) {
      bytes = select(item >> 2 == word, list.positions[word], bytes);
    }
    return (bytes >> ((item & 3U) << 3)) & 0xFFU;
  }
};

// Transposition for the lanes shape, with each list's array in its object. The moves of one list
// wait for each other's stores, and those of different lists overlap.
struct TransposedLists : ListRule {
  template <class L>
  struct State {};

  uint64_t workspace_words() const { return 0; }
  // An odd number of cache lines, which spreads the lists' busy fronts over the cache.
  uint64_t object_words() const { return round_up(2 * n, 16U) | 16; }

  template <class C, class L>
  FOATA_INLINE std::array<typename L::U32, 1> start(const C& context, State<L>& /*lists*/) const {
    return {by_list(context, 0U, [&](auto list, uint32_t /*item*/) {
      for (uint32_t item = 0; item < n; ++item) {
        const uint32_t position = list[item] = context.tables[first_positions + item];
        list[n + position] = item;
      }
      return 0U;
    })};
  }

  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    use(std::true_type{});
  }

  template <class C, class L, class Fraction>
  FOATA_INLINE std::array<typename L::U32, 1> step(std::true_type /*method*/, const C& context,
                                                   State<L>& /*lists*/,
                                                   const Fraction& fraction) const {
    return {
        by_list(context, requests.draw(context.tables, typename L::U32(0U), fraction),
                [rule = *this](auto list, uint32_t item) { return rule.transpose(list, item); })};
  }

  template <class C, class L>
  FOATA_INLINE typename L::U32 place(const C& context, const State<L>& /*lists*/) const {
    return rank_of_order<typename L::U32>(context.tables, [&](uint32_t item) {
      return by_list(context, item, [](auto list, uint32_t own) { return list[own]; });
    });
  }

 private:
  // On each lane, visit(its list, its item).
  template <class C, class Visit>
  static FOATA_INLINE auto by_list(const C& context, typename C::Lanes::U32 items, Visit visit) {
    using L = typename C::Lanes;
    alignas(64) std::array<uint32_t, L::kWidth> words;
    L::store(words.data(), items);
    auto list = context.object;
    const uint32_t lists = min(context.samples, L::kWidth);
    for (uint32_t lane = 0; lane < lists; ++lane, list = list + context.object_words) {
      words[lane] = visit(list, words[lane]);
    }
    return L::load(words.data());
  }
};

// For the scratch shape. The workspace opens with a word for each item.
//
// Under transposition that word is its position, and the items by position follow.
//
// Under move-to-front it is its slot. A requested item takes the next free slot and leaves a hole,
// so its cost is the number of slots from its own on that are not holes. A bit for each slot marks
// the holes, and each node of a binary tree over the words of bits counts those under its later
// child. When the slots run out, the items close ranks.
struct LongList : ListRule {
  static constexpr bool kHasHalfSteps = true;

  uint32_t slots = 0;         // a power of two, at least 32 and more than n
  bool writes_order = false;  // into the object, at the end, with items from 1

  template <class L>
  struct State {
    uint32_t next_slot;
  };

  uint64_t workspace_words() const { return n + (transposes ? n : 2 * (slots / 32)); }

  template <class C, class L>
  FOATA_INLINE std::array<uint32_t, 1> start(const C& context, State<L>& list) const {
    for (uint32_t item = 0; item < n; ++item) {
      const uint32_t position = context.tables[first_positions + item];
      context.workspace[item] = transposes ? position : n - 1 - position;
      if (transposes) context.workspace[n + position] = item;
    }
    list.next_slot = n;
    return {0};
  }

  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    if (transposes) return use(std::true_type{});
    use(std::false_type{});
  }

  template <class Method, class C, class L, class Fraction>
  FOATA_INLINE std::array<uint32_t, 1> step(Method method, const C& context, State<L>& list,
                                            const Fraction& fraction) const {
    return move_to(method, context, list, next(method, context, 0U, fraction));
  }

  // The requests are a chain that forgets its state at once, so every guess at them is right.
  static constexpr uint32_t period() { return 1; }
  template <class Method, class C, class U32, class Fraction>
  FOATA_INLINE U32 next(Method /*method*/, const C& context, U32 /*last_item*/,
                        const Fraction& fraction) const {
    return requests.draw(context.tables, U32(0U), fraction);
  }

  template <bool kTransposes, class C, class L>
  FOATA_INLINE std::array<uint32_t, 1> move_to(std::bool_constant<kTransposes> /*method*/,
                                               const C& context, State<L>& list,
                                               uint32_t item) const {
    return {kTransposes ? transpose(context.workspace, item)
                        : move_to_front(context.workspace, list.next_slot, item)};
  }

  template <class C, class L>
  FOATA_INLINE uint32_t place(const C& context, const State<L>& list) const {
    return rank_of_order<uint32_t>(context.tables, [&](uint32_t item) {
      return position_of(context.workspace, list.next_slot, item);
    });
  }

  template <class C, class L>
  FOATA_INLINE void finish(const C& context, const State<L>& list) const {
    for (uint32_t item = 0; writes_order && item < n; ++item) {
      context.object[position_of(context.workspace, list.next_slot, item)] = item + 1;
    }
  }

 private:
  template <class Array>
  FOATA_INLINE uint32_t position_of(Array workspace, uint32_t next_slot, uint32_t item) const {
    if (transposes) return workspace[item];
    return next_slot - 1 - workspace[item] - holes_after<false>(workspace + n, workspace[item]);
  }

  template <class Array>
  FOATA_INLINE uint32_t move_to_front(Array workspace, uint32_t& next_slot, uint32_t item) const {
    if (next_slot == slots) [[unlikely]] {
      for (uint32_t each = 0; each < n; ++each) {
        workspace[each] = n - 1 - position_of(workspace, next_slot, each);
      }
      for (uint32_t node = 0; node < 2 * (slots / 32); ++node) workspace[n + node] = 0;
      next_slot = n;
    }
    const uint32_t slot = workspace[item];
    const uint32_t cost = next_slot - slot - holes_after<true>(workspace + n, slot);
    workspace[item] = next_slot++;
    return cost;
  }

  // Node k of the tree has the children 2 k and 2 k + 1, and the words of bits are its leaves.
  template <bool kLeavesHole, class Array>
  FOATA_INLINE uint32_t holes_after(Array tree, uint32_t slot) const {
    uint32_t node = (slots + slot) / 32;
    uint32_t holes = count_bits(tree[node] >> slot % 32);
    if (kLeavesHole) tree[node] |= 1U << slot % 32;
    for (uint32_t level = slots / 64; level > 0; level /= 2) {
      const uint32_t is_later = node % 2;
      node /= 2;
      holes += tree[node] & (is_later - 1);
      if (kLeavesHole) tree[node] += is_later;
    }
    return holes;
  }
};

}  // namespace foata
