#include "host/models/partitions/block_output.hpp"

#include <algorithm>

#include "host/models/series_means.hpp"
#include "host/plot/triangle_panel.hpp"

namespace foata {
namespace {

// The histogram has the rest.
constexpr uint32_t kMostListedBlocks = 32;

}  // namespace

ObjectFormat block_format(uint32_t blocks, bool is_about_shares) {
  ObjectFormat format{.words = blocks, .column_prefix = "block"};
  if (blocks == 3 && is_about_shares) format.to_panel = plot::triangle_panel;
  return format;
}

void add_block_law(const Theory& theory, std::string_view statistic, const std::string& title,
                   uint32_t blocks, Result& result) {
  const auto found = std::ranges::find(result.statistics, statistic, &StatisticResult::name);
  if (found == result.statistics.end() || blocks > kMostListedBlocks) return;
  Series series{.name = found->name + "_law", .title = title, .axis = "block"};
  for (uint32_t block = 1; block <= blocks; ++block) series.labels.push_back(std::to_string(block));

  std::optional<DiscreteLaw> law = found->law;
  if (!law && theory.law_effort(statistic) == Effort::quick) law = theory.law(statistic);
  if (law) series.exact = law->probabilities;
  if (const std::optional<Summary>& sampled = found->sampled) {
    const Histogram& histogram = sampled->histogram;
    for (uint64_t block = 1; block <= blocks; ++block) {
      const uint64_t bin = block - histogram.first;
      const std::array<Uint128, 1> count{bin < histogram.counts.size() ? histogram.counts[bin] : 0};
      append_mean(series, count, count, sampled->count + sampled->unfinished);
    }
  }
  if (law || found->sampled) result.series.push_back(std::move(series));
}

}  // namespace foata
