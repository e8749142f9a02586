// Sequences with no equal neighbours, built the textbook way from the samplers' draws and tables.
#pragma once

#include <optional>
#include <span>

#include "foata/models/sequences/insertion.hpp"
#include "foata/models/sequences/measure.hpp"
#include "foata/models/sequences/table_walk.hpp"
#include "host/theory/sequences/design.hpp"

namespace foata::reference {

// Kinds count from 1.
using Sequence = std::vector<uint32_t>;

// The definitions of WordReader's draws, from whole fractions.
class Draws {
 public:
  explicit Draws(const Stream<Solo>& stream) : stream_(stream) {}

  uint32_t below(std::size_t count);
  uint32_t among(const uint32_t* bounds, uint32_t count);
  uint32_t weighted(std::span<const double> weights);

 private:
  uint64_t next();

  Stream<Solo> stream_;
  uint64_t taken_ = 0;
  std::array<uint64_t, 4> block_{};
};

Sequence walk_table(const sequences::TableWalk& walk, const uint32_t* tables, Draws& draws);
Sequence insert_kinds(const sequences::Insertion& insertion, const uint32_t* tables, Draws& draws);
Sequence shuffle_and_reinsert(const sequences::Counts& counts, Draws& draws);
// Empty if the attempt fails.
std::optional<Sequence> attempt_rule(const sequences::Rule& rule, const sequences::Counts& counts,
                                     Draws& draws);

void add_counts(const Sequence& sequence, const sequences::CountLayout& layout, uint64_t* cells);

}  // namespace foata::reference
