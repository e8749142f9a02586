#include "host/reference/sequences/sequence.hpp"

#include <map>

#include "host/driver/interruption.hpp"

namespace foata::reference {
namespace {

using sequences::Counts;
using sequences::Pick;

// Gap g lies before letter g. A line has one more, after its last letter.
std::vector<bool> find_bad_gaps(const Sequence& word, bool is_ring) {
  std::vector<bool> is_bad{is_ring && word.front() == word.back()};
  for (std::size_t gap = 1; gap < word.size(); ++gap) is_bad.push_back(word[gap - 1] == word[gap]);
  if (!is_ring) is_bad.push_back(false);
  return is_bad;
}

// Selection sampling of a uniform subset.
struct Selection {
  uint32_t left = 0;
  uint32_t wanted = 0;

  bool takes_next(Draws& draws) {
    const bool takes = draws.below(left--) < wanted;
    if (takes) --wanted;
    return takes;
  }
};

Sequence insert_kind(const Sequence& word, const std::vector<bool>& is_bad, uint32_t kind,
                     uint32_t copies,
                     const std::function<const uint32_t*(uint32_t, uint32_t)>& bounds,
                     Draws& draws) {
  Selection bad{static_cast<uint32_t>(std::count(is_bad.begin(), is_bad.end(), true))};
  Selection good{low(is_bad.size()) - bad.left};
  for (uint32_t picks = 0; picks < copies; ++picks) {
    const auto pick = static_cast<Pick>(
        draws.among(bounds(picks, bad.left - bad.wanted), sequences::kPickBounds));
    if (pick == Pick::stop) break;
    ++(pick == Pick::bad_gap ? bad : good).wanted;
  }
  Selection cuts{copies - 1, bad.wanted + good.wanted - 1};
  Sequence longer;
  for (std::size_t gap = 0; gap < is_bad.size(); ++gap) {
    if ((is_bad[gap] ? bad : good).takes_next(draws)) {
      longer.push_back(kind);
      while (cuts.left > 0 && !cuts.takes_next(draws)) longer.push_back(kind);
    }
    if (gap < word.size()) longer.push_back(word[gap]);
  }
  return longer;
}

// From the end of the word.
std::vector<std::size_t> free_gaps(const Sequence& word, uint32_t kind) {
  std::vector<std::size_t> gaps;
  for (std::size_t gap = word.size() + 1; gap-- > 0;) {
    const bool touches =
        (gap > 0 && word[gap - 1] == kind) || (gap < word.size() && word[gap] == kind);
    if (!touches) gaps.push_back(gap);
  }
  return gaps;
}

}  // namespace

uint64_t Draws::next() {
  interruption_point(taken_);
  if (taken_ % 4 == 0) block_ = fractions(stream_, taken_ / 4);
  return block_[taken_++ % 4];
}

uint32_t Draws::below(std::size_t count) { return draw_with_heavy_last(next(), low(count), {}); }

uint32_t Draws::among(const uint32_t* bounds, uint32_t count) {
  const uint64_t fraction = next() >> 1;
  uint32_t outcome = 0;
  while (outcome < count &&
         ((widen(bounds[outcome]) << 32) | bounds[count + outcome]) <= fraction) {
    ++outcome;
  }
  return outcome;
}

uint32_t Draws::weighted(std::span<const double> weights) {
  std::vector<double> sums(weights.size());
  std::partial_sum(weights.begin(), weights.end(), sums.begin());
  const double target = unit_real(next()) * sums.back();
  return static_cast<uint32_t>(std::ranges::upper_bound(sums, target) - sums.begin());
}

Sequence walk_table(const sequences::TableWalk& walk, const uint32_t* tables, Draws& draws) {
  Sequence sequence;
  uint32_t nodes = walk.full_counts;
  for (uint32_t last = walk.kinds; sequence.size() < walk.n; sequence.push_back(last + 1)) {
    std::vector<uint32_t> others;
    for (uint32_t k = 0; k < walk.kinds; ++k) {
      if (k != last) others.push_back(k);
    }
    last = others[draws.among(tables + nodes + last * walk.node_words(), low(others.size() - 1))];
    nodes -= tables[last];
  }
  return sequence;
}

Sequence insert_kinds(const sequences::Insertion& insertion, const uint32_t* tables, Draws& draws) {
  const uint32_t* counts = tables + insertion.kinds;
  const uint32_t* offsets = counts + insertion.kinds;
  Sequence word(counts[0], tables[0]);
  const auto bounds = [&](uint32_t picks, uint32_t bad) {
    return tables + (offsets[word.size() + picks] + bad * sequences::kPickBounds * kWordsPerBound);
  };
  for (uint32_t k = 1; k < insertion.kinds; ++k) {
    word = insert_kind(word, find_bad_gaps(word, insertion.is_ring), tables[k], counts[k], bounds,
                       draws);
  }
  if (insertion.is_ring) {
    std::rotate(word.begin(), word.begin() + draws.below(word.size()), word.end());
  }
  return word;
}

Sequence shuffle_and_reinsert(const Counts& counts, Draws& draws) {
  Sequence shuffled;
  for (uint32_t k = 0; k < counts.size(); ++k) shuffled.insert(shuffled.end(), counts[k], k + 1);
  for (std::size_t k = 0; k < shuffled.size(); ++k) {
    std::swap(shuffled[k], shuffled[draws.below(k + 1)]);
  }
  Sequence word;
  Sequence pool;
  for (const uint32_t kind : shuffled) {
    (!word.empty() && word.back() == kind ? pool : word).push_back(kind);
  }
  std::ranges::sort(pool);
  while (!pool.empty()) {
    InterruptionScope::check();
    // Only a kind that stands at both ends can touch every gap.
    Sequence movable = pool;
    if (free_gaps(word, word.front()).empty()) std::erase(movable, word.front());
    const uint32_t kind = movable[draws.below(movable.size())];
    const std::vector<std::size_t> gaps = free_gaps(word, kind);
    word.insert(word.begin() + static_cast<std::ptrdiff_t>(gaps[draws.below(gaps.size())]), kind);
    pool.erase(std::ranges::find(pool, kind));
  }
  return word;
}

std::optional<Sequence> attempt_rule(const sequences::Rule& rule, const Counts& counts,
                                     Draws& draws) {
  const uint32_t kinds = low(counts.size());
  const uint32_t items = sequences::items_in(counts);
  Counts remaining = counts;
  std::vector<double> weights(kinds);
  Sequence sequence;
  for (uint32_t last = kinds; sequence.size() < items; sequence.push_back(last + 1)) {
    const sequences::RuleWeights weight(rule, kinds, counts.data(), remaining.data(), last);
    if (weight.total() == 0) return std::nullopt;
    for (uint32_t k = 0; k < kinds; ++k) weights[k] = weight(k);
    last = draws.weighted(weights);
    --remaining[last];
  }
  return sequence;
}

void add_counts(const Sequence& sequence, const sequences::CountLayout& layout, uint64_t* cells) {
  if (layout.kinds == 0) return;
  std::map<uint32_t, uint64_t> pairs;
  for (uint32_t index = 0; index < sequence.size(); ++index) {
    ++cells[layout.position(index, sequence[index] - 1)];
    if (index > 0) ++pairs[layout.pair(sequence[index - 1] - 1, sequence[index] - 1)];
  }
  for (const auto& [pair, count] : pairs) {
    cells[pair] += count;
    cells[layout.pair_square(pair)] += count * count;
  }
}

}  // namespace foata::reference
