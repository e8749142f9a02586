#include "host/ledger/checksum.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

namespace foata {

std::string checksum_of(std::initializer_list<std::string_view> pieces) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  for (const std::string_view piece : pieces) crc.process_bytes(piece.data(), piece.size());
  return fmt::format("{:016x}", crc.checksum());
}

}  // namespace foata
