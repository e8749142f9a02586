#include "host/reference/partitions/blocks.hpp"

#include "foata/core/counting_draws.hpp"
#include "foata/models/partitions/many_birth_death.hpp"
#include "foata/models/partitions/pair_steps.hpp"
#include "foata/models/partitions/two_moves.hpp"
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

// The block of each point, if the blocks are many.
Sizes points_of(const Sizes& sizes) {
  Sizes points;
  for (uint32_t block = 0; sizes.size() > kFewBlocks && block < sizes.size(); ++block) {
    points.insert(points.end(), sizes[block], block);
  }
  return points;
}

// The last point takes its place.
void remove_point(uint32_t point, Sizes& points, Sizes& sizes) {
  --sizes[points.at(point)];
  points[point] = points.back();
  points.pop_back();
}

void add_point(uint32_t block, Sizes& points, Sizes& sizes) {
  ++sizes.at(block);
  points.push_back(block);
}

// From 1.
uint64_t number_of(const Sizes& sizes, Sizes::const_iterator block) {
  return static_cast<uint64_t>(block - sizes.begin()) + 1;
}

uint64_t poissonized_value(uint32_t measure, const Sizes& sizes, bool can_fix, uint64_t fixation,
                           uint64_t survivor) {
  const uint64_t last_share = can_fix ? bits_of(survivor == 1 ? 1.0 : 0.0) : kUnfinished;
  const auto points = static_cast<double>(total_of(sizes));
  double pairs = 0;
  for (const double own : sizes) pairs += own * (points - own);
  const std::array<uint64_t, BirthDeathRule::kValues> values{
      total_of(sizes),
      points > 0 ? bits_of(sizes[0] / points) : last_share,
      bits_of(points > 0 ? pairs / (points * points) : 0),
      filled_blocks(sizes),
      fixation,
      survivor};
  return values.at(measure);
}

}  // namespace

