#include "host/theory/sequences/insertion_table.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "host/theory/markov/magnitude.hpp"

namespace foata::sequences {
namespace {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;
using markov::Magnitude;
using std::int64_t;

template <class Number>
Number whole(int64_t value) {
  if constexpr (std::is_same_v<Number, Magnitude>) {
    return Magnitude(static_cast<double>(value));
  } else {
    return value;
  }
}

// A function of b that is 0 outside its band.
template <class Number>
struct Row {
  int64_t first = 0;
  std::vector<Number> values;

  Number times(int64_t bad, const Number& factor) const {
    const auto index = static_cast<std::size_t>(bad - first);
    return index < values.size() ? values[index] * factor : Number();
  }
};

constexpr auto kIgnoreTerms = [](const auto&... /*terms*/) {};

}  // namespace

InsertionTable::InsertionTable(const Counts& counts, bool is_ring)
    : is_ring_(is_ring), items_(items_in(counts)), order_(counts.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, std::greater{}, [&](uint32_t kind) { return counts[kind]; });
  first_copies_ = counts[order_.front()];

  uint32_t length = first_copies_;
  Band start{length - !is_ring, length - !is_ring};
  for (std::size_t k = 1; k < order_.size(); ++k) {
    Stage stage{.length = length, .gaps = length + !is_ring, .copies = counts[order_[k]]};
    Band after{items_, 0};
    for (int64_t picks = 0; picks <= stage.copies; ++picks) {
      const Band band{std::max<int64_t>(start.first - picks, 0),
                      std::min(start.last, min(stage.gaps, items_ - length) - picks)};
      stage.bands.push_back(band);
      if (picks == 0 || band.size() == 0) continue;
      after.first = std::min(after.first, band.first + stage.copies - picks);
      after.last = std::max(after.last, band.last + stage.copies - picks);
    }
    start = after;
    length += stage.copies;
    stages_.push_back(std::move(stage));
  }
}

uint64_t InsertionTable::Stage::entries() const {
  uint64_t total = 0;
  for (const Band& band : bands) total += band.size();
  return total;
}

uint64_t InsertionTable::entries() const {
  uint64_t total = 0;
  for (const Stage& stage : stages_) total += stage.entries();
  return total;
}

uint64_t InsertionTable::gaps_in_all() const {
  uint64_t total = 0;
  for (const Stage& stage : stages_) total += stage.gaps;
  return total;
}

template <class Number, class VisitTerms>
Number InsertionTable::sum_backward(VisitTerms visit) const {
  Row<Number> finished{0, {whole<Number>(1)}};
  for (auto stage = stages_.rbegin(); stage != stages_.rend(); ++stage) {
    const int64_t copies = stage->copies;
    auto lah = whole<Number>(1);
    auto orders = whole<Number>(1);
    Row<Number> next;
    for (int64_t picks = copies; picks >= 0; --picks) {
      if (picks < copies) {
        lah = lah * whole<Number>(picks * (picks + 1)) / whole<Number>(copies - picks);
        orders = orders * whole<Number>(picks + 1);
      }
      const Band& band = stage->bands[static_cast<std::size_t>(picks)];
      Row<Number> row{band.first};
      row.values.reserve(band.size());
      for (int64_t bad = band.first; bad <= band.last; ++bad) {
        const std::array terms{finished.times(bad + copies - picks, lah),
                               next.times(bad - 1, whole<Number>(bad)),
                               next.times(bad, whole<Number>(stage->gaps - picks - bad))};
        row.values.push_back(terms[0] + terms[1] + terms[2]);
        if (picks < copies) visit(stage->length + picks, bad, terms, row.values.back());
      }
      next = std::move(row);
    }
    for (Number& value : next.values) value = value / orders;
    finished = std::move(next);
  }
  // On a ring, each history marks one of the first kind's copies.
  const Number& histories = finished.values.front();
  return is_ring_ ? histories * whole<Number>(items_) / whole<Number>(first_copies_) : histories;
}

void InsertionTable::for_each_entry(const Visit& visit) const {
  sum_backward<Magnitude>([&](int64_t row, int64_t bad, const auto& terms, Magnitude total) {
    std::array<double, 3> probabilities{};
    for (std::size_t k = 0; k < terms.size() && !total.is_zero(); ++k) {
      probabilities[k] = (terms[k] / total).to_double();
    }
    visit(static_cast<uint32_t>(row), static_cast<uint32_t>(bad), probabilities);
  });
}

double InsertionTable::log_count() const {
  constexpr double kUnit = 0x1p512;
  auto count = sum_backward<Magnitude>(kIgnoreTerms);
  int units = 0;
  for (; Magnitude(kUnit) < count; ++units) count = count / Magnitude(kUnit);
  return units * std::log(kUnit) + std::log(count.to_double());
}

std::string InsertionTable::count() const { return sum_backward<BigInteger>(kIgnoreTerms).str(); }

double InsertionTable::count_cost() const {
  constexpr double kAllocation = 100;
  const auto words = [](double factors, double each) { return 1 + factors * std::log2(each) / 64; };
  double cost = 0;
  for (const Stage& stage : stages_) {
    const double finished = std::min(words(items_, static_cast<double>(order_.size())),
                                     words(items_ - stage.length - stage.copies, items_));
    cost += static_cast<double>(stage.entries()) *
            (kAllocation + (finished + 8) * words(stage.copies, stage.copies));
  }
  return cost;
}

}  // namespace foata::sequences
