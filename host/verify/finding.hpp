// What the test of a claim finds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace foata {

// From best to worst.
enum class Verdict { pass, inconclusive, fail };

std::string_view name_of(Verdict verdict);

// A test that could have missed an error of this share is inconclusive, not a pass.
inline constexpr double kCoarsestPass = 0.05;

// The numbers at one setting. The sampling error is sampled - exact, and the claim's own error,
// which for a limit is that of finite size, is exact - claimed.
struct Comparison {
  std::string setting;
  std::optional<double> size;  // on the way to a limit
  std::optional<double> claimed;
  std::optional<double> exact;
  std::optional<double> sampled;
  std::optional<double> standard_error;
  std::optional<double> margin;  // around `sampled`, at the false-alarm level of the test
  std::uint64_t samples = 0;
  std::optional<std::uint64_t> seed;
};

struct Finding {
  Verdict verdict = Verdict::inconclusive;
  std::string reason;
  // The smallest error that the test could have seen: a share of the value, or for a law a
  // difference of probabilities. Empty if it could have seen none.
  std::optional<double> detectable;
  std::vector<Comparison> comparisons;
};

// A pass if `detectable` is fine enough, and otherwise inconclusive.
Finding agreement(std::string reason, double detectable);

// The worst verdict with its reasons, the coarsest detectable error, and every comparison.
Finding combine(const std::vector<Finding>& parts);

// Such as 0.12% or 3e-07.
std::string format_share(double share);

}  // namespace foata
