// The chains on blocks, a point at a time.
#pragma once

#include "foata/models/partitions/block_cuts.hpp"
#include "host/reference/partitions/leaps.hpp"
#include "host/reference/processes/events.hpp"
#include "host/theory/partitions/weighted_blocks.hpp"

namespace foata::reference {

// A block of negative weight stops the chain when it empties.
class UpDown final : public DownUpChain {
 public:
  UpDown(const WeightedBlocks& start, bool is_up_first, bool takes_pairs,
         const Stream<Solo>& stream, const std::optional<LeapRule>& leaps);

  bool is_over(uint32_t wanted) const override;
  uint64_t value(uint32_t measure) const override;
  void write(std::span<uint32_t> words) const override;

 private:
  void take_step(Fraction<uint64_t> fraction) override;
  uint32_t size() const override;
  void wait(uint64_t steps) override { time_ += steps; }
  void leave(uint32_t leaver) override;
  void arrive(Fraction<uint64_t> fraction) override;

  bool has_points() const { return sizes_.size() > kFewBlocks; }
  void move_by_sizes(bool is_up, double uniform);
  void step_by_pair(uint64_t bits);
  uint32_t block_of_new_point(Fraction<uint64_t> fraction) const;
  void step_by_points(Fraction<uint64_t> fraction);
  void note_passages();

  const WeightedBlocks& start_;
  bool is_up_first_;
  bool takes_pairs_;
  uint64_t time_ = 0;
  std::vector<uint32_t> sizes_;
  std::vector<uint32_t> points_;  // the block of each, if the blocks are many
  uint64_t first_loss_ = kUnfinished;
  uint64_t fixation_ = kUnfinished;
  bool has_stopped_ = false;
};

class BirthDeath final : public Jumper {
 public:
  BirthDeath(const WeightedBlocks& start, bool ends_at_fixation, const Stream<Solo>& stream);

  double size() const override;
  double rate() const override;
  void jump(uint64_t fraction, double time) override;
  uint64_t value(uint32_t measure) const override;
  void write(std::span<uint32_t> words) const override;

 private:
  bool has_points() const { return sizes_.size() > kFewBlocks; }
  double weight_now(std::size_t block) const;
  double deficit() const;
  void jump_by_sizes(double place);
  void jump_by_points(double place);
  void note_fixation(double time);

  const WeightedBlocks& start_;
  bool ends_at_fixation_;
  Stream<Solo> stream_;
  std::vector<uint32_t> sizes_;
  std::vector<uint32_t> points_;
  uint64_t redraws_ = 0;
  uint64_t fixation_ = kUnfinished;
  uint64_t survivor_ = kUnfinished;
};

// A step is the time between two observations.
class BirthDeathLeaps final : public Stepper {
 public:
  BirthDeathLeaps(const WeightedBlocks& start, double interval, const Stream<Solo>& stream)
      : start_(start), interval_(interval), stream_(stream), sizes_(start.sizes) {}

  void step(uint64_t time) override;
  uint64_t value(uint32_t measure) const override;
  void write(std::span<uint32_t> words) const override;

 private:
  const WeightedBlocks& start_;
  double interval_;
  Stream<Solo> stream_;
  std::vector<uint32_t> sizes_;
};

}  // namespace foata::reference
