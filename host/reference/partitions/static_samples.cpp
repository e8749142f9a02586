#include "host/reference/partitions/static_samples.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

#include "foata/core/counting_draws.hpp"
#include "foata/core/draws.hpp"
#include "host/driver/interruption.hpp"
#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {
namespace {

using Reals = std::vector<double>;

std::vector<uint32_t> words_of(const Reals& reals) {
  std::vector<uint32_t> words(2 * reals.size());
  std::memcpy(words.data(), reals.data(), reals.size() * sizeof(double));
  return words;
}

uint32_t integer_below(const Stream<Solo>& stream, uint32_t number, uint32_t count) {
  interruption_point(number);
  return draw_with_heavy_last(fractions(stream, number / 4).at(number % 4), count, {});
}

void add_largest(Reals shares, StaticSample& sample) {
  shares.resize(shares.size() + 3);
  std::ranges::partial_sort(shares, shares.begin() + 3, std::greater());
  sample.values.insert({{"largest", bits_of(shares[0])},
                        {"second", bits_of(shares[1])},
                        {"third", bits_of(shares[2])}});
}

Reals gamma_variates(const Stream<Solo>& stream, const Parts& parts, GammaMethod method) {
  std::vector<ScaledReal<double>> gammas;
  for (uint32_t part = 0; part < parts.size(); ++part) {
    interruption_point(part);
    if (method == GammaMethod::exponentials) {
      gammas.push_back({draw_exponentials(draw_at(stream, part / 2)).at(part % 2), 0});
    } else if (method == GammaMethod::squares) {
      gammas.push_back({draw_half_gammas(draw_at(stream, part / 2)).at(part % 2), 0});
    } else {
      gammas.push_back(draw_scaled_gamma(draw_at(stream, part), parts.weight(part)));
    }
  }
  const double greatest = std::ranges::max(gammas, {}, &ScaledReal<double>::exponent).exponent;
  const double lead = method == GammaMethod::rescaled ? greatest : 0;
  Reals variates(gammas.size());
  std::ranges::transform(gammas, variates.begin(), [lead](const ScaledReal<double>& gamma) {
    return gamma.factor * exp(gamma.exponent - lead);
  });
  return variates;
}

// Of the parts. The points that are left over are in the dust.
std::vector<uint64_t> counts_of(const Stream<Solo>& stream, uint64_t points, const Parts& parts,
                                bool is_dirichlet) {
  std::vector<uint64_t> counts;
  for (uint32_t part = 0; part < parts.size(); ++part) {
    interruption_point(part);
    const double own = parts.weight(part);
    const double later = parts.after(part);
    Split<double> split{0, 1};
    if (own > 0) split = {own / (own + later), later / (own + later)};
    if (is_dirichlet && own > 0) split = draw_beta(draw_at(stream, 2 * part + 1), own, later);
    const auto among_left = [&](double probability) {
      const auto left = static_cast<double>(points);
      return static_cast<uint64_t>(draw_binomial(draw_at(stream, 2 * part), left, probability));
    };
    counts.push_back(split.share <= split.rest ? among_left(split.share)
                                               : points - among_left(split.rest));
    points -= counts.back();
  }
  return counts;
}

// The part in which a place below the total weight falls.
uint32_t part_at(const Parts& parts, double place) {
  const double last = parts.size() - 1;
  if (parts.weights().are_equal) return static_cast<uint32_t>(min(place / parts.weight(0), last));
  uint32_t part = 0;
  while (parts.weight(part) == 0 || place < parts.after(part)) ++part;
  return part;
}

StaticSample measure_blocks(const std::vector<uint64_t>& sizes, uint64_t points) {
  const auto n = static_cast<double>(points);
  double ordered_pairs = 0;
  for (const uint64_t size : sizes) {
    if (size > 1) ordered_pairs += static_cast<double>(size) * static_cast<double>(size - 1);
  }
  return {{{"blocks", std::ranges::count_if(sizes, [](uint64_t size) { return size > 0; })},
           {"largest", std::ranges::max(sizes)},
           {"singletons", std::ranges::count(sizes, 1)},
           {"pair_share", bits_of(ordered_pairs / (n * (n - 1)))}}};
}

}  // namespace

StaticSample dirichlet(const Stream<Solo>& stream, const Parts& parts, GammaMethod method,
                       uint32_t chosen) {
  Reals shares = gamma_variates(stream, parts, method);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const double squares = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
  for (double& share : shares) share /= total;
  StaticSample sample{{{"share", bits_of(shares[chosen])},
                       {"smallest", bits_of(std::ranges::min(shares))},
                       {"pair_share", bits_of(squares / (total * total))}},
                      words_of(shares)};
  add_largest(std::move(shares), sample);
  return sample;
}

StaticSample multinomial(const Stream<Solo>& stream, uint64_t n, const Parts& parts,
                         bool is_dirichlet, uint32_t chosen) {
  const std::vector<uint64_t> counts = counts_of(stream, n, parts, is_dirichlet);
  double chi_square = 0;
  for (uint32_t part = 0; part < parts.size(); ++part) {
    const double expected =
        parts.weight(part) / static_cast<double>(parts.total()) * static_cast<double>(n);
    const double excess = static_cast<double>(counts[part]) - expected;
    if (expected > 0) chi_square += excess * excess / expected;
  }
  StaticSample sample = measure_blocks(counts, n);
  sample.values.insert({{"count", counts[chosen]},
                        {"smallest", std::ranges::min(counts)},
                        {"chi_square", bits_of(chi_square)}});
  sample.object = n < ~0U ? std::vector<uint32_t>(counts.begin(), counts.end())
                          : words_of({counts.begin(), counts.end()});
  return sample;
}

