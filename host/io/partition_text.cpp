#include "host/io/partition_text.hpp"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "foata/models/processes/events.hpp"

namespace foata {
namespace {

using WordSpan = std::span<const uint32_t>;

void append_number(std::string& text, uint32_t number) {
  fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), number);
}

}  // namespace

// A table's number may have the same value as kUnreachedWord, but no size or parent.
bool is_reached(WordSpan state) { return state.back() != kUnreachedWord; }

WordSpan used_words(WordSpan state) {
  if (!is_reached(state)) return {};
  return {state.begin(), std::ranges::find(state, 0U)};
}

std::vector<TourStop> tour_of(WordSpan parents) {
  const uint32_t leaves = low(parents.size() + 1) / 2;
  std::vector<std::array<uint32_t, 2>> children(parents.size() + 1);
  uint32_t root = 1;
  // Each leaf climbs until it meets the way of a lesser one.
  for (uint32_t leaf = 1; leaf <= leaves; ++leaf) {
    uint32_t node = leaf;
    for (; parents[node - 1] != node && children[parents[node - 1]][0] == 0;
         node = parents[node - 1]) {
      children[parents[node - 1]][0] = node;
    }
    (leaf == 1 ? root : children[parents[node - 1]][1]) = node;
  }
  std::vector<TourStop> tour;
  tour.reserve(2 * parents.size());
  const auto entering = [&](uint32_t node) {
    return TourStop{node <= leaves ? TourStop::leaf : TourStop::before_sides, node};
  };
  std::vector<TourStop> pending(leaves > 0, entering(root));
  while (!pending.empty()) {
    const auto [kind, node] = tour.emplace_back(pending.back());
    pending.pop_back();
    if (kind != TourStop::before_sides) continue;
    pending.insert(pending.end(), {{TourStop::after_sides, node},
                                   entering(children[node][1]),
                                   {TourStop::between_sides, node},
                                   entering(children[node][0])});
  }
  return tour;
}

std::string newick_text(WordSpan parents) {
  if (!is_reached(parents)) return "NA";
  std::string text;
  for (const auto [kind, node] : tour_of(used_words(parents))) {
    if (kind == TourStop::leaf) {
      append_number(text, node);
    } else {
      text += "(,)"[kind - TourStop::before_sides];
    }
  }
  return text + ';';
}

std::string row_text(WordSpan sizes) {
  if (!is_reached(sizes)) return "NA";
  return sizes.front() == 0 ? "0" : fmt::to_string(fmt::join(used_words(sizes), " "));
}

std::string numbered_row_text(WordSpan words) {
  const WordSpan used = used_words(words);
  if (used.empty()) return row_text(words);
  std::string text;
  for (std::size_t k = 0; k < used.size(); ++k) {
    if (k > 0) text += k % 2 == 0 ? ' ' : ':';
    append_number(text, used[k]);
  }
  return text;
}

}  // namespace foata
