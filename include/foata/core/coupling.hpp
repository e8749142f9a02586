// How the words of neighbouring samples are tied together, to lower the variance of their mean.
//
// Samples come in units of consecutive indices. Units are independent, and whatever the coupling, a
// sample taken at random from a unit has independent uniform words.
#pragma once

#include "foata/core/philox.hpp"

namespace foata {

struct Coupling {
  enum class Kind : uint32_t {
    none,
    antithetic,  // the second of a pair has the complements of the first's words
    every_word,  // a Latin hypercube: each word falls once in each sixteenth of its range
    one_word     // the top bits of one leading word are the sample's place in its unit
  };

  Kind kind = Kind::none;
  uint32_t unit_bits = 0;
  // For one_word: its block, and the bits to set in each word there.
  uint32_t block = 0;
  std::array<uint32_t, 4> stratum_bits{};

  static constexpr Coupling antithetic() { return {Kind::antithetic, 1}; }
  static constexpr Coupling every_word() { return {Kind::every_word, 4}; }
  static constexpr Coupling one_word(uint32_t word, uint32_t bits) {
    Coupling coupling{Kind::one_word, bits, word / 4};
    coupling.stratum_bits[word % 4] = ~0U << (32 - bits);
    return coupling;
  }

  constexpr uint32_t unit() const { return 1U << unit_bits; }
  // How many consecutive samples make their words from the same words of the generator.
  constexpr uint32_t sharers() const { return kind == Kind::one_word ? 1 : unit(); }
};

template <class U64, class Sample>
FOATA_INLINE void complement_if_odd(Words<U64>& words, Sample sample) {
  auto flips = widen(0U - (sample & 1U));
  FOATA_UNROLL
  for (uint32_t k = 0; k < 4; ++k) words[k] = words[k] ^ flips;
}

// Each of 16 samples applies a bijection of its own to their common word, so no second generator is
// needed.
//
// Sample r > 0 flips the word's bits by a shift-register sequence of period 15, read from r + s on,
// where s is the word's low 4 bits, which stay. The sequence's windows of 4 bits take every value
// but 0. So any 4 adjacent bits above those, the top ones among them, differ in all 16 samples, and
// any two samples get a nearly uniform pair of strata, as they would from a uniform permutation.
template <class U64, class Sample>
FOATA_INLINE void deal_strata(Words<U64>& words, Sample sample) {
  constexpr uint64_t kSequence = 0x91EB23D647AC8F59;
  constexpr uint64_t kStart = 15;
  auto place = widen(sample & 15U);
  auto flips = (kSequence >> place) & ((uint64_t{0} - place) >> 4);
  FOATA_UNROLL
  for (uint32_t k = 0; k < 4; ++k) words[k] = words[k] ^ ((flips >> (words[k] & kStart)) & ~kStart);
}

// `words` are block number `index` of the leading words.
template <class U64, class Sample, class Index>
FOATA_INLINE void set_stratum(Words<U64>& words, Sample sample, Index index,
                              const Coupling& coupling) {
  auto stratum = widen(sample << static_cast<int>(32 - coupling.unit_bits));
  auto is_here = widen(select(index == coupling.block, Index(~0U), Index(0U)));
  FOATA_UNROLL
  for (uint32_t k = 0; k < 4; ++k) {
    words[k] = words[k] ^ ((words[k] ^ stratum) & (is_here & widen(coupling.stratum_bits[k])));
  }
}

}  // namespace foata
