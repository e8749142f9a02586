// Stationary laws, and the error of a long time average.
//
// Each closed class carries exactly one stationary law, and all others are mixtures of these. It is
// proportional to the mean number of visits between two returns to any one state of the class. The
// limits of elimination.hpp apply.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/classes.hpp"
#include "host/theory/markov/magnitude.hpp"

namespace foata::markov {

// Each state's probability under the stationary law of its own class; 0 if it is transient. The
// laws have disjoint supports, so one vector holds them all. With one closed class it is the law.
// A caller that has them already passes them as `known_law`, here and below, to spare the work.
std::vector<double> stationary_laws(const Chain& chain, const Classes& classes,
                                    std::span<const double> known_law = {});

// The same, where probabilities may lie below the range of a double.
std::vector<Magnitude> stationary_magnitudes(const Chain& chain, const Classes& classes);

// For each observable f, given by its value at every state, the limit of T Var(mean of f over T
// steps). Empty unless there is exactly one closed class.
std::optional<std::vector<double>> asymptotic_variances(
    const Chain& chain, const Classes& classes, std::span<const std::vector<double>> observables,
    std::span<const double> known_law = {});

}  // namespace foata::markov
