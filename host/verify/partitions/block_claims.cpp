#include <cmath>

#include "host/theory/partitions/birth_death.hpp"
#include "host/theory/partitions/up_down_theory.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr const char* kProjections =
    "Forman, Pal, Rizzolo and Winkel, Projections of the Aldous chain on binary trees";

// With the shares 0.2, 0.3 and 0.5.
UpDownTheory neutral_chain(double n, double tau) {
  const auto tenth = static_cast<std::uint32_t>(n / 10);
  return {
      {{2 * tenth, 3 * tenth, 5 * tenth}, {0, 0, 0}}, false, static_cast<uint64_t>(tau * n * n)};
}

Check tends_to(Sequence exact, double limit) {
  return is_asymptotic(
      std::move(exact), [limit](double /*n*/) { return limit; }, geometric_sizes(1e2, 1e6));
}

Check fixes_as_wright_fisher() {
  const Scenario chain{"up-down", {{"blocks", "20,30,50"}}, 5e4, {"fixation_time", "survivor"}};
  const auto scaled = [](double n) {
    return neutral_chain(n, 20).moments("fixation_time").value().mean / (n * n);
  };
  return all_of({mean_is(chain, "fixation_time", "7620.85"), tends_to(scaled, 0.77476089209)});
}

Check one_block_survives() {
  const Scenario chain{"up-down", {{"blocks", "4,6,10"}}, 1e6, {"survivor"}};
  return law_is(chain, "survivor", [] { return DiscreteLaw{1, {0.2, 0.3, 0.5}}; });
}

// The Bessel clock t is half the chain time, so exp(-4t) is reached at step 2 n^2 t.
Check runs_at_half_the_bessel_clock() {
  const Scenario chain{
      "up-down", {{"blocks", "50,50"}, {"order", "up-down"}, {"steps", "10000"}}, 1.5e5};
  const auto at_step = [](double n) {
    return neutral_chain(n, 2 * 0.2).moments("heterozygosity").value().mean / 0.62;
  };
  return all_of({mean_is(chain, "heterozygosity", "0.06901"), tends_to(at_step, std::exp(-0.8))});
}

// A block of n points dies by the BESQ time 1/2, which is u = n.
Check dies_as_besq(double weight, const Stated& at_forty, double limit) {
  const Scenario block{
      "birth-death",
      {{"blocks", "40"}, {"weights", std::to_string(weight)}, {"time", "40"}, {"observe", "1"}},
      5e4,
      {"lifetime"}};
  return all_of({entry_is(block, "lifetime_in_time", 0, at_forty), cdf_is_exact(block, "lifetime"),
                 tends_to(
                     [weight](double n) {
                       return BirthDeathLaw{n, weight}.lifetime_cdf(n);
                     },
                     limit)});
}

// At n = 100 the exit law is within 0.1% of its limit, and the mean time within 0.6%.
Check exits_as_diffusion(const std::string& tree, const std::vector<double>& law, double mean_tau) {
  const Scenario masses{
      "three-masses", {{"blocks", "20,30,50"}, {"tree", tree}}, 2e5, {"exit_time", "exit_block"}};
  const auto near = [](double limit) { return within(limit, 0.006 * limit); };
  return all_of({law_is_exact(masses, "exit_block"), mean_is_exact(masses, "exit_time"),
                 mean_is(masses, "exit_time", near(1e4 * mean_tau)),
                 entry_is(masses, "exit_block_law", 0, near(law[0])),
                 entry_is(masses, "exit_block_law", 1, near(law[1]))});
}

}  // namespace

std::vector<Claim> block_claims() {
  return {
      {"n^2 up-down steps give Wright-Fisher's time to fixation", kPal, fixes_as_wright_fisher()},
      {"step 2 n^2 t of the chain matches the Bessel clock t (corrected)", kPal,
       runs_at_half_the_bessel_clock()},
      {"one block survives, with the probability of its share", kPal, one_block_survives()},
      {"Poissonized blocks tend to BESQ(0), with inverse-gamma lifetimes", kPal,
       dies_as_besq(0, "0.372431", std::exp(-1.0))},
      {"subtree masses tend to BESQ(-1)", kPal, dies_as_besq(-0.5, "0.569504", 0.57240670447)},
      {"three masses of an unrooted tree are ratios of BESQ(-1)", kPal,
       exits_as_diffusion("unrooted", {0.556536, 0.315415}, 0.183221)},
      {"in a rooted tree the root's side is BESQ(1) (corrected)", kProjections,
       exits_as_diffusion("rooted", {0.626470, 0.373530}, 0.188722)},
  };
}

}  // namespace foata
