// Tail probabilities for tests and intervals. A level counts both tails.
#pragma once

#include <cstdint>

namespace foata {

// Of every interval that is reported.
inline constexpr double kIntervalLevel = 0.05;

double normal_threshold(double level);
double student_threshold(double level, double degrees_of_freedom);

// Twice the smaller of P(X <= count) and P(X >= count).
double binomial_p_value(std::uint64_t count, std::uint64_t trials, double probability);

}  // namespace foata
