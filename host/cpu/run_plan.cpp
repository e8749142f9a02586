#include "host/cpu/run_plan.hpp"

#include "foata/core/difference.hpp"
#include "host/models/host_work.hpp"

namespace foata {
namespace {

// The difference is a copy, so that writing to a row cannot seem to change it.
template <bool kIsReal>
void subtract(Difference difference, uint64_t* values, uint64_t stride, uint32_t samples,
              uint64_t* counts) {
  difference.is_real = kIsReal;
  const uint64_t* xs = values + difference.x.column * stride;
  const uint64_t* ys = values + difference.y.column * stride;
  uint64_t* row =
      difference.column < 0 ? nullptr : values + static_cast<uint64_t>(difference.column) * stride;
  uint64_t less = 0;
  uint64_t greater = 0;
  for (std::size_t s = 0; s < samples; ++s) {
    less += difference.is_less(xs[s], ys[s]);
    greater += difference.is_greater(xs[s], ys[s]);
    if (row != nullptr) row[s] = difference.of(xs[s], ys[s]);
  }
  counts[difference.first_count] += less;
  counts[difference.first_count + 1] += greater;
}

}  // namespace

bool run_plan(const Plan& plan, Isa isa, Chunk chunk, uint64_t* values, uint64_t stride) {
  uint64_t* counts = chunk.counts;
  const uint32_t* tables = chunk.tables;
  chunk.object_words = plan.object_words;
  for (const Pass& pass : plan.passes) {
    if (pass.on_host) {
      const HostRows rows{stream_of(chunk.seed, chunk.first_sample, chunk.coupling),
                          chunk.samples,
                          values,
                          stride,
                          chunk.objects,
                          chunk.object_words};
      if (!pass.on_host->run(pass, rows, [&] { return chunk.keep_going(chunk.listener, 0); }))
        return false;
      continue;
    }
    chunk.values = {};
    for (std::size_t k = 0; k < pass.columns.size(); ++k) {
      if (pass.columns[k] >= 0)
        chunk.values.at(k) = values + static_cast<uint64_t>(pass.columns[k]) * stride;
    }
    chunk.workspace_words = pass.workspace_words;
    chunk.tables = tables + pass.first_table;
    chunk.counts = counts + pass.first_count;
    // A lone sample would pay for a whole vector of lanes.
    const bool is_alone = pass.shape == Shape::lanes && chunk.samples == 1;
    if (!pass.on_cpu[static_cast<std::size_t>(is_alone ? Isa::portable : isa)](pass.sampler.data(),
                                                                               pass.steps, chunk))
      return false;
  }
  for (const auto& difference : plan.differences) {
    const auto run = difference->is_real ? subtract<true> : subtract<false>;
    run(*difference, values, stride, chunk.samples, counts);
  }
  return true;
}

}  // namespace foata
