#include <cmath>

#include "host/theory/partitions/exit_limits.hpp"
#include "host/theory/partitions/wright_fisher.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr const char* kNegative = "Pal, Wright-Fisher diffusion with negative mutation rates";
constexpr const char* kBessel = "Makarov and Glew, Exact simulation of Bessel diffusions";
constexpr const char* kLineages =
    "Jenkins and Spanò, Exact simulation of the Wright-Fisher diffusion";

const std::vector<double> kShares{0.2, 0.3, 0.5};

Scenario besq(const char* dimension, const char* time) {
  return {"besq",
          {{"dimension", dimension}, {"time", time}, {"steps", "4"}},
          1e6,
          {"value", "absorbed", "lifetime"}};
}

Scenario from_shares(const char* model, ParameterTexts parameters, double samples,
                     std::vector<std::string> statistics = {}) {
  parameters["start"] = "0.2,0.3,0.5";
  return {model, std::move(parameters), samples, std::move(statistics)};
}

Check dies_as_stated(const char* dimension, const char* by_one_half) {
  const Scenario paths = besq(dimension, "0.5");
  return all_of({mean_is(paths, "absorbed", by_one_half), cdf_is_exact(paths, "value"),
                 cdf_is_exact({"besq", {{"dimension", dimension}}, 1e6}, "lifetime")});
}

Check clock_recovers_wright_fisher() {
  const Scenario paths = from_shares("bessel-clock", {{"time", "0.2"}, {"observe", "4"}}, 2e5,
                                     {"heterozygosity", "first_share"});
  return all_of({mean_is(paths, "heterozygosity", 0.62 * std::exp(-4 * 0.2)),
                 series_is_exact(paths, "heterozygosity_in_time"),
                 cdf_is_exact(paths, "first_share")});
}

// A time that is rounded up to a step is later by half of one.
Check fixes_as_stated() {
  const Scenario paths =
      from_shares("wright-fisher", {{"time", "25"}, {"steps", "1000"}, {"clock", "tau"}}, 2e5,
                  {"fixation_time", "survivor"});
  return all_of({number_is([] { return mean_fixation_time(kShares); }, "0.774761"),
                 mean_is(paths, "fixation_time", "0.787261"), law_is_exact(paths, "fixation_time"),
                 law_is(paths, "survivor", [] {
                   return DiscreteLaw{1, kShares};
                 })});
}

Check exits_as_stated(double third_weight, const char* first_dies, const char* mean_time) {
  const std::vector<double> weights{-0.5, -0.5, third_weight};
  const Scenario paths = from_shares(
      "bessel-clock",
      {{"weights", "-0.5,-0.5," + std::to_string(third_weight)}, {"time", "10"}, {"clock", "tau"}},
      2e5, {"exit_time", "exit_block"});
  return all_of({number_is([=] { return exit_law(kShares, weights)[0]; }, first_dies),
                 law_is_exact(paths, "exit_block"), mean_is(paths, "exit_time", mean_time)});
}

}  // namespace

std::vector<Claim> diffusion_claims() {
  const Scenario reflected{
      "besq", {{"dimension", "0.5"}, {"reflect", ""}, {"time", "0.5"}, {"steps", "4"}}, 1e6};
  const Scenario free{"besq", {{"dimension", "3"}, {"time", "0.5"}, {"steps", "4"}}, 1e6};
  const Scenario short_steps = from_shares(
      "wright-fisher", {{"weights", "0.5,1,2"}, {"time", "0.02"}, {"steps", "20"}}, 2e5);
  return {
      {"BESQ(0) is a martingale that dies at an inverse-exponential time", kPal,
       all_of({dies_as_stated("0", "0.367879"), mean_is(besq("0", "0.5"), "value", 1.0)})},
      {"BESQ(-1) dies at an inverse-gamma time", kPal, dies_as_stated("-1", "0.572407")},
      {"without absorption, its law is a non-central chi-squared one", kBessel,
       all_of({cdf_is_exact(reflected, "value"), cdf_is_exact(free, "value")})},
      {"the Bessel clock recovers Wright-Fisher: heterozygosity falls as exp(-4 t)", kPal,
       clock_recovers_wright_fisher()},
      {"Wright-Fisher fixes at a mean time of -sum (1 - x) log(1 - x), in a block drawn by x", kPal,
       fixes_as_stated()},
      {"twenty short exact steps of Wright-Fisher make one long one", kLineages,
       cdf_is_exact(short_steps, "first_share")},
      {"ratios of three BESQ(-1) leave the triangle as an unrooted tree's masses do", kNegative,
       exits_as_stated(-0.5, "0.556536", "0.183221")},
      {"and with BESQ(1) for the root's side, as a rooted tree's do (corrected)", kNegative,
       exits_as_stated(0.5, "0.626470", "0.188722")},
  };
}

}  // namespace foata
