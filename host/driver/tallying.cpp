#include "host/driver/tallying.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "foata/core/error.hpp"
#include "host/ledger/cell_text.hpp"
#include "host/ledger/ledger.hpp"
#include "host/request/shard.hpp"

namespace foata {
namespace {

Request with_seed(Request request) {
  if (request.shard.count > 1) {
    if (!request.seed) throw BadInput("--shard needs a --seed, the same for all shards");
    if (request.target_error || (request.time_limit && !request.samples))
      throw BadInput("--shard divides a fixed number of --samples, and takes no --target-error");
  }
  if (!request.seed) request.seed = fresh_seed();
  return request;
}

std::unique_ptr<Job> make_job(Request& request, const std::optional<RunRecord>& saved,
                              bool is_kept) {
  const BinSource bins = saved ? BinSource::given : is_kept ? BinSource::shared : BinSource::own;
  auto job = std::make_unique<Job>(request, Product::tallies, kDefaultSamples, bins);
  if (!saved || saved->statistics == job->setting.statistics) return job;
  // The model may have had other statistics when the samples were drawn.
  const bool left_to_model =
      request.statistics.empty() || request.statistics == std::vector<std::string>{"all"};
  if (!left_to_model || job->setting.estimator) return job;
  request.statistics = saved->statistics;
  return std::make_unique<Job>(request, Product::tallies, kDefaultSamples, bins);
}

void require_bins_to_add_up(const TallyLayout& layout, const Tally& tally) {
  for (const Column& column : layout.columns) {
    const auto bins = std::span(tally.cells).subspan(column.bin_cell, column.bin_cells());
    if (std::ranges::max(bins) > tally.samples ||
        std::accumulate(bins.begin(), bins.end(), Uint128{0}) != tally.samples) {
      throw BadInput("the bins of a statistic do not add up to the samples");
    }
  }
}

}  // namespace

Tallying::Tallying(Request request, const Control& control, std::string_view label)
    : request_(with_seed(std::move(request))),
      control_(control),
      inner_control_{.stop = control.stop, .ranks = control.ranks},
      key_(control.ledger != nullptr ? key_of(request_, label) : ""),
      saved_(control.ledger != nullptr ? control.ledger->find(key_) : std::nullopt),
      job_(make_job(request_, saved_, control.ledger != nullptr)),
      tally_(job_->layout) {
  if (control.on_progress) inner_control_.on_progress = std::bind_front(&Tallying::show, this);
  const SampleRange whole{job_->first_sample, job_->samples};
  if (!is_closed()) share_ = share_of(whole, request_.shard, job_->unit());
  expected_ = share_.count;
  if (control.ledger == nullptr) return;

  control.ledger->note_inputs(job_->inputs);
  try {
    if (saved_) resume(*std::exchange(saved_, std::nullopt));
  } catch (const BadInput& error) {
    control.ledger->refuse(error.what());
  }
  record_.statistics = job_->setting.statistics;
  record_.bins = job_->layout.columns;
  if (is_closed()) return;
  // Where a limit may end the run, no sample after its last is missing.
  const bool is_open_ended = request_.shard.count == 1 &&
                             (request_.target_error || (request_.time_limit && !request_.samples));
  record_.planned = is_open_ended ? SampleSet() : SampleSet(whole);
  if (SampleSet(share_).missing_from(record_.samples.hull()).empty()) return;
  control.ledger->refuse(
      fmt::format("it holds samples {}, which are not all among those asked for, {}",
                  describe_ranges(record_.samples.ranges()),
                  share_.count == 0 ? "none" : describe_ranges({&share_, 1})));
}

bool Tallying::is_closed() const {
  return control_.ledger != nullptr && control_.ledger->is_closed();
}

void Tallying::resume(RunRecord saved) {
  if (saved.statistics != job_->setting.statistics) throw BadInput("it holds other statistics");
  job_->use_bins(saved.bins);
  tally_ = Tally(job_->layout);
  add_cell_text(job_->layout, std::exchange(saved.cells, {}), tally_);
  earlier_samples_ = tally_.samples = saved.samples.count();
  require_bins_to_add_up(job_->layout, tally_);
  record_ = std::move(saved);
}

bool Tallying::reach(uint64_t samples) {
  if (share_.count == 0) return true;
  if (samples < share_.count) samples = round_up(samples, job_->unit());
  SampleSet wanted({share_.first, min(samples, share_.count)});
  wanted.add(record_.samples);
  for (const SampleRange range : record_.samples.missing_from(wanted.hull())) {
    draw(range);
    if (workforce_->tally().samples < range.count) return false;
  }
  return true;
}

void Tallying::draw(SampleRange range) {
  if (!workforce_) {
    workforce_ = hire(request_, *job_,
                      {.backend = job_->execution.backend,
                       .gpu = job_->execution.gpu.value_or(0),
                       .first_range = range,
                       .check = request_.check,
                       .samples = share_.count - earlier_samples_,
                       .expected = max(expected_, earlier_samples_ + 1) - earlier_samples_},
                      inner_control_);
  }
  bool is_trusted = false;
  try {
    workforce_->run(range, [&] {
      is_trusted = true;
      if (control_.ledger == nullptr || !control_.ledger->is_due()) return;
      Tally so_far = tally_;
      SampleSet samples = record_.samples;
      add_drawn(range, so_far, samples);
      keep(so_far, samples);
    });
  } catch (const Fault&) {
    if (is_trusted) add_drawn(range, tally_, record_.samples);
    keep(tally_, record_.samples);
    throw;
  }
  add_drawn(range, tally_, record_.samples);
}

void Tallying::add_drawn(SampleRange range, Tally& tally, SampleSet& samples) const {
  const Tally& drawn = workforce_->tally();
  merge_cells(job_->layout, drawn.cells.data(), tally.cells.data());
  tally.samples += drawn.samples;
  samples.add(SampleRange{range.first, drawn.samples});
}

Provenance Tallying::provenance() const {
  Provenance all = record_.provenance;
  if (!workforce_) return all;
  const Sampling own = workforce_->sampling();
  if (own.backend.empty()) return all;
  all.add({.backends = {own.backend},
           .hardware = {own.hardware},
           .microseconds = static_cast<uint64_t>(1e6 * clock_.seconds()),
           .checked_on_cpu = own.checked_on_cpu,
           .checked_on_reference = own.checked_on_reference});
  return all;
}

void Tallying::keep(const Tally& tally, const SampleSet& samples) const {
  if (control_.ledger == nullptr || is_closed()) return;
  RunRecord record = record_;
  record.samples = samples;
  record.cells = cell_text(tally.cells);
  record.provenance = provenance();
  control_.ledger->keep(key_, std::move(record));
}

void Tallying::show(const Progress& of_range) const {
  const double drawn = static_cast<double>(tally_.samples - earlier_samples_) + of_range.samples;
  const double to_draw =
      static_cast<double>(max(expected_, earlier_samples_ + 1) - earlier_samples_);
  const double share =
      std::max(drawn / to_draw, of_range.seconds / request_.time_limit.value_or(1e300));
  control_.on_progress({drawn, of_range.seconds, drawn > 0 ? std::min(share, 1.0) : 0});
}

Sampling Tallying::finish(bool met_target) {
  keep(tally_, record_.samples);
  Sampling sampling = workforce_ ? workforce_->sampling() : Sampling{};
  const Provenance all = provenance();
  sampling.seed = job_->seed;
  sampling.first_sample = record_.samples.empty() ? share_.first : record_.samples.hull().first;
  sampling.samples = tally_.samples;
  sampling.ranges = record_.samples.ranges();
  sampling.draws_per_word = job_->experiment().draws_per_word();
  sampling.backend = all.backends.empty() ? "none" : fmt::to_string(fmt::join(all.backends, "+"));
  sampling.hardware = fmt::to_string(fmt::join(all.hardware, "; "));
  sampling.checked_on_cpu = all.checked_on_cpu;
  sampling.checked_on_reference = all.checked_on_reference;
  sampling.seconds = 1e-6 * static_cast<double>(record_.provenance.microseconds);

  sampling.gaps =
      is_closed() ? record_.gaps() : record_.samples.missing_from(record_.samples.hull());
  sampling.ending = !sampling.gaps.empty()           ? Ending::interrupted
                    : tally_.samples >= share_.count ? Ending::all_samples
                    : met_target                     ? Ending::target_error
                    : control_.stop_requested()      ? Ending::interrupted
                                                     : Ending::time_limit;
  return sampling;
}

}  // namespace foata
