#include <cmath>

#include "host/models/sequences/setup.hpp"
#include "host/theory/sequences/exact_law.hpp"
#include "host/theory/sequences/lattice.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr const char* kJones =
    "Jones (2012), Sequence generation with no duplicate pairs, and Transition probabilities when "
    "adjacent sequence items must be different";

Scenario drawn_by(const std::string& method, const std::string& counts = "A=6,B=12,C=12") {
  return {"no-repeat", {{"counts", counts}, {"method", method}}, 4e5, {"failure_rate"}};
}

// Positions count from 1.
Check kind_a_is(const Scenario& scenario,
                const std::vector<std::pair<std::size_t, Stated>>& shares) {
  std::vector<Check> checks{frequencies_are_exact(scenario, "kind_A")};
  for (const auto& [position, share] : shares) {
    checks.push_back(entry_is(scenario, "kind_A", position - 1, share));
  }
  return all_of(std::move(checks));
}

Check is_flat(const Scenario& scenario) {
  return all_of({kind_a_is(scenario, {{1, 0.2}, {30, 0.2}}),
                 frequencies_are_exact(scenario, "kind_B"), series_is_exact(scenario, "pairs")});
}

Computation deviation_with_damping(const std::string& damping) {
  return [damping] {
    const sequences::Setup setup(Parameters(
        sequences::no_repeat_parameters(),
        {{"counts", "6,12,12"}, {"method", "damped-matrix"}, {"damping", damping}}, Use::exact));
    return exact_law(setup.design, sequences::Patience::instant).deviation.value_or(NAN);
  };
}

// `fixed`, but it gives up if it draws the last kind again while only one kind remains, even
// another.
double failure_with_hasty_stop() {
  const sequences::Counts counts{6, 12, 12};
  const sequences::Lattice lattice(counts);
  const sequences::Walk walk(lattice,
                             [&](uint32_t state, uint32_t last, std::span<double> weights) {
                               double total = 0;
                               uint32_t remaining_kinds = 0;
                               for (uint32_t k = 0; k < counts.size(); ++k) {
                                 remaining_kinds += lattice.has(state, k);
                                 if (k != last && lattice.has(state, k)) total += counts[k];
                               }
                               if (remaining_kinds == 1) total += counts[last];
                               for (uint32_t k = 0; k < counts.size(); ++k)
                                 weights[k] = counts[k] / total;
                             });
  return 1 - walk.total_weight();
}

}  // namespace

std::vector<Claim> sequence_claims() {
  const Scenario recomputed = drawn_by("recomputed-matrix");
  return {
      {"fixed fails 56.49% of the time (the published 80% is not reproduced)", kJones,
       mean_is(drawn_by("fixed"), "failure_rate", "0.5649")},
      {"a hasty stop would make that 78.26%", kDerived,
       number_is(failure_with_hasty_stop, "0.7826")},
      {"remaining fails about 40% of the time", kJones,
       mean_is(drawn_by("remaining"), "failure_rate", "0.4127")},
      {"fixed-matrix fails about 55% of the time", kJones,
       mean_is(drawn_by("fixed-matrix"), "failure_rate", "0.5425")},
      {"under fixed, A jumps after position 1, holds, then falls", kJones,
       kind_a_is(drawn_by("fixed"), {{1, "0.203"}, {2, "0.245"}, {14, "0.242"}, {27, "0.104"}})},
      {"fixed-matrix stays level for longer", kJones,
       kind_a_is(drawn_by("fixed-matrix"),
                 {{6, "0.202"}, {11, "0.203"}, {16, "0.202"}, {25, "0.155"}, {30, "0.310"}})},
      {"recomputed-matrix never fails, but oscillates at the end", kJones,
       all_of({mean_is(recomputed, "failure_rate", 0.0), kind_a_is(recomputed, {{25, "0.156"},
                                                                                {26, "0.267"},
                                                                                {27, "0.114"},
                                                                                {28, "0.339"},
                                                                                {29, "0.227"},
                                                                                {30, "0.227"}})})},
      {"on 1,2,2 it never puts A second", kJones,
       kind_a_is(drawn_by("recomputed-matrix", "A=1,B=2,C=2"), {{1, 0.2}, {3, 0.4}})},
      {"damping by 1.3 to 1.4 calms the oscillation", kJones,
       all_of({number_is(deviation_with_damping("1"), "0.1393"),
               number_is(deviation_with_damping("1.3"), "0.0664"),
               number_is(deviation_with_damping("1.4"), "0.0658"),
               frequencies_are_exact(drawn_by("damped-matrix"), "kind_A")})},
      {"uniform is not flat", kDerived, kind_a_is(drawn_by("uniform"), {{1, "0.149745"}})},
      {"the law of greatest entropy is flat", kDerived, is_flat(drawn_by("flat"))},
      {"the ring law is flat", kDerived, is_flat(drawn_by("ring"))},
  };
}

}  // namespace foata
