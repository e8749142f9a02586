// How soon a chain forgets its start.
//
// D(t) is the largest total variation distance between a row of P^t and the stationary law. It
// never increases, and a positive power of P stays positive, so the first time of each is found by
// squaring and then bisecting. Distances are right to about 1e-15 in absolute terms.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/classes.hpp"
#include "host/theory/markov/transport.hpp"

namespace foata::markov {

// All but distances_from hold whole powers of the matrix, and throw BadInput past these numbers of
// states and of multiply-adds.
inline constexpr std::uint32_t kMostStatesForPowers = 2048;
inline constexpr std::uint64_t kMostWorkForPowers = 60'000'000'000;

inline constexpr double kLeastMixingDistance = 1e-12;

// The least d with P^d positive everywhere. Empty unless the chain is strongly mixing.
std::optional<std::uint64_t> primitivity_exponent(const Chain& chain, const Classes& classes);

double total_variation(std::span<const double> first, std::span<const double> second);

// The distance from one start at times in order, within a budget as in finite_time.hpp.
std::optional<std::vector<double>> distances_from(const Chain& chain, const StateLaw& start,
                                                  const StateLaw& stationary,
                                                  std::span<const std::uint64_t> times,
                                                  double budget);

// D(t) at times in order.
std::vector<double> worst_distances(const Chain& chain, const StateLaw& stationary,
                                    std::span<const std::uint64_t> times);

// The least t with D(t) <= epsilon, a tie within rounding included. Empty unless every start tends
// to the same limit. Throws BadInput unless kLeastMixingDistance <= epsilon < 1 and t <= 2^63.
// `known_law` is as in stationary.hpp.
std::optional<std::uint64_t> mixing_time(const Chain& chain, const Classes& classes, double epsilon,
                                         std::span<const double> known_law = {});

}  // namespace foata::markov
