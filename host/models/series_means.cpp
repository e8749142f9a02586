#include "host/models/series_means.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace foata {
namespace {

using Exact = boost::multiprecision::int512_t;

Exact from_digits(std::span<const Uint128> digits) {
  Exact number = 0;
  for (std::size_t k = 0; k < digits.size(); ++k) number += Exact(digits[k]) << (32 * k);
  return number;
}

}  // namespace

void append_entry(Series& series, Wide mean, Wide squared_error) {
  series.mean.push_back(static_cast<double>(mean));
  series.standard_error.push_back(static_cast<double>(std::sqrt(squared_error)));
}

// The sums are centred before they are rounded.
void append_mean(Series& series, std::span<const Uint128> sum, std::span<const Uint128> squares,
                 uint64_t samples, const Coding& coding) {
  if (samples == 0) return append_entry(series, NAN, NAN);
  const Exact total = from_digits(sum);
  const Exact spread = from_digits(squares) * samples - total * total;
  const Wide count = samples;
  const Wide divisor = count * coding.divisor;
  append_entry(series, Exact(total - Exact(coding.origin) * samples).convert_to<Wide>() / divisor,
               spread.convert_to<Wide>() / (divisor * divisor * (count - 1)));
}

}  // namespace foata
