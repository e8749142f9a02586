// The chains on blocks, a point at a time.
#pragma once

#include "host/reference/processes/events.hpp"
#include "host/theory/partitions/weighted_blocks.hpp"

namespace foata::reference {

// A block of negative weight stops the chain when it empties.
class UpDown final : public Stepper {
 public:
  UpDown(const WeightedBlocks& start, bool is_up_first, const Stream<Solo>& stream);

  void step(uint64_t time) override;
  bool is_over(uint32_t wanted) const override;
  uint64_t value(uint32_t measure) const override;
  void write(std::span<uint32_t> words) const override;

 private:
  void move_by_sizes(bool is_up, double uniform);
  void step_by_points(uint64_t time);
  void note_passages(uint64_t time);

  const WeightedBlocks& start_;
  bool is_up_first_;
  Stream<Solo> stream_;
  std::vector<uint32_t> sizes_;
  std::vector<uint32_t> points_;  // the block of each, if the blocks are many
  uint64_t first_loss_ = kUnfinished;
  uint64_t fixation_ = kUnfinished;
  bool has_stopped_ = false;
};

class BirthDeath final : public Jumper {
 public:
  BirthDeath(const WeightedBlocks& start, bool ends_at_fixation);

  double size() const override;
  double rate() const override;
  void jump(uint64_t fraction, double time) override;
  uint64_t value(uint32_t measure) const override;
  void write(std::span<uint32_t> words) const override;

 private:
  double birth_rate(std::size_t block) const;
  void note_fixation(double time);

  const WeightedBlocks& start_;
  bool ends_at_fixation_;
  std::vector<uint32_t> sizes_;
  uint64_t fixation_ = kUnfinished;
  uint64_t survivor_ = kUnfinished;
};

}  // namespace foata::reference
