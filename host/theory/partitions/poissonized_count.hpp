// The number of points of a Poissonized tree or restaurant, which is a birth-and-death chain.
#pragma once

#include "host/theory/partitions/birth_death.hpp"
#include "host/theory/partitions/tabled_theory.hpp"

namespace foata {

// The size under that name, `lifetime` and `events`. Each point dies at rate `speed`.
KnownTable count_table(const BirthDeathLaw& count, const std::string& size, double speed = 1);

// Whether the size falls to `floor` by the time tau with a probability below 1e-9.
bool stays_above(const BirthDeathLaw& count, double floor, double tau);

// The mean size at the time tau, if it is never stopped.
Known depoissonized_size(const BirthDeathLaw& count);

}  // namespace foata
