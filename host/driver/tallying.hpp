// A run's tally as it grows: the samples that a ledger held, and those that are drawn now.
#pragma once

#include "host/driver/workforce.hpp"
#include "host/ledger/account.hpp"

namespace foata {

class Tallying {
 public:
  // The control must outlive it. Throws BadInput, also if the ledger does not go with the request.
  Tallying(Request request, const Control& control, std::string_view label);

  const Job& job() const { return *job_; }
  const Tally& tally() const { return tally_; }
  // The samples that fall to this shard. A closed ledger leaves none.
  uint64_t share() const { return share_.count; }

  // About how many of the share the run will end with. It steers the choice of back end and the
  // progress shown.
  void expect(uint64_t samples) { expected_ = samples; }
  // Draws those among the first `samples` of the share that are missing, and at least up to the
  // last one that is held. Returns false if it was stopped first.
  bool reach(uint64_t samples);

  // Kept with the tally, so that a resumed run judges its target error where it would have.
  uint64_t& next_look() { return record_.next_look; }

  // Leaves the tally in the ledger.
  Sampling finish(bool met_target);

 private:
  bool is_closed() const;
  void resume(RunRecord saved);
  void draw(SampleRange range);
  void add_drawn(SampleRange range, Tally& tally, SampleSet& samples) const;
  Provenance provenance() const;
  void keep(const Tally& tally, const SampleSet& samples) const;
  void show(const Progress& of_range) const;

  Stopwatch clock_;
  Request request_;
  const Control& control_;
  Control inner_control_;
  std::string key_;
  std::optional<RunRecord> saved_;
  std::unique_ptr<Job> job_;
  SampleRange share_;
  RunRecord record_;  // without cells, and with the provenance of the earlier samples
  Tally tally_;
  uint64_t earlier_samples_ = 0;
  uint64_t expected_ = 0;
  std::unique_ptr<Workforce> workforce_;
};

}  // namespace foata
