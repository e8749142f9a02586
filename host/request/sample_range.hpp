#pragma once

#include <cstdint>

namespace foata {

// Samples with consecutive indices.
struct SampleRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  bool operator==(const SampleRange&) const = default;
};

}  // namespace foata
