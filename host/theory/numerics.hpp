// Sums, integrals and roots, in extended precision.
//
// Closed forms for sums over j = 1..n, such as differences of digamma values, cancel badly in parts
// of the parameter range. The terms themselves are positive and smooth in j, so they are summed as
// they stand, by Gregory's formula: an integral plus finite differences at both ends.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>

namespace foata {

// Holds every 64-bit size exactly, and the fourth power of every double without overflow.
using Wide = long double;
static_assert(std::numeric_limits<Wide>::digits >= 64 &&
              std::numeric_limits<Wide>::max_exponent >= 16384);

using WideFunction = std::function<Wide(Wide)>;

constexpr Wide square(Wide x) { return x * x; }
constexpr Wide cube(Wide x) { return x * x * x; }

// The integral from lower > 0 to upper, in O(log(upper / lower)) calls. The integrand must be
// analytic and of at most polynomial growth in the right half-plane.
Wide smooth_integral(Wide lower, Wide upper, const WideFunction& integrand);

// term(1) + ... + term(count), in O(log count) calls, for a term as smooth as the integrand above.
Wide smooth_sum(std::uint64_t count, const WideFunction& term);

// The zero of a continuous function whose signs at lower and upper differ.
Wide find_root(Wide lower, Wide upper, const WideFunction& function);

}  // namespace foata
