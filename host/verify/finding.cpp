#include "host/verify/finding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace foata {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"pass", "inconclusive", "fail"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Finding agreement(std::string reason, double detectable) {
  if (detectable <= kCoarsestPass) return {Verdict::pass, std::move(reason), detectable};
  return {Verdict::inconclusive, "too few samples: " + reason, detectable};
}

Finding combine(const std::vector<Finding>& parts) {
  constexpr std::size_t kMostReasons = 2;
  Finding whole{.verdict = std::ranges::max(parts, {}, &Finding::verdict).verdict};
  std::vector<std::string> reasons;
  for (const Finding& part : parts) {
    whole.comparisons.insert(whole.comparisons.end(), part.comparisons.begin(),
                             part.comparisons.end());
    if (part.verdict != whole.verdict) continue;
    whole.detectable = std::max(whole.detectable, part.detectable);
    if (std::ranges::count(reasons, part.reason) == 0) reasons.push_back(part.reason);
  }
  whole.reason = reasons.size() <= kMostReasons ? fmt::to_string(fmt::join(reasons, "; "))
                                                : fmt::format("{}; likewise {} more tests",
                                                              reasons.back(), reasons.size() - 1);
  return whole;
}

std::string format_share(double share) {
  const double size = std::abs(share);
  if (size < 1e-5 || size >= 9.995) return fmt::format("{:.2g}", share);
  return fmt::format("{:.{}g}%", 100 * share, size < 0.0995 ? 2 : 3);
}

}  // namespace foata
