#include "host/driver/job.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr const char* kClassical = "Classical";
constexpr const char* kPitmanYor =
    "Pitman and Yor, The two-parameter Poisson-Dirichlet distribution";

double exact_mean(const Scenario& scenario, std::string_view statistic) {
  const Setting setting({.model = scenario.model, .parameters = scenario.parameters}, Use::exact);
  return setting.experiment->theory().moments(statistic).value().mean;
}

Scenario sticks(const std::string& alpha, const std::string& theta) {
  return {"poisson-dirichlet",
          {{"alpha", alpha}, {"theta", theta}},
          2e6,
          {"largest", "second", "first", "pair_share"}};
}

Scenario walk(const std::string& kind, int n, double samples = 1e6) {
  return {"excursions",
          {{"n", std::to_string(n)}, {"walk", kind}},
          samples,
          {"excursions", "largest", "largest_share", "first", "last", "pair_share"}};
}

Check has_restaurant_laws(const Scenario& scenario) {
  return all_of({law_is_exact(scenario, "excursions"), law_is_exact(scenario, "largest"),
                 law_is_exact(scenario, "first"), law_is_exact(scenario, "last")});
}

// The exact means at finite n go to the limit, where a long walk and the sticks both find them.
Check tends_to_sticks(const std::string& kind, const Scenario& limit, Stated largest,
                      double squares) {
  const auto excess = [=](double n) {
    return exact_mean(walk(kind, static_cast<int>(n)), "largest_share") -
           exact_mean(limit, "largest");
  };
  return all_of({mean_is(limit, "largest", largest), mean_is(limit, "pair_share", squares),
                 tends_to_zero(excess, geometric_sizes(8, 256, 2)),
                 mean_is_exact(walk(kind, 256), "largest_share"),
                 mean_is(walk(kind, 10'000, 2e4), "pair_share", squares)});
}

}  // namespace

std::vector<Claim> static_claims() {
  const Scenario simplex{
      "dirichlet", {{"k", "5"}}, 2e6, {"largest", "second", "third", "smallest"}};
  const Scenario shares{"dirichlet", {{"weights", "0.5,1,2"}}, 2e6, {"share", "pair_share"}};
  const Scenario counts{
      "multinomial", {{"n", "1000"}, {"weights", "0.2,0.3,0.5"}, {"part", "2"}}, 2e6};
  const Scenario mixed_counts{
      "multinomial", {{"n", "10"}, {"weights", "0.5,1,2"}, {"part", "2"}, {"dirichlet", ""}}, 2e6};
  const Scenario paintbox{
      "paintbox", {{"n", "10"}, {"intervals", "0.4,0.3,0.1"}}, 2e6, {"blocks", "pair_share"}};
  return {
      {"normalised gamma variates have the Dirichlet law", kClassical,
       all_of({cdf_is_exact(shares, "share"), mean_is(shares, "share", 1. / 7),
               mean_is_exact(shares, "pair_share"), variance_is_exact(shares, "pair_share")})},
      {"the ranked means on the uniform simplex are harmonic sums", kClassical,
       all_of({mean_is(simplex, "largest", 137. / 300), mean_is(simplex, "second", 77. / 300),
               mean_is(simplex, "third", 47. / 300), cdf_is_exact(simplex, "smallest")})},
      {"a multinomial count is binomial, and beta-binomial in a Dirichlet mixture", kClassical,
       all_of({law_is_exact(counts, "count"), law_is_exact(mixed_counts, "count")})},
      {"two points of a paintbox are together with probability sum p^2", kPitman,
       all_of({mean_is(paintbox, "pair_share", 0.26), mean_is(paintbox, "blocks", "4.617027")})},
      {"the ranked parts of PD(alpha, theta) have the moments of its integrals", kPitmanYor,
       all_of({mean_is(sticks("0", "1"), "largest", "0.624330"),
               mean_is(sticks("0.3", "1.7"), "largest", "0.409134"),
               mean_is_exact(sticks("0.3", "1.7"), "second"),
               variance_is_exact(sticks("0.3", "1.7"), "largest")})},
      {"a bridge's excursions are the ordered restaurant (1/2, 1/2)", kPitman,
       has_restaurant_laws(walk("bridge", 100))},
      {"a walk's excursions are the ordered restaurant (1/2, 0), reversed", kPitman,
       all_of({has_restaurant_laws(walk("free", 100)),
               mean_is(walk("free", 100), "largest_share", "0.629008")})},
      {"Brownian motion gives PD(1/2, 0)", kPitmanYor,
       tends_to_sticks("free", sticks("0.5", "0"), "0.626508", 1. / 2)},
      {"the Brownian bridge gives PD(1/2, 1/2)", kPitmanYor,
       tends_to_sticks("bridge", sticks("0.5", "0.5"), "0.483498", 1. / 3)},
  };
}

}  // namespace foata
