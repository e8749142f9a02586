// From weights as people write them to integers, so that 0.56 + 0.34 + 0.1 fills a bin exactly.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "foata/core/error.hpp"
#include "foata/core/portable.hpp"
#include "host/io/read/item_list.hpp"

namespace foata {
namespace {

constexpr Number kMostUnits = 0x1p63L;
// Every decimal of up to 15 digits survives being read as a double.
constexpr uint64_t kSureDigits = 1'000'000'000'000'000;
constexpr uint32_t kLargestDivisor = 100'000;

// digits * 10^exponent / divisor
struct Written {
  uint64_t digits = 0;
  int exponent = 0;
  uint32_t divisor = 1;
};

Written shortest_decimal(double value) {
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific)
          .ptr;
  Written written{.exponent = 1};
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at == '.') continue;
    written.digits = 10 * written.digits + static_cast<uint64_t>(*at - '0');
    --written.exponent;
  }
  int power = 0;
  std::from_chars(at + (at[1] == '+' ? 2 : 1), end, power);
  written.exponent += power;
  return written;
}

// The first convergent of the continued fraction that reads as this double.
std::optional<Written> simple_fraction(double value) {
  double divisor = 1;
  double earlier = 0;
  for (double rest = value;
       divisor <= kLargestDivisor && value * divisor < kLargestDivisor * 1e3;) {
    const double above = std::round(value * divisor);
    if (above / divisor == value || static_cast<double>(Number{above} / divisor) == value) {
      return Written{static_cast<uint64_t>(above), 0, static_cast<uint32_t>(divisor)};
    }
    rest = 1 / (rest - std::floor(rest));
    earlier = std::exchange(divisor, std::floor(rest) * divisor + earlier);
  }
  return {};
}

Written as_written(Number value) {
  if (const auto whole = static_cast<uint64_t>(value); whole == value) return {whole};
  const Written decimal = shortest_decimal(static_cast<double>(value));
  if (decimal.digits < kSureDigits) return decimal;
  return simple_fraction(static_cast<double>(value)).value_or(decimal);
}

// A weight of 1 has 10^places * multiple units.
struct Unit {
  int places = 0;
  uint64_t multiple = 1;

  Number in_one() const { return std::pow(10.0L, places) * multiple; }

  // Widens the unit to hold the weight, unless the multiple would overflow.
  bool admit(const Written& weight) {
    places = std::max(places, -weight.exponent);
    if (weight.divisor == 1) return true;
    return !__builtin_mul_overflow(multiple / std::gcd(multiple, uint64_t{weight.divisor}),
                                   weight.divisor, &multiple);
  }

  // To the nearest, and at least 1.
  uint64_t count(const Written& weight) const {
    Uint128 above = Uint128{weight.digits} * multiple;
    Uint128 below = weight.divisor;
    for (int power = weight.exponent + places; power > 0; --power) above *= 10;
    for (int power = weight.exponent + places; power < 0 && below <= 2 * above; ++power)
      below *= 10;
    if (below == 1) return static_cast<uint64_t>(above);
    return std::max<uint64_t>(static_cast<uint64_t>((2 * above + below) / (2 * below)), 1);
  }
};

}  // namespace

std::string fault_of(Number weight, Number capacity) {
  if (weight < 0) return fmt::format("the weight {} is negative", static_cast<double>(weight));
  if (weight <= capacity) return {};
  return fmt::format("the weight {} is above the capacity of {}", static_cast<double>(weight),
                     static_cast<double>(capacity));
}

ItemList in_common_unit(std::span<const Number> weights, Number capacity, std::string origin) {
  ItemList list{.origin = std::move(origin)};
  if (!(capacity >= 1 / kLargestCapacity && capacity <= kLargestCapacity)) {
    throw BadInput(fmt::format("the capacity of {} must be from {} to {}, not {}", list.origin,
                               1 / kLargestCapacity, kLargestCapacity,
                               static_cast<double>(capacity)));
  }
  const Written full = as_written(capacity);
  Unit unit;
  bool is_exact = unit.admit(full);
  std::vector<Written> written;
  written.reserve(weights.size());
  for (const Number weight : weights) {
    if (weight > 0) is_exact &= unit.admit(written.emplace_back(as_written(weight)));
  }
  if (written.empty()) throw BadInput(fmt::format("there is no weight above 0 in {}", list.origin));
  if (const std::size_t zeros = weights.size() - written.size(); zeros > 0) {
    list.notes.push_back(
        fmt::format("{} of weight 0 {} left out", zeros, zeros == 1 ? "is" : "are"));
  }
  if (!is_exact || capacity * unit.in_one() > kMostUnits) {
    unit = {.places = static_cast<int>(std::floor(std::log10(kMostUnits / capacity)))};
    list.notes.push_back(fmt::format("weights are rounded to {} decimal places", unit.places));
  }
  list.capacity = unit.count(full);
  list.units = static_cast<double>(unit.in_one());
  list.weights.reserve(written.size());
  for (const Written& weight : written) {
    list.weights.push_back(std::min(unit.count(weight), list.capacity));
  }
  return list;
}

}  // namespace foata
