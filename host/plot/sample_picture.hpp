// A figure of samples as they stream by, in memory that does not grow with their number.
#pragma once

#include "host/driver/sample.hpp"
#include "host/plot/figure.hpp"

namespace foata::plot {

// Draws the first few paths or objects that have a picture of their own, one diagram as its points,
// or an overlay of diagrams as a heat map.
class SamplePicture final : public SampleSink {
 public:
  void begin(const SampleShape& shape) override;
  void write(const Batch& batch) override;

  // After at least one sample.
  Figure figure(const std::string& caption) const;

 private:
  Figure paths(const std::string& caption) const;
  Panel overlay() const;
  std::size_t cell_of(uint64_t index) const { return index * cells_ / format_.words; }

  ObjectFormat format_;
  uint64_t seed_ = 0;
  uint64_t samples_ = 0;
  std::vector<Trace> first_;  // the first samples, as points
  std::size_t cells_ = 0;     // a side of the overlay
  std::vector<uint64_t> counts_;
  std::vector<Panel> own_pictures_;
};

}  // namespace foata::plot
