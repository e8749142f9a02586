#include <cmath>

#include "host/driver/run.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

Scenario tours(const std::string& weights, int n, const std::string& algorithm, double samples,
               std::vector<std::string> statistics = {}) {
  return {"tsp",
          {{"n", std::to_string(n)}, {"weights", weights}, {"algorithm", algorithm}},
          samples,
          std::move(statistics)};
}

// Bounds the gain 1 / (1 - rho^2) of a fitted control for the length of 2-opt's tour.
Check control_gain_is(const std::string& weights, int n, const std::string& control, Order order,
                      double gain) {
  return [=](Examiner& examiner, double level) {
    Request request =
        examiner.request(tours(weights, n, "two-opt", n < 100 ? 4e4 : 1e4, {"length", control}));
    request.covariances = true;
    const Result result = run(request, examiner.control());
    if (examiner.control().stop_requested()) throw Interrupted{};
    const auto& matrix = result.covariances.value().matrix;
    const double correlation = std::abs(matrix[0][1]) / std::sqrt(matrix[0][0] * matrix[1][1]);
    Estimate estimate = estimate_of(result, "length");
    estimate.setting += ", correlation with " + control;
    estimate.value = correlation;
    // Both are sums of many edges, and close enough to normal for Fisher's formula.
    estimate.standard_error =
        (1 - correlation * correlation) / std::sqrt(static_cast<double>(estimate.samples));
    return judge_order(estimate, order, std::sqrt(1 - 1 / gain), level);
  };
}

// The ratio of two means from the same samples, whose errors therefore add in full.
Check share_is(const Scenario& scenario, const std::string& part, const std::string& whole,
               Stated claimed) {
  return [=](Examiner& examiner, double level) {
    const Result& result = examiner.run(scenario);
    Estimate share = estimate_of(result, part);
    const Estimate base = estimate_of(result, whole);
    const double ratio = share.value.value() / base.value.value();
    share.setting += " over " + whole;
    share.standard_error =
        (share.standard_error + ratio * base.standard_error) / base.value.value();
    share.value = ratio;
    return judge_value(share, claimed, level);
  };
}

Check is_increasing(const Scenario& scenario) {
  std::vector<Check> checks;
  for (std::size_t k = 1; k < scenario.statistics.size(); ++k) {
    checks.push_back(
        mean_is_less(scenario, scenario.statistics[k - 1], scenario, scenario.statistics[k]));
  }
  return all_of(std::move(checks));
}

}  // namespace

std::vector<Claim> tsp_claims() {
  const Scenario square = tours("euclidean", 20, "two-opt", 5e4, {"mean_edge", "start_length"});
  const Scenario weights =
      tours("random", 20, "nearest-neighbour", 1e5, {"length", "shortest_edges"});
  const Scenario bounds = tours("euclidean", 100, "christofides", 600,
                                {"christofides_bound", "mst", "ascent_bound", "length"});
  return {
      {"the mean edge in the square is 0.5214054, and a random tour has n of them", kMcGeoch,
       all_of({mean_is(square, "mean_edge", "0.5214054"), mean_is_exact(square, "start_length")})},
      {"on random weights, nearest neighbour averages H(n) - 1/2 + 1/(2n)", kDerived,
       all_of(
           {mean_is(weights, "length", "3.1227"), mean_is(weights, "shortest_edges", "1.0000")})},
      {"mean edge and starting tour are useful controls for 2-opt at n = 10", kMcGeoch,
       all_of({control_gain_is("euclidean", 10, "mean_edge", Order::greater, 2),
               control_gain_is("euclidean", 10, "start_length", Order::greater, 1.25)})},
      {"but gain less than 15% at n = 100", kDerived,
       all_of({control_gain_is("euclidean", 100, "mean_edge", Order::less, 1.15),
               control_gain_is("euclidean", 100, "start_length", Order::less, 1.15),
               control_gain_is("random", 100, "mean_edge", Order::less, 1.15)})},
      {"2/3 of tree plus matching bounds the optimum, which Christofides' tour exceeds", kMcGeoch,
       is_increasing(tours("euclidean", 10, "christofides", 1e4,
                           {"christofides_bound", "optimum", "length"}))},
      {"at n = 100 that bound is weaker than the tree alone", kDerived,
       all_of({is_increasing(bounds),
               share_is(bounds, "christofides_bound", "ascent_bound", "0.80"),
               share_is(bounds, "mst", "ascent_bound", "0.88"),
               share_is(bounds, "length", "ascent_bound", within(1.13, 0.01))})},
      {"the Held-Karp bound in the square is 7.704 at n = 100",
       "Johnson, McGeoch and Rothberg (1996)",
       mean_is(bounds, "ascent_bound", within(7.704, 0.003))},
      {"on random weights, the spanning tree tends to zeta(3)", "Frieze (1985)",
       mean_is(tours("random", 200, "two-opt", 3e3), "mst", within(1.2020569, 0.001))},
      {"on random weights, the Held-Karp bound is near the optimum's limit 2.0415",
       "Wästlund (2010)",
       mean_is(tours("random", 100, "two-opt", 600), "ascent_bound", within(2.0415, 0.01))},
  };
}

}  // namespace foata
