#include "host/models/sequences/emitter.hpp"

namespace foata {

SequenceEmitter::SequenceEmitter(const ParameterTexts& parameters, uint64_t seed,
                                 uint64_t first_sample)
    : setup_(Parameters(sequences::no_repeat_parameters(), parameters, Use::sampling)),
      drawing_(setup_.design),
      seed_(seed),
      next_sample_(first_sample) {}

std::optional<std::string_view> SequenceEmitter::next() {
  if (position_ == 0) sequence_ = drawing_.on_reference(stream_of(seed_, next_sample_++)).sequence;
  if (position_ < sequence_.size()) return setup_.labels[sequence_[position_++] - 1];
  position_ = 0;
  return std::nullopt;
}

}  // namespace foata
