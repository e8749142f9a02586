// The items of `foata sample no-repeat`, one at a time.
#pragma once

#include "host/models/sequences/drawing.hpp"
#include "host/models/sequences/setup.hpp"

namespace foata {

class SequenceEmitter {
 public:
  // The parameters are the model's, by name and as typed. Throws BadInput.
  SequenceEmitter(const ParameterTexts& parameters, uint64_t seed, uint64_t first_sample = 0);

  // The next item's label. It is empty once after each sequence, and then the next one starts.
  std::optional<std::string_view> next();

 private:
  sequences::Setup setup_;
  sequences::Drawing drawing_;
  uint64_t seed_;
  uint64_t next_sample_;
  // Drawn whole when its first item is asked for, as an attempt that fails cannot take items back.
  reference::Sequence sequence_;
  std::size_t position_ = 0;
};

}  // namespace foata
