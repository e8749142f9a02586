// Trees and rows of tables, from the words that samplers write to text.
//
// Zeros fill up each state. One that its trajectory did not reach is written as NA.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace foata {

bool is_reached(std::span<const std::uint32_t> state);
// The words before the first zero; none of a state that was not reached.
std::span<const std::uint32_t> used_words(std::span<const std::uint32_t> state);

// A walk around the tree with these parents, in which nodes count from 1, the leaves come first,
// and the root is its own parent. The side with the least leaf comes first, so that equal trees
// have equal tours.
struct TourStop {
  enum Kind { leaf, before_sides, between_sides, after_sides } kind;
  std::uint32_t node;
};
std::vector<TourStop> tour_of(std::span<const std::uint32_t> parents);

// Such as "((1,3),2);".
std::string newick_text(std::span<const std::uint32_t> parents);

// Such as "3 1 2", or "0" for an empty restaurant.
std::string row_text(std::span<const std::uint32_t> sizes);

// Such as "1:2 3:1 2:1", with each table's number before its size.
std::string numbered_row_text(std::span<const std::uint32_t> words);

}  // namespace foata