UpDown::UpDown(const WeightedBlocks& start, bool is_up_first, bool takes_pairs,
               const Stream<Solo>& stream, const std::optional<LeapRule>& leaps)
    : DownUpChain(stream, leaps),
      start_(start),
      is_up_first_(is_up_first),
      takes_pairs_(takes_pairs),
      sizes_(start.sizes),
      points_(points_of(sizes_)) {
  note_passages();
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

void UpDown::step_by_pair(uint64_t bits) {
  const uint64_t points = total_of(sizes_) + is_up_first_;
  const auto pair = static_cast<uint64_t>(Uint128{bits << 1} * (points * (points - 1) / 2) >> 64);
  uint64_t pairs = 0;
  for (std::size_t earlier = 0; earlier < sizes_.size(); ++earlier) {
    for (std::size_t later = earlier + 1; later < sizes_.size(); ++later) {
      pairs += widen(sizes_[earlier]) * sizes_[later];
      if (pair >= pairs) continue;
      ++sizes_[bits >> 63 == 1 ? later : earlier];
      --sizes_[bits >> 63 == 1 ? earlier : later];
      return;
    }
  }
}

uint32_t UpDown::block_of_new_point(Fraction<uint64_t> fraction) const {
  if (start_.is_neutral()) return points_[fraction.take_below(low(points_.size()))];
  const auto points = static_cast<double>(points_.size());
  const double place = fraction.real() * (points + start_.total_weight());
  if (place < points) return points_[static_cast<std::size_t>(place)];
  uint32_t block = 0;
  for (double weight = start_.weights[0]; place >= points + weight;) {
    weight += start_.weights.at(++block);
  }
  return block;
}

void UpDown::step_by_points(Fraction<uint64_t> fraction) {
  const uint32_t deleted = fraction.take_below(low(points_.size()) + is_up_first_);
  if (!is_up_first_) points_.erase(points_.begin() + deleted);
  const uint32_t gainer = block_of_new_point(fraction);
  if (!is_up_first_) {
    points_.insert(points_.begin() + deleted, gainer);
  } else if (deleted < points_.size()) {
    points_[deleted] = gainer;
  }
  std::ranges::fill(sizes_, 0);
  for (const uint32_t block : points_) ++sizes_[block];
}

void UpDown::take_step(Fraction<uint64_t> fraction) {
  const auto rest = stream().block(Purpose::trailing_bits, low(time_), high(time_));
  if (takes_pairs_) {
    const uint32_t word = low(fraction_at(stream(), time_ / 2).leading);
    step_by_pair(bits_of_pair(word << time_ % 2 * 16, rest));
  } else if (has_points()) {
    step_by_points(fraction);
  } else {
    move_by_sizes(is_up_first_, uniform_of_move<0>(low(fraction.leading), rest));
    if (!has_stopped_)
      move_by_sizes(!is_up_first_, uniform_of_move<1>(low(fraction.leading), rest));
  }
  ++time_;
  note_passages();
}

uint32_t UpDown::size() const { return low(total_of(sizes_)); }

void UpDown::leave(uint32_t leaver) {
  if (has_points()) {
    remove_point(leaver - 1, points_, sizes_);
  } else {
    std::size_t block = 0;
    for (; leaver > sizes_.at(block); ++block) leaver -= sizes_[block];
    --sizes_[block];
  }
  ++time_;
  note_passages();
}

void UpDown::arrive(Fraction<uint64_t> fraction) {
  if (!has_points()) return move_by_sizes(true, fraction.real());
  add_point(block_of_new_point(fraction), points_, sizes_);
}

void UpDown::note_passages() {
  if (has_stopped_) first_loss_ = time_;
  if (!start_.is_neutral()) return;
  if (filled_blocks(sizes_) < sizes_.size()) first_loss_ = min(first_loss_, time_);
  if (filled_blocks(sizes_) == 1) fixation_ = min(fixation_, time_);
}

// A leap that has begun is finished first.
bool UpDown::is_over(uint32_t wanted) const {
  const uint64_t passage = UpDownRule::wants_only_first_loss(wanted) ? first_loss_ : fixation_;
  return has_stopped_ || (passage != kUnfinished && size() == start_.points());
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

BirthDeath::BirthDeath(const WeightedBlocks& start, bool ends_at_fixation,
                       const Stream<Solo>& stream)
    : start_(start),
      ends_at_fixation_(ends_at_fixation),
      stream_(stream),
      sizes_(start.sizes),
      points_(points_of(sizes_)) {
  note_fixation(0);
}

double BirthDeath::size() const { return static_cast<double>(total_of(sizes_)); }

double BirthDeath::weight_now(std::size_t block) const {
  return sizes_[block] == 0 && start_.weights[block] < 0 ? 0 : start_.weights[block];
}

double BirthDeath::deficit() const {
  uint64_t units = 0;
  for (std::size_t block = 0; block < sizes_.size(); ++block)
    units += deficit_of(weight_now(block));
  return static_cast<double>(units) * kDeficitUnit;
}

double BirthDeath::rate() const {
  if (ends_at_fixation_ && fixation_ != kUnfinished) return 0;
  double sum = 0;
  for (std::size_t block = 0; block < sizes_.size(); ++block) {
    sum += has_points() ? max(weight_now(block), 0.0) : weight_now(block);
  }
  return has_points() ? 2 * size() + (sum - deficit()) : size() + (size() + sum);
}

void BirthDeath::jump_by_sizes(double place) {
  const bool is_birth = place >= size();
  std::size_t block = 0;
  double points = sizes_[0];
  double weight = weight_now(0);
  while (place >= points + (is_birth ? size() + weight : 0)) {
    points += sizes_.at(++block);
    weight += weight_now(block);
  }
  sizes_[block] = is_birth ? sizes_[block] + 1 : sizes_[block] - 1;
}

void BirthDeath::jump_by_points(double place) {
  const double n = size();
  if (place < n) return remove_point(static_cast<uint32_t>(place), points_, sizes_);
  if (place >= 2 * n - deficit()) {
    uint32_t block = 0;
    for (double sum = max(weight_now(0), 0.0); place - (2 * n - deficit()) >= sum;) {
      sum += max(start_.weights.at(++block), 0.0);
    }
    return add_point(block, points_, sizes_);
  }
  double parent = deficit() == 0 ? place - n : (place - n) / (n - deficit()) * n;
  for (;; parent = draw_uniform(draw_at(stream_, redraws_++)) * n) {
    const uint32_t block = points_.at(static_cast<std::size_t>(parent));
    if ((parent - floor(parent)) * sizes_[block] < sizes_[block] + weight_now(block)) {
      return add_point(block, points_, sizes_);
    }
  }
}

void BirthDeath::jump(uint64_t fraction, double time) {
  const double place = open_uniform(fraction >> 32, fraction) * rate();
  if (has_points()) {
    jump_by_points(place);
  } else {
    jump_by_sizes(place);
  }
  note_fixation(time);
}

void BirthDeath::note_fixation(double time) {
  if (fixation_ != kUnfinished || filled_blocks(sizes_) > 1) return;
  fixation_ = bits_of(time);
  survivor_ = number_of(sizes_, std::ranges::max_element(sizes_));
}

uint64_t BirthDeath::value(uint32_t measure) const {
  return poissonized_value(measure, sizes_, start_.can_fix(), fixation_, survivor_);
}

void BirthDeath::write(std::span<uint32_t> words) const {
  std::ranges::copy(sizes_, words.begin());
}

void BirthDeathLeaps::step(uint64_t time) {
  for (uint32_t block = 0; block < sizes_.size(); ++block) {
    const auto source = [&](uint32_t j) { return draw_at(stream_, block, 3 * low(time) + j); };
    const double lines = draw_binomial(source(0), sizes_[block], 1 / (1 + interval_));
    const double mean = draw_gamma(source(1), lines + start_.weights[block]) * interval_;
    sizes_[block] = static_cast<uint32_t>(lines + draw_poisson(source(2), mean));
  }
}

uint64_t BirthDeathLeaps::value(uint32_t measure) const {
  return poissonized_value(measure, sizes_, start_.can_fix(), kUnfinished, kUnfinished);
}

void BirthDeathLeaps::write(std::span<uint32_t> words) const {
  std::ranges::copy(sizes_, words.begin());
}

}  // namespace foata::reference
