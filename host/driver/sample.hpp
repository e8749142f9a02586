// The samples themselves, or a row of statistics for each: the very ones that `run` measures.
#pragma once

#include "host/driver/backend.hpp"
#include "host/driver/control.hpp"
#include "host/models/model.hpp"
#include "host/request/request.hpp"

namespace foata {

// What the batches will hold: the values of `statistics` if there are any, and objects otherwise.
struct SampleShape {
  uint64_t samples = 0;  // unless the job is stopped
  ObjectFormat object;
  std::vector<std::string> statistics;
  std::vector<ValueRange> ranges;
  uint64_t seed = 0;
};

class SampleSink {
 public:
  virtual ~SampleSink() = default;
  // Called once the request is known to be good.
  virtual void begin(const SampleShape& shape) = 0;
  virtual void write(const Batch& batch) = 0;
};

// Streams the samples in order, in memory that does not grow with their number. One sample unless
// the request says otherwise.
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
