#include "host/cpu/run_plan.hpp"

#include "host/models/host_work.hpp"

namespace foata {

bool run_plan(const Plan& plan, Isa isa, Chunk chunk, uint64_t* values, uint64_t stride) {
  uint64_t* counts = chunk.counts;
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
    chunk.counts = counts + pass.first_count;
    if (!pass.on_cpu[static_cast<std::size_t>(isa)](pass.sampler.data(), pass.steps, chunk))
      return false;
  }
  return true;
}

}  // namespace foata
