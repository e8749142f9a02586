// Which samples a tally holds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/request/sample_range.hpp"

namespace foata {

class SampleSet {
 public:
  SampleSet() = default;
  explicit SampleSet(SampleRange range) { add(range); }

  // Throws BadInput if the set would hold all 2^64 indices, which no count can express.
  void add(SampleRange range);
  void add(const SampleSet& other);

  // In increasing order, with a gap between any two.
  const std::vector<SampleRange>& ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }
  std::uint64_t count() const;
  // From the first sample to the last.
  SampleRange hull() const;

  std::vector<SampleRange> missing_from(SampleRange range) const;
  // The first samples that are in both.
  std::optional<SampleRange> overlap(const SampleSet& other) const;

 private:
  std::vector<SampleRange> ranges_;
};

// Such as "3, 7 to 9 and 12". A long list is cut short.
std::string describe_ranges(std::span<const SampleRange> ranges);

}  // namespace foata
