#include "host/ledger/sample_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "foata/core/scalar_ops.hpp"

namespace foata {
namespace {

// A range may end at 2^64.
Uint128 end_of(SampleRange range) { return Uint128{range.first} + range.count; }

SampleRange between(Uint128 first, Uint128 end) {
  if (end > Uint128{1} << 64 || end - first == Uint128{1} << 64)
    throw BadInput("samples are numbered below 2^64, and a run has at most 2^64 - 1");
  return {static_cast<uint64_t>(first), static_cast<uint64_t>(end - first)};
}

}  // namespace

void SampleSet::add(SampleRange range) {
  if (range.count == 0) return;
  const auto begin = std::ranges::lower_bound(ranges_, Uint128{range.first}, {}, end_of);
  auto end = begin;
  range = between(range.first, end_of(range));
  for (; end != ranges_.end() && end->first <= end_of(range); ++end)
    range = between(std::min(range.first, end->first), std::max(end_of(range), end_of(*end)));
  ranges_.insert(ranges_.erase(begin, end), range);
}

void SampleSet::add(const SampleSet& other) {
  for (const SampleRange range : other.ranges_) add(range);
}

uint64_t SampleSet::count() const {
  uint64_t count = 0;
  for (const SampleRange range : ranges_) count += range.count;
  return count;
}

SampleRange SampleSet::hull() const {
  return empty() ? SampleRange{} : between(ranges_.front().first, end_of(ranges_.back()));
}

std::vector<SampleRange> SampleSet::missing_from(SampleRange range) const {
  std::vector<SampleRange> missing;
  Uint128 next = range.first;
  for (const SampleRange held : ranges_) {
    if (held.first >= end_of(range)) break;
    if (held.first > next) missing.push_back(between(next, held.first));
    next = std::max(next, end_of(held));
  }
  if (next < end_of(range)) missing.push_back(between(next, end_of(range)));
  return missing;
}

std::optional<SampleRange> SampleSet::overlap(const SampleSet& other) const {
  for (const SampleRange range : other.ranges_) {
    const auto held = std::ranges::upper_bound(ranges_, Uint128{range.first}, {}, end_of);
    if (held != ranges_.end() && held->first < end_of(range))
      return between(std::max(range.first, held->first), std::min(end_of(range), end_of(*held)));
  }
  return std::nullopt;
}

std::string describe_ranges(std::span<const SampleRange> ranges) {
  constexpr std::size_t kMostShown = 8;
  std::string text;
  for (std::size_t k = 0; k < ranges.size(); ++k) {
    if (k == kMostShown) return fmt::format("{} and {} more ranges", text, ranges.size() - k);
    const auto [first, count] = ranges[k];
    text += k == 0 ? "" : k + 1 == ranges.size() ? " and " : ", ";
    text += count == 1 ? fmt::to_string(first) : fmt::format("{} to {}", first, first + count - 1);
  }
  return text;
}

}  // namespace foata
