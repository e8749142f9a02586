#include "host/reference/partitions/diffusions.hpp"

#include <algorithm>
#include <numeric>

#include "foata/models/partitions/bessel_clock.hpp"
#include "foata/models/partitions/wright_fisher.hpp"

namespace foata::reference {
namespace {

// The chance behind one step of one squared Bessel process.
class BesqDraws {
 public:
  BesqDraws(const Stream<Solo>& stream, uint64_t number, double dimension)
      : stream_(stream), number_(number), dimension_(dimension) {
    const double degrees = dimension < 2 ? 2 - dimension : dimension - 1;
    chi_squared_ = std::max(2 * draw_gamma(draw_at(stream, 3 * number), degrees / 2),
                            BesqStep::kLeastChiSquared);
  }

  bool hits_zero(double start, double length) const {
    return dimension_ < 2 && start <= length * chi_squared_;
  }
  double time_to_zero(double start) const { return start / chi_squared_; }

  double value_after(double start, double length, bool absorbs) const {
    if (hits_zero(start, length)) {
      if (absorbs) return 0;
      const double left = std::max(length - time_to_zero(start), 0.0);
      return 2 * left * draw_gamma(draw_at(stream_, 3 * number_ + 2), dimension_ / 2);
    }
    const auto [along, across] = draw_normals(draw_at(stream_, 3 * number_ + 1));
    if (dimension_ < 2) start -= length * chi_squared_;
    const double radius = sqrt(start) + sqrt(length) * along;
    return radius * radius + length * (dimension_ < 2 ? across * across : chi_squared_);
  }

 private:
  Stream<Solo> stream_;
  uint64_t number_;
  double dimension_;
  double chi_squared_;
};

class BesqTrajectory final : public Stepper {
 public:
  BesqTrajectory(const Stream<Solo>& stream, const BesqLaw& law, double length)
      : stream_(stream), law_(law), length_(length), value_(law.start) {}

  void step(uint64_t time) override {
    const BesqDraws draws(stream_, time, law_.dimension);
    if (!lifetime_ && draws.hits_zero(value_, length_)) {
      lifetime_ =
          static_cast<double>(time) * length_ + std::min(draws.time_to_zero(value_), length_);
    }
    value_ = draws.value_after(value_, length_, law_.absorbs);
  }

  bool is_over(uint32_t /*wanted*/) const override { return law_.absorbs && lifetime_; }

  uint64_t value(uint32_t measure) const override {
    if (measure == Besq::kValue) return bits_of(value_);
    if (measure == Besq::kAbsorbed) return law_.absorbs && value_ == 0 ? 1 : 0;
    return lifetime_ ? bits_of(*lifetime_) : kUnfinished;
  }

  void write(std::span<uint32_t> words) const override { write_reals({&value_, 1}, words); }

 private:
  Stream<Solo> stream_;
  BesqLaw law_;
  double length_;
  double value_;
  std::optional<double> lifetime_;
};

class SharesTrajectory : public Stepper {
 public:
  SharesTrajectory(const Stream<Solo>& words, const WrightFisherLaw& law)
      : stream(words), weights(law.weights), shares(law.shares), is_neutral_(law.is_neutral()) {}

  bool is_over(uint32_t /*wanted*/) const final { return end_time != kUnfinished; }

  uint64_t value(uint32_t measure) const final {
    if (measure == Shares::kFirstShare) return bits_of(shares[0]);
    if (measure == Shares::kEndTime) return end_time;
    if (measure == Shares::kEndBlock) return end_block;
    double differ = 0;
    for (const double share : shares) differ += share * (1 - share);
    return bits_of(differ);
  }

  void write(std::span<uint32_t> words) const final { write_reals(shares, words); }

 protected:
  void take_shares_of(const std::vector<double>& masses, uint64_t time) {
    const double sum = std::accumulate(masses.begin(), masses.end(), 0.0);
    std::ranges::transform(masses, shares.begin(), [&](double mass) { return mass / sum; });
    if (is_neutral_ && std::ranges::count(shares, 0.0) + 1 == std::ssize(shares)) {
      end_time = time + 1;
      end_block = static_cast<uint64_t>(std::ranges::max_element(shares) - shares.begin()) + 1;
    }
  }

