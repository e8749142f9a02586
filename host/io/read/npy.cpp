#include "host/io/read/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace foata {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr bool host_is_big_endian = std::endian::native == std::endian::big;

template <class T>
T load(const char* item, bool is_swapped) {
  std::array<char, sizeof(T)> bytes;
  std::memcpy(bytes.data(), item, sizeof(T));
  if (is_swapped) std::ranges::reverse(bytes);
  return std::bit_cast<T>(bytes);
}

template <class T>
Number decode(const char* item, bool is_swapped) {
  return static_cast<Number>(load<T>(item, is_swapped));
}

// Like the decimals of a text file, extended floats are rounded to doubles.
Number decode_extended(const char* item, bool is_swapped) {
  return static_cast<double>(load<long double>(item, is_swapped));
}

// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
Number decode_half(const char* item, bool is_swapped) {
  const int bits = load<std::uint16_t>(item, is_swapped);
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits >> 15) != 0 ? -magnitude : magnitude;
}

struct ItemType {
  char kind;
  std::size_t size;
  Number (*decode)(const char*, bool);
};

constexpr ItemType item_types[] = {
    {'i', 1, decode<std::int8_t>},   {'i', 2, decode<std::int16_t>},
    {'i', 4, decode<std::int32_t>},  {'i', 8, decode<std::int64_t>},
    {'u', 1, decode<std::uint8_t>},  {'u', 2, decode<std::uint16_t>},
    {'u', 4, decode<std::uint32_t>}, {'u', 8, decode<std::uint64_t>},
    {'f', 2, decode_half},           {'f', 4, decode<float>},
    {'f', 8, decode<double>},        {'f', sizeof(long double), decode_extended},
    {'b', 1, decode<std::uint8_t>}};

[[noreturn]] void refuse_header(const Source& source) {
  refuse(source.name, 0, "the NPY header is cut short or damaged");
}

std::string_view header_of(const Source& source) {
  const std::string_view rest = std::string_view(source.bytes).substr(magic.size());
  if (rest.size() < 6) refuse_header(source);
  const int version = static_cast<unsigned char>(rest[0]);
  if (version < 1 || version > 3) {
    refuse(source.name, 0, fmt::format("NPY version {} is not one of 1, 2 and 3", version));
  }
  const std::size_t start = version == 1 ? 4 : 6;
  const std::size_t length = version == 1 ? load<std::uint16_t>(&rest[2], host_is_big_endian)
                                          : load<std::uint32_t>(&rest[2], host_is_big_endian);
  if (length > rest.size() - start) refuse_header(source);
  return rest.substr(start, length);
}

// The header is a Python dictionary. Returns the text from the key's value onwards.
std::string_view value_of(const Source& source, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) refuse_header(source);
  return trim_blanks(header.substr(colon + 1));
}

std::vector<std::size_t> parse_shape(const Source& source, std::string_view value) {
  const std::size_t close = value.find(')');
  if (!value.starts_with('(') || close == std::string_view::npos) refuse_header(source);
  std::vector<std::size_t> shape;
  for (std::string_view rest = value.substr(1, close - 1); !rest.empty() && shape.size() < 3;) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    const auto extent = to_count(trim_blanks(rest.substr(0, comma)));
    if (!extent) refuse_header(source);
    shape.push_back(*extent);
    rest = trim_blanks(rest.substr(std::min(comma + 1, rest.size())));
  }
  if (shape.empty() || shape.size() > 2) {
    refuse(source.name, 0,
           fmt::format("the array has shape {}; it must have 1 or 2 dimensions",
                       excerpt(value.substr(0, close + 1))));
  }
  return shape;
}

const ItemType& parse_item_type(const Source& source, std::string_view descr) {
  for (const ItemType& type : item_types) {
    if (descr.size() > 2 && descr[1] == type.kind && to_count(descr.substr(2)) == type.size) {
      return type;
    }
  }
  refuse(source.name, 0,
         fmt::format("the array has dtype {}; save integers or floats", excerpt(descr)));
}

}  // namespace

bool is_npy(const Source& source) { return source.bytes.starts_with(magic); }

NpyArray::NpyArray(const Source& source) {
  const std::string_view header = header_of(source);
  std::string_view values(header.data() + header.size(), source.bytes.data() + source.bytes.size());
  if (values.empty()) values = source.lent_values;
  data_ = values.data();

  std::string_view descr = value_of(source, header, "descr");
  if (!descr.empty()) descr = descr.substr(1, descr.find(descr[0], 1) - 1);
  const ItemType& type = parse_item_type(source, descr);
  item_size_ = type.size;
  decode_ = type.decode;
  is_swapped_ = descr[0] == (host_is_big_endian ? '<' : '>');

  const std::string_view order = value_of(source, header, "fortran_order");
  is_by_columns_ = order.starts_with("True");
  if (!is_by_columns_ && !order.starts_with("False")) refuse_header(source);

  const auto shape = parse_shape(source, value_of(source, header, "shape"));
  rows_ = shape[0];
  columns_ = shape.size() == 2 ? shape[1] : 1;
  if (rows_ == 0 || columns_ == 0) refuse(source.name, 0, "the array is empty");
  const std::size_t size = values.size();
  if (rows_ > size / item_size_ / columns_ || rows_ * columns_ * item_size_ != size) {
    refuse(source.name, 0,
           fmt::format("the header promises {} x {} values of {} bytes, but {} bytes follow; the "
                       "file is cut short or damaged",
                       rows_, columns_, item_size_, size));
  }
  require_within_value_limit(source.name, rows_ * columns_);
}

}  // namespace foata
