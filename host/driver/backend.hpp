// What the driver asks of cuda, cpu and reference alike.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "host/models/plan.hpp"
#include "host/request/sample_range.hpp"
#include "host/tally/layout.hpp"

namespace foata {

struct UnitLayout;

// What to bring back from each batch.
struct Work {
  uint64_t seed = 0;
  uint64_t samples = 0;  // at most, over all batches
  const TallyLayout* layout = nullptr;
  bool tallies = false;
  bool values = false;
  bool objects = false;
  bool objects_on_device = false;     // a batch then points into the GPU's memory
  Coupling coupling;                  // every range of samples is made of its whole units
  const UnitLayout* units = nullptr;  // an estimator's further sums, among the tally's counts
};

// Valid until the back end's next `finish`.
struct Batch {
  SampleRange range;
  const uint64_t* cells = nullptr;
  const uint64_t* values = nullptr;  // column c of sample s is at c * range.count + s
  const uint32_t* objects = nullptr;
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  // Any thread may ask.
  virtual bool should_stop() const = 0;
  // Only on the thread that called `finish`.
  virtual void report(double share_of_batch) = 0;
};

struct Unwatched final : Watcher {
  bool should_stop() const override { return false; }
  void report(double /*share_of_batch*/) override {}
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string hardware() const = 0;
  // The fewest samples that keep the hardware busy, and the most that memory allows.
  virtual uint64_t granule() const = 0;
  virtual uint64_t capacity() const = 0;
  // A batch is worth growing to this many samples, however long they take.
  virtual uint64_t best_batch() const { return granule(); }
  virtual double transfer_seconds() const { return 0; }

  // The driver starts a batch before it reads the last one, so that a device need not wait. The
  // indices of a batch share their high 32 bits.
  virtual void start(SampleRange range) = 0;
  // Empty if the watcher stopped it.
  virtual std::optional<Batch> finish(Watcher& watcher) = 0;
};

inline uint64_t output_bytes_per_sample(const Work& work, uint64_t object_words) {
  return (work.values ? work.layout->columns.size() * sizeof(uint64_t) : 0) +
         (work.objects ? object_words * sizeof(uint32_t) : 0);
}

}  // namespace foata
