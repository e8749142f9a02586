#include "host/cpu/memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include "foata/core/error.hpp"
#include "foata/core/portable.hpp"

namespace foata {

void* allocate_for_samplers(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  constexpr std::size_t kHugePage = 2 << 20;
  // Samplers go through large arrays at random, which on small pages misses the TLB every time.
  const std::size_t alignment = bytes >= kHugePage / 2 ? kHugePage : kCacheLine;
  bytes = round_up(bytes + kCacheLine, alignment);
  void* memory = std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
  if (alignment == kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

std::uint64_t usable_host_bytes() {
  // A fifth is left to the system and to other programs.
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) / 5 * 4;
}

void require_host_memory(long double bytes, std::string_view what, std::string_view advice) {
  if (bytes <= usable_host_bytes()) return;
  throw BadInput(fmt::format("{} needs {}, and this machine can spare {}{}{}", what,
                             describe_bytes(bytes), describe_bytes(usable_host_bytes()),
                             advice.empty() ? "" : "; ", advice));
}

std::string describe_bytes(long double bytes) {
  constexpr std::array kUnits{"kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  auto scaled = static_cast<double>(bytes / 1000);
  for (; scaled >= 999.5 && unit + 1 < kUnits.size(); ++unit) scaled /= 1000;
  return fmt::format("{:.0f} bytes ({:.3g} {})", static_cast<double>(bytes), scaled,
                     kUnits.at(unit));
}

}  // namespace foata
