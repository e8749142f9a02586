#include "host/models/partitions/block_parameters.hpp"

#include <fmt/format.h>

#include <cmath>

#include "foata/core/error.hpp"
#include "foata/core/real_objects.hpp"
#include "host/request/number_list.hpp"
#include "host/theory/numerics.hpp"

namespace foata {
namespace {

// The sums of the weights are exact enough, and a place among them fits in 31 bits.
constexpr double kMostTotalWeight = 1e9;

// By largest remainders.
std::vector<uint32_t> apportion(const std::vector<double>& shares, uint64_t points) {
  const Wide total = std::accumulate(shares.begin(), shares.end(), Wide{0});
  if (total == 0) return std::vector<uint32_t>(shares.size());
  std::vector<uint32_t> sizes;
  std::vector<std::pair<Wide, std::size_t>> shortfalls;
  uint64_t left = points;
  for (const double share : shares) {
    const Wide quota = share / total * points;
    sizes.push_back(static_cast<uint32_t>(quota));
    shortfalls.emplace_back(sizes.back() - quota, shortfalls.size());
    left -= sizes.back();
  }
  std::ranges::sort(shortfalls);
  for (std::size_t k = 0; k < left; ++k) ++sizes[shortfalls[k].second];
  return sizes;
}

std::vector<uint32_t> listed_sizes(const std::string& text) {
  std::vector<uint32_t> sizes;
  uint64_t points = 0;
  for (const std::string& entry : list_entries(text)) {
    const double value = evaluate(entry).value_or(0);
    if (value > 0 && value < 1) {
      throw BadInput(fmt::format(
          "--blocks must be whole numbers of points, not '{}'; for shares, give --n too", entry));
    }
    points += sizes.emplace_back(low(parse_count("blocks", entry, 0, kMostBlockPoints)));
  }
  if (points <= kMostBlockPoints) return sizes;
  throw BadInput(fmt::format("--blocks must add up to at most 1e9, not {}", points));
}

}  // namespace

std::vector<ParameterInfo> block_parameters(uint32_t most_blocks, bool is_count_fixed) {
  using Info = ParameterInfo;
  std::vector<Info> parameters{
      {"n", "Share so many points out, in the proportions of --blocks",
       Info::Count{1, kMostBlockPoints}},
      {"blocks", "The size of each block at the start", Info::Text{"A,B,..."}, is_count_fixed}};
  if (is_count_fixed) return parameters;
  parameters.push_back({"k", "In place of --blocks: so many equal blocks, of --n points in all",
                        Info::Count{1, most_blocks}});
  return parameters;
}

std::vector<uint32_t> block_sizes(const Parameters& parameters, uint32_t fewest_blocks,
                                  uint32_t most_blocks) {
  if (parameters.has("k") ? parameters.has("blocks") || !parameters.has("n")
                          : !parameters.has("blocks")) {
    throw BadInput("give either --blocks A,B,... or both --n and --k");
  }
  std::vector<uint32_t> sizes;
  if (parameters.has("n")) {
    sizes = apportion(parameters.has("k") ? std::vector<double>(parameters.count("k"), 1)
                                          : parse_reals("blocks", parameters.text("blocks"), {},
                                                        parameters.numbers()),
                      parameters.count("n"));
  } else {
    sizes = listed_sizes(parameters.text("blocks"));
  }
  if (sizes.size() < fewest_blocks || sizes.size() > most_blocks) {
    const std::string allowed = fewest_blocks == most_blocks
                                    ? std::to_string(most_blocks)
                                    : fmt::format("from {} to {}", fewest_blocks, most_blocks);
    throw BadInput(fmt::format("--{} must give {} blocks, not {}",
                               parameters.has("k") ? "k" : "blocks", allowed, sizes.size()));
  }
  if (std::ranges::max(sizes) == 0) throw BadInput("--blocks must not all be 0");
  return sizes;
}

std::vector<double> block_weights(const Parameters& parameters, std::size_t blocks,
                                  RealRange range) {
  std::vector<double> weights =
      parse_reals("weights", parameters.text("weights"), range, parameters.numbers());
  if (weights.size() == 1) weights.resize(blocks, weights[0]);
  if (weights.size() != blocks) {
    throw BadInput(fmt::format("--weights must be one number, or {} for the {} blocks, not {}",
                               blocks, blocks, weights.size()));
  }
  if (std::accumulate(weights.begin(), weights.end(), 0.0) <= kMostTotalWeight) return weights;
  throw BadInput("--weights must add up to at most 1e9");
}

std::vector<uint32_t> block_tables(std::span<const double> reals, std::span<const uint32_t> sizes) {
  std::vector<uint32_t> tables(2 * reals.size());
  for (std::size_t k = 0; k < reals.size(); ++k) store_real(tables.data(), k, reals[k]);
  tables.insert(tables.end(), sizes.begin(), sizes.end());
  return tables;
}

}  // namespace foata
