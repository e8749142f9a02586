#include "host/models/partitions/part_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/request/number_list.hpp"

namespace foata {
namespace {

constexpr uint64_t kMostParts = 1'000'000'000;
// Between these, a gamma variate's exponent and the square of a sum stay finite.
constexpr double kLightest = 1e-300;
constexpr double kHeaviest = 1e100;

}  // namespace

std::vector<ParameterInfo> with_part_parameters(std::vector<ParameterInfo> own) {
  using Info = ParameterInfo;
  own.insert(
      own.end(),
      {{"weights", "The weight of each part, which may be 0", Info::Text{"A,B,..."}},
       {"k", "Or the number of parts, all of one weight", Info::Count{1, kMostParts}},
       {"alpha", "That weight (default: 1)", RealRange{.least = kLightest, .greatest = kHeaviest}},
       {"part", "The part to report on (default: 1)", Info::Count{1, kMostParts}}});
  return own;
}

std::vector<double> listed_weights(const Parameters& parameters, std::string_view option,
                                   double greatest) {
  std::vector<double> weights =
      parse_reals(option, parameters.text(option), {.greatest = greatest}, parameters.numbers());
  for (const double weight : weights) {
    if (weight == 0 || weight >= kLightest) continue;
    throw BadInput(
        fmt::format("--{} must each be 0 or at least {}, not {}", option, kLightest, weight));
  }
  return weights;
}

Parts parts_of(const Parameters& parameters) {
  if (parameters.has("weights") == parameters.has("k")) {
    throw BadInput("give either --weights A,B,... or --k, the number of parts of equal weight");
  }
  if (parameters.has("k")) {
    return {low(parameters.count("k")), parameters.has("alpha") ? parameters.real("alpha") : 1};
  }
  if (parameters.has("alpha")) throw BadInput("--alpha goes with --k, not with --weights");
  const std::vector<double> weights = listed_weights(parameters, "weights", kHeaviest);
  if (std::ranges::max(weights) == 0) throw BadInput("--weights must not all be 0");
  return Parts(weights);
}

uint32_t chosen_part(const Parameters& parameters, const Parts& parts) {
  const uint64_t part = parameters.has("part") ? parameters.count("part") : 1;
  if (part <= parts.size()) return low(part - 1);
  throw BadInput(fmt::format("--part must be from 1 to {}, not {}", parts.size(), part));
}

}  // namespace foata
