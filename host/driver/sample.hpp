// The samples themselves, or a row of statistics for each: the very ones that `run` measures.
#pragma once

#include "host/driver/simulation.hpp"

namespace foata {

// What the batches will hold: the values of `statistics` if there are any, and objects otherwise.
struct SampleShape {
  uint64_t samples = 0;  // unless the job is stopped
  ObjectFormat object;
  std::vector<std::string> statistics;
  std::vector<ValueRange> ranges;
  uint64_t seed = 0;

  // As an array, each sample is a row: of uint32 for objects and uint64 for statistics, or of
  // float64 if an entry can be real, a ratio or missing. The type is named as NumPy does.
  std::string_view entry_type() const;
  // A timed path is indexed by time and entry.
  std::vector<uint64_t> row_shape() const;
  uint64_t row_bytes() const;
  void copy_rows(const Batch& batch, void* rows) const;
};

// Draws samples in order, as they are asked for. One sample unless the request says otherwise.
class SampleStream {
 public:
  enum class Place { host, device };  // where the batches' objects are

  // The control must outlive it. Throws BadInput, and CheckFailed.
  SampleStream(const Request& request, const Control& control, Place place = Place::host);

  const SampleShape& shape() const { return shape_; }
  // Returns how many it drew: fewer than `count` at the end, or if it was stopped.
  uint64_t draw(uint64_t count, const BatchReader& read);
  Sampling sampling() const;

 private:
  Job job_;
  SampleShape shape_;
  Sampling checks_;
  std::optional<Simulation> simulation_;
};

class SampleSink {
 public:
  virtual ~SampleSink() = default;
  // Called once the request is known to be good.
  virtual void begin(const SampleShape& shape) = 0;
  virtual void write(const Batch& batch) = 0;
};

// Streams all the samples, in memory that does not grow with their number.
Sampling sample(const Request& request, SampleSink& sink, const Control& control = {});

struct Objects {
  uint64_t words_each = 0;
  std::vector<uint32_t> words;
  Sampling sampling;

  std::span<const uint32_t> operator[](uint64_t sample) const {
    return std::span(words).subspan(sample * words_each, words_each);
  }
};

// All the objects at once. Throws BadInput if they would not fit in memory.
Objects sample_objects(Request request, const Control& control = {});

}  // namespace foata
