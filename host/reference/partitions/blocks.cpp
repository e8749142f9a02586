#include "host/reference/partitions/blocks.hpp"

#include "foata/models/partitions/birth_death.hpp"
#include "foata/models/partitions/few_blocks.hpp"
#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {
namespace {

using Sizes = std::vector<uint32_t>;

uint64_t total_of(const Sizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), uint64_t{0});
}

uint64_t filled_blocks(const Sizes& sizes) {
  return sizes.size() - static_cast<uint64_t>(std::ranges::count(sizes, 0U));
}

uint64_t unlike_pairs(const Sizes& sizes) {
  const uint64_t total = total_of(sizes);
  uint64_t pairs = 0;
  for (const uint64_t size : sizes) pairs += size * (total - size);
  return pairs;
}

// From 1.
uint64_t number_of(const Sizes& sizes, Sizes::const_iterator block) {
  return static_cast<uint64_t>(block - sizes.begin()) + 1;
}

}  // namespace

UpDown::UpDown(const WeightedBlocks& start, bool is_up_first, const Stream<Solo>& stream)
    : start_(start), is_up_first_(is_up_first), stream_(stream), sizes_(start.sizes) {
  for (uint32_t block = 0; start.count() > kFewBlocks && block < start.count(); ++block) {
    points_.insert(points_.end(), sizes_[block], block);
  }
  note_passages(0);
}

void UpDown::move_by_sizes(bool is_up, double uniform) {
  const double place =
      uniform * (static_cast<double>(total_of(sizes_)) + (is_up ? start_.total_weight() : 0));
  std::size_t block = 0;
  double points = sizes_[0];
  double weight = start_.weights[0];
  while (place >= points + (is_up ? weight : 0)) {
    points += sizes_.at(++block);
    weight += start_.weights[block];
  }
  if (is_up) {
    ++sizes_[block];
  } else {
    has_stopped_ = --sizes_[block] == 0 && start_.weights[block] < 0;
  }
}

void UpDown::step_by_points(uint64_t time) {
  auto fraction = fraction_at(stream_, time);
  const uint32_t deleted = fraction.take_below(low(points_.size()) + is_up_first_);
  if (!is_up_first_) points_.erase(points_.begin() + deleted);
  const auto points = static_cast<double>(points_.size());
  const double place = fraction.real() * (points + start_.total_weight());
  uint32_t gainer = 0;
  if (place < points) {
    gainer = points_[static_cast<std::size_t>(place)];
  } else {
    for (double weight = start_.weights[0]; place >= points + weight;) {
      weight += start_.weights.at(++gainer);
    }
  }
  if (!is_up_first_) {
    points_.insert(points_.begin() + deleted, gainer);
  } else if (deleted < points_.size()) {
    points_[deleted] = gainer;
  }
  std::ranges::fill(sizes_, 0);
  for (const uint32_t block : points_) ++sizes_[block];
}

void UpDown::step(uint64_t time) {
  if (points_.empty()) {
    const uint32_t word =
        low(stream_.block(Purpose::leading_bits, low(time / 4), high(time / 4))[time % 4]);
    const auto rest = stream_.block(Purpose::trailing_bits, low(time), high(time));
    move_by_sizes(is_up_first_, uniform_of_move<0>(word, rest));
    if (!has_stopped_) move_by_sizes(!is_up_first_, uniform_of_move<1>(word, rest));
  } else {
    step_by_points(time);
  }
  note_passages(time + 1);
}

void UpDown::note_passages(uint64_t time) {
  if (has_stopped_) first_loss_ = time;
  if (!start_.is_neutral()) return;
  if (filled_blocks(sizes_) < sizes_.size()) first_loss_ = min(first_loss_, time);
  if (filled_blocks(sizes_) == 1) fixation_ = min(fixation_, time);
}

bool UpDown::is_over(uint32_t wanted) const {
  return has_stopped_ ||
         (UpDownRule::wants_only_first_loss(wanted) ? first_loss_ : fixation_) != kUnfinished;
}

uint64_t UpDown::value(uint32_t measure) const {
  const auto largest = std::ranges::max_element(sizes_);
  const std::array<uint64_t, UpDownRule::kValues> values{
      unlike_pairs(sizes_),
      sizes_[0],
      *largest,
      filled_blocks(sizes_),
      first_loss_,
      fixation_,
      fixation_ == kUnfinished ? kUnfinished : number_of(sizes_, largest),
      has_stopped_ ? number_of(sizes_, std::ranges::find(sizes_, 0U)) : kUnfinished};
  return values.at(measure);
}

void UpDown::write(std::span<uint32_t> words) const { std::ranges::copy(sizes_, words.begin()); }

BirthDeath::BirthDeath(const WeightedBlocks& start, bool ends_at_fixation)
    : start_(start), ends_at_fixation_(ends_at_fixation), sizes_(start.sizes) {
  note_fixation(0);
}

double BirthDeath::size() const { return static_cast<double>(total_of(sizes_)); }

double BirthDeath::birth_rate(std::size_t block) const {
  const double weight = start_.weights[block];
  return sizes_[block] == 0 && weight <= 0 ? 0 : sizes_[block] + weight;
}

double BirthDeath::rate() const {
  if (ends_at_fixation_ && fixation_ != kUnfinished) return 0;
  double sum = 0;
  for (std::size_t block = 0; block < sizes_.size(); ++block) {
    sum += sizes_[block];
    sum += birth_rate(block);
  }
  return sum;
}

void BirthDeath::jump(uint64_t fraction, double time) {
  const double place = open_uniform(fraction >> 32, fraction) * rate();
  double sum = 0;
  for (std::size_t block = 0; sum <= place; ++block) {
    sum += sizes_.at(block);
    if (place < sum) {
      --sizes_[block];
    } else {
      sum += birth_rate(block);
      sizes_[block] += place < sum;
    }
  }
  note_fixation(time);
}

void BirthDeath::note_fixation(double time) {
  if (fixation_ != kUnfinished || filled_blocks(sizes_) > 1) return;
  fixation_ = bits_of(time);
  survivor_ = number_of(sizes_, std::ranges::max_element(sizes_));
}

uint64_t BirthDeath::value(uint32_t measure) const {
  const uint64_t last_share = start_.can_fix() ? bits_of(survivor_ == 1 ? 1.0 : 0.0) : kUnfinished;
  const double points = size();
  const std::array<uint64_t, BirthDeathRule::kValues> values{
      total_of(sizes_),
      points > 0 ? bits_of(sizes_[0] / points) : last_share,
      bits_of(points > 0 ? static_cast<double>(unlike_pairs(sizes_)) / (points * points) : 0),
      filled_blocks(sizes_),
      fixation_,
      survivor_};
  return values.at(measure);
}

void BirthDeath::write(std::span<uint32_t> words) const {
  std::ranges::copy(sizes_, words.begin());
}

}  // namespace foata::reference