StaticSample scattered_points(const Stream<Solo>& stream, uint32_t n, const Parts& parts,
                              bool is_dirichlet, uint32_t chosen) {
  const auto total = static_cast<double>(parts.total());
  std::vector<uint32_t> part_of_point;
  std::vector<uint64_t> counts(parts.size());
  double squares = 0;
  for (uint32_t point = 0; point < n; ++point) {
    const double earlier = is_dirichlet ? point : 0;
    const double place = fraction_at(stream, point).real() * (earlier + total);
    const uint32_t part = place < earlier ? part_of_point[static_cast<uint32_t>(place)]
                                          : part_at(parts, place - earlier);
    part_of_point.push_back(part);
    squares += static_cast<double>(2 * counts[part]++ + 1) * (total / n) / parts.weight(part);
  }
  StaticSample sample = measure_blocks(counts, n);
  sample.values.insert({{"count", counts[chosen]},
                        {"smallest", std::ranges::min(counts)},
                        {"chi_square", bits_of(max(squares - n, 0.0))}});
  sample.object.assign(counts.begin(), counts.end());
  return sample;
}

StaticSample paintbox(const Stream<Solo>& stream, uint32_t n, const Parts& parts) {
  // Each point in the dust has a colour of its own, after those of the intervals.
  std::vector<uint32_t> colours;
  uint32_t palette = 0;
  for (const uint64_t count : counts_of(stream, n, parts, false)) {
    colours.insert(colours.end(), count, palette++);
  }
  while (colours.size() < n) colours.push_back(palette++);
  for (uint32_t point = 0; point < n; ++point) {
    std::swap(colours[point], colours[integer_below(stream, point, point + 1)]);
  }

  std::vector<uint64_t> sizes(palette);
  for (const uint32_t colour : colours) ++sizes[colour];
  StaticSample sample = measure_blocks(sizes, n);
  sample.values["dust"] = palette - parts.size();
  std::vector<uint32_t> block_of(palette);
  uint32_t blocks = 0;
  for (const uint32_t colour : colours) {
    if (block_of[colour] == 0) block_of[colour] = ++blocks;
    sample.object.push_back(block_of[colour]);
  }
  return sample;
}

StaticSample poisson_dirichlet(const Stream<Solo>& stream, const RestaurantLaw& law,
                               uint32_t ranks) {
  StaticSample sample;
  std::multiset<double> largest;
  while (largest.size() < ranks) largest.insert(0);
  double rest = 1;
  double squares = 0;
  for (uint64_t sticks = 1;; ++sticks) {
    interruption_point(sticks);
    const auto shape = [&](uint64_t j) { return law.theta + static_cast<double>(j) * law.alpha; };
    const Split<double> split =
        draw_beta(draw_at(stream, sticks - 1), 1 - law.alpha, shape(sticks));
    const double part = rest * split.share;
    rest *= split.rest;
    squares += part * part;
    largest.insert(part);
    largest.erase(largest.begin());
    sample.values.try_emplace("first", bits_of(part));

    const double reach = std::max(1.0, shape(sticks + 1) / 64);
    if (rest <= *largest.rbegin() * reach) {
      const double together = (1 - law.alpha) / (shape(sticks + 1) + (1 - law.alpha));
      sample.values.try_emplace("sticks", sticks);
      sample.values.try_emplace("pair_share", bits_of(squares + rest * rest * together));
    }
    if (rest <= *largest.begin() * reach) break;
  }
  const Reals ranked(largest.rbegin(), largest.rend());
  add_largest(ranked, sample);
  sample.object = words_of(ranked);
  return sample;
}

StaticSample excursions(const Stream<Solo>& stream, uint32_t n, bool is_bridge) {
  const uint32_t steps = is_bridge ? 2 * n : 2 * n - 1;
  std::vector<uint32_t> lengths;
  std::int64_t height = 0;
  uint32_t last_zero = 0;
  for (uint32_t time = 0; time < steps; ++time) {
    interruption_point(time);
    const uint32_t left = steps - time;
    const bool goes_up =
        is_bridge ? integer_below(stream, time, left) < (left - height) / 2
                  : (high(fractions(stream, time / 128).at(time / 32 % 4)) >> time % 32 & 1) == 1;
    height += goes_up ? 1 : -1;
    if (height == 0 || left == 1) {
      lengths.push_back(divide_up(time + 1 - last_zero, 2U));
      last_zero = time + 1;
    }
  }
  uint64_t pairs = 0;
  for (const uint64_t length : lengths) pairs += length * (length - 1) / 2;
  return {{{"excursions", lengths.size()},
           {"largest", std::ranges::max(lengths)},
           {"largest_share", std::ranges::max(lengths)},
           {"first", lengths.front()},
           {"last", lengths.back()},
           {"singletons", std::ranges::count(lengths, 1)},
           {"pair_share", pairs}},
          lengths};
}

}  // namespace foata::reference
