#include "host/driver/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "foata/core/error.hpp"
#include "host/driver/undefined_values.hpp"

namespace foata {
namespace {

constexpr double kBatchSeconds = 0.04;
constexpr double kPatientSeconds = 10;
constexpr double kSecondsBetweenReports = 0.1;
constexpr double kCpuReplaySeconds = 0.005;
constexpr double kMostCpuReplays = 1000;  // no further than the first look at a target error

std::string name_difference(const Job& job, const Tally& one, const Tally& other) {
  for (std::size_t c = 0; c < job.layout.columns.size(); ++c) {
    const Column& column = job.layout.columns[c];
    if (!std::equal(one.cells.begin() + column.digit_cell,
                    one.cells.begin() + column.bin_cell + column.bin_cells(),
                    other.cells.begin() + column.digit_cell)) {
      return "on " + job.setting.statistics[c] + " in";
    }
  }
  return "on";
}

}  // namespace

Simulation::Simulation(const Job& job, const Control& control, BackendKind kind, uint64_t samples,
                       uint64_t expected_samples, uint32_t gpu)
    : job_(job),
      control_(control),
      chosen_(choose_backend(job, kind, samples, expected_samples, gpu)),
      samples_(samples),
      batch_size_(chosen_.backend->granule()),
      tally_(job.layout),
      sampling_{.seed = job.seed,
                .first_sample = job.first_sample,
                .draws_per_word = job.experiment().draws_per_word(),
                .backend = std::string(name_of(chosen_.kind)),
                .hardware = chosen_.backend->hardware(),
                .choice = chosen_.reason,
                .startup_seconds = clock_.seconds()} {}

void Simulation::restart(SampleRange range) {
  sampling_.first_sample = range.first;
  samples_ = range.count;
  if (tally_.samples > 0) tally_ = Tally(job_.layout);
}

SampleRange Simulation::next_range(uint64_t done, uint64_t end) const {
  const uint64_t first = sampling_.first_sample + done;
  const uint64_t before_overflow =
      std::numeric_limits<uint64_t>::max() / job_.experiment().count_cells().most_per_sample;
  const uint64_t count = std::min(
      {end - done, batch_size_, chosen_.backend->capacity(), kMaxBatch, before_overflow,
       job_.execution.largest_batch.value_or(kMaxBatch), (uint64_t{1} << 32) - low(first)});
  const uint64_t unit = job_.unit();
  return {first, max(count - count % unit, unit)};
}

void Simulation::adapt_batch_size(double seconds) {
  const double fitting = static_cast<double>(running_.count) * kBatchSeconds / seconds;
  const double rate = fitting / kBatchSeconds;
  // Samples of very different lengths need long batches, as each batch waits for its longest one.
  const auto best = static_cast<double>(chosen_.backend->best_batch());
  double worthwhile = std::clamp(rate * kPatientSeconds, best / 8, best);
  if (time_limit_) worthwhile = std::min(worthwhile, rate * (*time_limit_ - clock_.seconds()) / 4);
  const double grown = std::min(fitting, 8 * static_cast<double>(batch_size_));
  const double size = std::min(std::max(grown, worthwhile), static_cast<double>(kMaxBatch));
  const uint64_t granule = chosen_.backend->granule();
  batch_size_ = max(static_cast<uint64_t>(size) / granule, uint64_t{1}) * granule;
  if (!time_limit_) return;
  // A batch that the limit cuts off is lost.
  const double in_time = rate * (*time_limit_ - clock_.seconds());
  batch_size_ = static_cast<uint64_t>(std::clamp(in_time, 1.0, static_cast<double>(batch_size_)));
}

bool Simulation::run_until(uint64_t samples, const BatchReader& read) {
  Backend& backend = *chosen_.backend;
  Stopwatch batch_clock;
  const auto start_after = [&](uint64_t done) {
    if (done >= samples || should_stop()) return false;
    running_ = next_range(done, samples);
    batch_clock = {};
    backend.start(running_);
    return true;
  };
  for (bool is_running = start_after(tally_.samples); is_running;) {
    const std::optional<Batch> batch = backend.finish(*this);
    if (!batch) break;
    require_finite_values(job_, *batch);
    adapt_batch_size(batch_clock.seconds());
    is_running = start_after(tally_.samples + batch->range.count);
    if (job_.product == Product::tallies) {
      tally_.add(job_.layout, batch->range.count, batch->cells);
    } else {
      tally_.samples += batch->range.count;
    }
    if (read) read(*batch);
    report(0);
  }
  return tally_.samples >= samples;
}

void Simulation::add_to_digest(const Batch& batch) {
  const auto add = [this](uint64_t word) {
    digest_ = std::rotl((digest_ ^ word) * 0x9E3779B97F4A7C15, 29);
  };
  if (job_.product == Product::objects) {
    std::for_each_n(batch.objects, batch.range.count * job_.experiment().object_format().words,
                    add);
  }
  for (uint64_t s = 0; job_.product == Product::values && s < batch.range.count; ++s) {
    for (uint64_t c = 0; c < job_.layout.columns.size(); ++c)
      add(batch.values[c * batch.range.count + s]);
  }
}

bool Simulation::run_checked(uint64_t on_reference, const BatchReader& read) {
  struct Check {
    uint64_t samples;
    uint64_t* record;
    Simulation replay;
  };
  const Control replay_control{.stop = control_.stop};
  std::vector<Check> checks;
  const auto add_check = [&](BackendKind kind, uint64_t samples, uint64_t& record) {
    samples = round_up(min(samples, samples_), job_.unit());
    if (samples > 0)
      checks.push_back(
          {samples, &record, Simulation(job_, replay_control, kind, samples, samples)});
  };
  if (chosen_.kind == BackendKind::cuda) {
    const double affordable = kCpuReplaySeconds / cpu_seconds_per_sample(job_);
    add_check(BackendKind::cpu, static_cast<uint64_t>(std::clamp(affordable, 1.0, kMostCpuReplays)),
              sampling_.checked_on_cpu);
  }
  add_check(BackendKind::reference, on_reference, sampling_.checked_on_reference);

  const bool is_reversed = checks.size() == 2 && checks[0].samples > checks[1].samples;
  for (std::size_t k = 0; k < checks.size(); ++k) {
    auto& [samples, record, replay] = checks[is_reversed ? 1 - k : k];
    const auto digest_and_read = [&](const Batch& batch) {
      add_to_digest(batch);
      if (read) read(batch);
    };
    const Stopwatch replay_clock;
    if (!run_until(samples, digest_and_read)) return false;
    replay.restart({sampling_.first_sample, samples});
    if (time_limit_) replay.limit_time(*time_limit_ - sampling_.startup_seconds);
    const bool replayed =
        replay.run_until(samples, std::bind_front(&Simulation::add_to_digest, &replay));
    sampling_.check_seconds += replay_clock.seconds();
    if (!replayed) return false;
    if (replay.tally_ != tally_ || replay.digest_ != digest_) {
      throw CheckFailed(
          fmt::format("{} and {} disagree {} samples {} to {} of seed {}", sampling_.backend,
                      replay.sampling_.backend, name_difference(job_, tally_, replay.tally_),
                      sampling_.first_sample, sampling_.first_sample + samples - 1, job_.seed));
    }
    *record = samples;
  }
  return true;
}

bool Simulation::should_stop() const { return control_.stop_requested() || is_out_of_time(); }

void Simulation::report(double share_of_batch) {
  if (!control_.on_progress) return;
  const double seconds = clock_.seconds();
  if (seconds < last_report_ + kSecondsBetweenReports) return;
  last_report_ = seconds;
  const double samples =
      static_cast<double>(tally_.samples) + share_of_batch * static_cast<double>(running_.count);
  const double share =
      std::max(samples / static_cast<double>(samples_), time_limit_ ? seconds / *time_limit_ : 0);
  control_.on_progress({samples, seconds, std::min(share, 1.0)});
}

Sampling Simulation::sampling() const {
  Sampling sampling = sampling_;
  sampling.samples = tally_.samples;
  sampling.ending = tally_.samples == samples_  ? Ending::all_samples
                    : control_.stop_requested() ? Ending::interrupted
                                                : Ending::time_limit;
  sampling.seconds = clock_.seconds();
  sampling.transfer_seconds = chosen_.backend->transfer_seconds();
  return sampling;
}

}  // namespace foata
