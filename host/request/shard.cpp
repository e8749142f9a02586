#include "host/request/shard.hpp"

#include <fmt/format.h>

#include <charconv>

#include "foata/core/error.hpp"
#include "foata/core/scalar_ops.hpp"

namespace foata {
namespace {

constexpr uint32_t kMostShards = 1'000'000;

// 0 unless it is all digits.
uint32_t whole_number(std::string_view text) {
  uint32_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const uint32_t number = whole_number(text.substr(0, slash));
  const uint32_t count = slash == std::string::npos ? 0 : whole_number(text.substr(slash + 1));
  if (number < 1 || number > count || count > kMostShards) {
    throw BadInput(fmt::format("--shard must be K/M, with K from 1 to M and M up to {}, not '{}'",
                               kMostShards, text));
  }
  return {number - 1, count};
}

SampleRange share_of(SampleRange whole, Shard shard, uint64_t unit) {
  const auto start = [&](uint32_t index) {
    if (index == shard.count) return whole.count;
    return static_cast<uint64_t>(Uint128{whole.count / unit} * index / shard.count) * unit;
  };
  return {whole.first + start(shard.index), start(shard.index + 1) - start(shard.index)};
}

}  // namespace foata
