// The instruction sets that samplers are compiled for, and the choice between them at run time.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace foata {

// Processors other than x86-64 have only the first.
enum class Isa { portable, avx2, avx512 };
inline constexpr std::array<std::string_view, 3> kIsaNames{"portable", "avx2", "avx512"};

// Those that this processor can run, the fastest last.
std::vector<Isa> usable_isas();

constexpr std::string_view name_of(Isa isa) { return kIsaNames.at(static_cast<std::size_t>(isa)); }

std::string processor_name();

}  // namespace foata
