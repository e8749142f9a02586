// Counts the valid sequences by inserting one kind at a time
// (foata/models/sequences/insertion.hpp).
//
// V(b) counts the ways to finish from a word with G gaps, b of them bad. The next kind's m copies
// pick their gaps in order; after i picks, with b bad gaps unpicked,
//
//   U_i(b) = Lah(m, i) V'(b + m - i) + b U_{i+1}(b - 1) + (G - i - b) U_{i+1}(b),  V = U_0 / m!,
//
// where V' belongs to the word with that kind in. No term is negative, and there are about N^2 / 4.
#pragma once

#include <array>
#include <string>

#include "host/theory/sequences/design.hpp"

namespace foata::sequences {

inline constexpr uint64_t kMostInsertionEntries = uint64_t{1} << 24;

class InsertionTable {
 public:
  // The numbers b that can be reached and still removed; empty if last < first.
  struct Band {
    std::int64_t first = 0;
    std::int64_t last = -1;

    uint64_t size() const { return last < first ? 0 : static_cast<uint64_t>(last - first + 1); }
  };

  // Called with the word's length plus i, with b, and with the probability of each Pick.
  using Visit = std::function<void(uint32_t row, uint32_t bad, const std::array<double, 3>&)>;

  // Quick: it only finds the bands. There must be a sequence.
  InsertionTable(const Counts& counts, bool is_ring);

  // The kinds, most copies first.
  const std::vector<uint32_t>& order() const { return order_; }
  uint64_t entries() const;
  uint64_t gaps_in_all() const;

  // Visits each row's entries together, by rising b.
  void for_each_entry(const Visit& visit) const;

  double log_count() const;
  // In decimal. It takes about `count_cost()` multiplications of machine words.
  std::string count() const;
  double count_cost() const;

 private:
  struct Stage {
    uint32_t length = 0;  // before this kind
    uint32_t gaps = 0;
    uint32_t copies = 0;
    std::vector<Band> bands;  // by i, from 0 to m

    uint64_t entries() const;
  };

  template <class Number, class VisitTerms>
  Number sum_backward(VisitTerms visit) const;

  bool is_ring_;
  uint32_t items_;
  std::vector<uint32_t> order_;
  uint32_t first_copies_;
  std::vector<Stage> stages_;
};

}  // namespace foata::sequences
