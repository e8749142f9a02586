// A row of a sparse matrix under elimination.
//
// It is a hash table, so that a state with a million neighbours loses each one in constant time.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "host/theory/markov/magnitude.hpp"

namespace foata::markov {

struct Link {
  std::uint32_t state = 0;
  Magnitude weight;
};

class SparseRow {
 public:
  std::uint32_t size() const { return size_; }

  // Makes room for `count` entries, and frees the slots of those taken.
  void reserve(std::size_t count) {
    const std::vector<Link> old = std::exchange(
        slots_, std::vector<Link>(std::bit_ceil(count + count / 3 + 1), Link{kVacant, {}}));
    for (const Link& link : old) {
      if (!link.weight.is_zero()) slot_of(link.state) = link;
    }
    occupied_ = size_;
  }

  // Adds a positive weight to the entry of a state never taken. True if the entry is new.
  bool add(std::uint32_t state, Magnitude weight) {
    if (4 * std::size_t{occupied_} >= 3 * slots_.size()) reserve(size_ + size_ / 2 + 1);
    Link& slot = slot_of(state);
    slot.weight += weight;
    if (slot.state == state) return false;
    slot.state = state;
    ++size_;
    ++occupied_;
    return true;
  }

  // Removes an entry that is present.
  Magnitude take(std::uint32_t state) {
    --size_;
    return std::exchange(slot_of(state).weight, {});
  }

  // Removes every entry.
  std::vector<Link> take_all() {
    std::vector<Link> links = std::exchange(*this, {}).slots_;
    std::erase_if(links, [](const Link& link) { return link.weight.is_zero(); });
    return links;
  }

 private:
  static constexpr std::uint32_t kVacant = std::numeric_limits<std::uint32_t>::max();

  // Fibonacci hashing with linear probing.
  Link& slot_of(std::uint32_t state) {
    const std::uint32_t hash = state * 0x9e3779b9U;
    std::size_t index = hash * slots_.size() >> 32;
    while (slots_[index].state != state && slots_[index].state != kVacant) {
      index = (index + 1) & (slots_.size() - 1);
    }
    return slots_[index];
  }

  std::vector<Link> slots_;
  std::uint32_t size_ = 0;
  std::uint32_t occupied_ = 0;  // counts taken entries too
};

}  // namespace foata::markov
