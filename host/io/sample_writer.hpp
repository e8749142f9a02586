// Writes samples as text, CSV or NPY while they are drawn.
#pragma once

#include <memory>

#include "host/driver/sample.hpp"
#include "host/io/output_file.hpp"

namespace foata {

class SampleWriter : public SampleSink {
 public:
  // After the last batch; `samples` may be fewer than were announced.
  virtual void end(uint64_t /*samples*/) {}
};

// A sample a line, its entries apart by spaces, and the states of a timed path by tabs.
std::unique_ptr<SampleWriter> make_text_writer(OutputFile& file, uint32_t threads);
// The same with commas, under a header. A timed path has a line for each state, which starts with
// the sample's index and the time.
std::unique_ptr<SampleWriter> make_csv_writer(OutputFile& file, uint32_t threads);
// An array with a row for each sample.
std::unique_ptr<SampleWriter> make_npy_writer(OutputFile& file);

}  // namespace foata