  Stream<Solo> stream;
  std::vector<double> weights;
  std::vector<double> shares;
  uint64_t end_time = kUnfinished;
  uint64_t end_block = kUnfinished;

 private:
  bool is_neutral_;
};

class WrightFisherTrajectory final : public SharesTrajectory {
 public:
  WrightFisherTrajectory(const Stream<Solo>& words, const WrightFisherLaw& law,
                         std::span<const double> bounds, double fewest_lines)
      : SharesTrajectory(words, law), bounds_(bounds), fewest_lines_(fewest_lines) {}

  void step(uint64_t time) override {
    const uint64_t first = 2 * time * shares.size();
    const double uniform = draw_uniform(draw_at(stream, first));
    double lines = fewest_lines_ + static_cast<double>(std::ranges::upper_bound(bounds_, uniform) -
                                                       bounds_.begin());
    std::vector<ScaledReal<double>> gammas;
    for (auto share = shares.begin(); share != shares.end(); ++share) {
      const uint64_t i = gammas.size();
      const double rest = std::accumulate(shares.rbegin(), std::make_reverse_iterator(share), 0.0);
      const double own = share + 1 == shares.end()
                             ? lines
                             : draw_binomial(draw_at(stream, first + 2 * i + 2), lines,
                                             *share / std::max(rest, WrightFisher::kLeastRest));
      lines -= own;
      gammas.push_back(draw_scaled_gamma(draw_at(stream, first + 2 * i + 1), own + weights[i]));
    }
    const double largest = std::ranges::max(gammas, {}, &ScaledReal<double>::exponent).exponent;
    std::vector<double> masses(gammas.size());
    std::ranges::transform(gammas, masses.begin(), [&](const ScaledReal<double>& gamma) {
      return gamma.factor * exp(gamma.exponent - largest);
    });
    take_shares_of(masses, time);
  }

 private:
  std::span<const double> bounds_;
  double fewest_lines_;
};

class BesselClockTrajectory final : public SharesTrajectory {
 public:
  BesselClockTrajectory(const Stream<Solo>& words, const WrightFisherLaw& law, double length,
                        double unit)
      : SharesTrajectory(words, law), length_(length), unit_(unit) {}

  void step(uint64_t time) override {
    for (uint32_t attempt = 0; attempt < BesselClock::kAttempts; ++attempt) {
      if (try_step(time, (time * BesselClock::kAttempts + attempt) * shares.size())) return;
    }
  }

 private:
  bool try_step(uint64_t time, uint64_t first) {
    std::vector<BesqDraws> draws;
    double taken = length_;
    std::optional<uint64_t> lost;
    for (uint64_t i = 0; i < shares.size(); ++i) {
      draws.emplace_back(stream, first + i, 2 * weights[i]);
      const double death = draws[i].time_to_zero(shares[i]) * BesselClock::kJustAfter;
      if (weights[i] < 0 && death < taken) {
        taken = death;
        lost = i;
      }
    }
    std::vector<double> masses(shares.size());
    for (uint64_t i = 0; i < shares.size(); ++i) {
      masses[i] = draws[i].value_after(shares[i], taken, weights[i] <= 0);
    }
    if (std::ranges::max(masses) == 0) return false;
    take_shares_of(masses, time);
    if (lost) {
      end_time = bits_of((static_cast<double>(time) + taken / length_) * unit_);
      end_block = *lost + 1;
    }
    return true;
  }

  double length_;
  double unit_;
};

}  // namespace

std::unique_ptr<Stepper> besq_trajectory(const Stream<Solo>& stream, const BesqLaw& law,
                                         double length) {
  return std::make_unique<BesqTrajectory>(stream, law, length);
}

std::unique_ptr<Stepper> wright_fisher_trajectory(const Stream<Solo>& stream,
                                                  const WrightFisherLaw& law,
                                                  std::span<const double> bounds,
                                                  double fewest_lines) {
  return std::make_unique<WrightFisherTrajectory>(stream, law, bounds, fewest_lines);
}

std::unique_ptr<Stepper> bessel_clock_trajectory(const Stream<Solo>& stream,
                                                 const WrightFisherLaw& law, double length,
                                                 double unit) {
  return std::make_unique<BesselClockTrajectory>(stream, law, length, unit);
}

}  // namespace foata::reference
