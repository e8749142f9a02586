// The user's own claims, over the points of a sweep.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/driver/job.hpp"
#include "host/sweep/assertion.hpp"
#include "host/sweep/sweep.hpp"
#include "host/verify/scales.hpp"
#include "host/verify/trend.hpp"
#include "host/verify/verify.hpp"

namespace foata {
namespace {

// A number typed with four or more digits and a point is taken to be rounded.
Stated stated_at(const Assertion& claim, const Parameters& parameters) {
  const std::string& formula = claim.formula;
  const std::string mantissa = formula.substr(0, formula.find_first_of("eE"));
  const std::string significant =
      mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size()));
  const bool is_rounded = literal_number(formula) && mantissa.find('.') != std::string::npos &&
                          std::ssize(significant) - std::ranges::count(significant, '.') >= 4;
  return is_rounded ? Stated(formula.c_str()) : Stated(claim.value_at(parameters));
}

Finding withhold(Finding finding, const std::string& doubt) {
  if (finding.verdict == Verdict::inconclusive) return finding;
  finding.verdict = Verdict::inconclusive;
  finding.detectable.reset();
  finding.reason += ", but " + doubt;
  return finding;
}

void require_growing_size(const Lattice& lattice) {
  if (lattice.axis.empty()) {
    throw BadInput("--claim with ~ needs a parameter that grows, given as a range");
  }
  if (lattice.axis == "n" || lattice.axis == "steps") return;
  throw BadInput(fmt::format(
      "--claim with ~ is a limit as --n or --steps grows, not along --{0}: give --{0} one value",
      lattice.axis));
}

// One claim along one curve.
class Case {
 public:
  Case(const Assertion& claim, const std::string& model, const Lattice& lattice)
      : claim_(claim),
        model_(model),
        lattice_(lattice),
        moment_(claim.of_variance ? Moment::variance : Moment::mean) {}

  void add(const Point& point, const std::optional<Result>& result) {
    points_.push_back(&point);
    estimates_.push_back(result ? estimate_of(*result, claim_.statistic, moment_) : Estimate{});
    estimates_.back().setting = label(lattice_.position(point));
  }

  Finding judge(double level) const {
    const double each = level / static_cast<double>(points_.size());
    if (claim_.relation == Relation::asymptotic) return judge_limit(each);
    std::vector<Finding> parts;
    for (std::size_t k = 0; k < points_.size(); ++k) {
      Finding& part = parts.emplace_back(judge_point(k, each));
      part.comparisons.front().size = lattice_.position(*points_[k]);
      if (points_.size() > 1)
        part.reason = fmt::format("{}: {}", estimates_[k].setting, part.reason);
    }
    return combine(parts);
  }

 private:
  std::string label(double size) const {
    return lattice_.axis.empty() ? model_ : fmt::format("{} = {:.10g}", lattice_.axis, size);
  }

  Finding judge_point(std::size_t k, double level) const {
    static const std::map<Relation, Order> orders{{Relation::less, Order::less},
                                                  {Relation::at_most, Order::at_most},
                                                  {Relation::at_least, Order::at_least},
                                                  {Relation::greater, Order::greater}};
    const Stated claimed = stated_at(claim_, points_[k]->parameters);
    if (claim_.relation == Relation::equal) return judge_value(estimates_[k], claimed, level);
    return judge_order(estimates_[k], orders.at(claim_.relation), claimed.value, level);
  }

  // Samples answer to the exact values at their own size, and the limit to the trend.
  Finding judge_limit(double level) const {
    std::vector<Finding> samples;
    std::vector<Comparison> comparisons;
    std::vector<TrendPoint> ratios;
    for (std::size_t k = 0; k < points_.size(); ++k) {
      const Estimate& estimate = estimates_[k];
      const double size = lattice_.position(*points_[k]);
      const double claimed = claim_.value_at(points_[k]->parameters);
      comparisons.push_back(estimate.comparison(claimed, level));
      comparisons.back().size = size;
      if (estimate.exact) samples.push_back(judge_against_exact(estimate, level));
      if (size <= 2 || (!estimate.exact && estimate.obstacle())) continue;
      ratios.push_back({size, estimate.exact.value_or(estimate.value.value_or(0)) / claimed,
                        estimate.exact ? 0 : estimate.margin(level) / std::abs(claimed)});
    }
    std::optional<Finding> limit = lattice_.axis == "steps" ? judge_long_run() : std::nullopt;
    if (!limit) limit = far_trend();
    Finding finding = limit ? *limit : near_trend(ratios);
    finding.comparisons.insert(finding.comparisons.begin(), comparisons.begin(), comparisons.end());
    if (samples.empty() || finding.verdict == Verdict::fail) return finding;

    const Finding& worst = *std::ranges::max_element(samples, {}, &Finding::verdict);
    const Finding& best = *std::ranges::min_element(samples, {}, &Finding::verdict);
    const Finding& deciding = worst.verdict == Verdict::fail ? worst : best;
    finding.verdict = std::max(finding.verdict, deciding.verdict);
    finding.reason += deciding.verdict == Verdict::pass
                          ? "; the samples agree with the exact values"
                          : "; samples against exact values: " + deciding.reason;
    return finding;
  }

  Finding unless_too_early(Finding trend, double size) const {
    for (const Scale& scale : scales_along(lattice_.axis, *points_.back())) {
      if (!scale.rivals(size)) continue;
      return withhold(
          std::move(trend),
          fmt::format("{} is not yet large beside {}{}", lattice_.axis,
                      scale.exponent == 0 ? "" : "the coefficient of ", scale.parameter));
    }
    return trend;
  }

  // From the sizes that were sampled.
  Finding near_trend(const std::vector<TrendPoint>& ratios) const {
    Finding trend = judge_rough_ratios(ratios);
    if (trend.verdict == Verdict::inconclusive) return trend;
    const TrendPoint& last = ratios.back();
    for (const Scale& scale : scales_along(lattice_.axis, *points_.back())) {
      if (trend.verdict != Verdict::fail || !scale.could_explain(last.value, last.size)) continue;
      trend = withhold(trend, fmt::format("{} brings a correction slow enough to close the gap",
                                          scale.parameter));
    }
    return unless_unmixed(unless_too_early(trend, last.size), last.size);
  }

  // Throws BadInput. No size stands for a chain's long run.
  Setting setting_at(std::optional<double> size) const {
    Request request{.model = model_, .parameters = points_.front()->texts};
    if (size) {
      request.parameters[lattice_.axis] = fmt::format("{:.0f}", *size);
    } else {
      for (const char* name : {"steps", "burn-in", "observe"}) request.parameters.erase(name);
    }
    return {request, Use::exact};
  }

  std::optional<double> exact_at(std::optional<double> size, const std::string& statistic,
                                 Moment moment) const {
    try {
      const auto exact =
          exact_value(setting_at(size).experiment->theory().moments(statistic), moment);
      return exact && std::isfinite(*exact) ? exact : std::nullopt;
    } catch (const BadInput&) {
      return std::nullopt;
    }
  }

  // A chain that has hardly moved looks steady. Its first statistic, a time average, tells.
  Finding unless_unmixed(Finding trend, double steps) const {
    constexpr double kSettled = 0.01;
    if (lattice_.axis != "steps" || trend.verdict == Verdict::inconclusive) return trend;
    const std::string& average = find_model(model_).statistics.front().name;
    const auto so_far = exact_at(steps, average, Moment::mean);
    const auto in_the_end = exact_at(std::nullopt, average, Moment::mean);
    if (!so_far || !in_the_end ||
        std::abs(*so_far - *in_the_end) <= kSettled * std::max(*in_the_end, kSettled)) {
      return trend;
    }
    return withhold(std::move(trend), "the chain is still far from its long run");
  }

  // Empty if only a trend can tell.
  std::optional<Finding> judge_long_run() const {
    constexpr double kTolerance = 1e-7;
    if (auto oscillation = find_oscillation()) return oscillation;
    Variables variables = points_.back()->parameters.numbers();
    variables.erase("burn_in");  // it may grow with the steps
    const auto claimed_at = [&](double steps) {
      variables["steps"] = steps;
      return evaluate(claim_.formula, variables).value_or(NAN);
    };
    Stated claimed(claimed_at(1e100));
    if (!std::isnormal(claimed.value) || !claimed.admits(claimed_at(1e50))) return std::nullopt;
    const auto exact = exact_at(std::nullopt, claim_.statistic, moment_);
    if (!exact) return std::nullopt;
    claimed.rounding = kTolerance * std::abs(claimed.value);
    Finding finding = judge_number(*exact, claimed);
    finding.reason = "in the long run, exactly " + finding.reason;
    finding.comparisons.clear();
    return finding;
  }

  // Round numbers of steps may all fall on one phase of a periodic chain.
  std::optional<Finding> find_oscillation() const {
    constexpr double kVisible = 1e-4;
    constexpr double kUndiminished = 1 - 1e-6;
    for (const double steps : {1e12, 1e9, 1e6}) {
      const auto swing = swing_from(steps);
      if (!swing) continue;
      if (!(*swing > kVisible)) break;
      const auto earlier = swing_from(steps / 100);
      const bool persists = earlier && *swing >= kUndiminished * *earlier;
      return Finding{persists ? Verdict::fail : Verdict::inconclusive,
                     fmt::format("the exact ratio still swings by {} from step to step at {:.3g}",
                                 format_share(*swing), steps)};
    }
    return std::nullopt;
  }

  // The range of the exact ratio over a few consecutive sizes.
  std::optional<double> swing_from(double first) const {
    constexpr int kNeighbours = 6;
    std::vector<double> ratios;
    for (int k = 0; k < kNeighbours; ++k) {
      try {
        const Setting setting = setting_at(first + k);
        const auto exact =
            exact_value(setting.experiment->theory().moments(claim_.statistic), moment_);
        if (!exact) return std::nullopt;
        ratios.push_back(*exact / claim_.value_at(setting.parameters));
      } catch (const BadInput&) {
        return std::nullopt;
      }
    }
    const auto [least, greatest] = std::ranges::minmax(ratios);
    return (greatest - least) / std::max({1.0, greatest, -least});
  }

  // From exact values as far out as they go. A formula that loses its digits out there may still
  // pass nearer in.
  std::optional<Finding> far_trend() const {
    std::optional<Finding> farthest;
    for (const double exponent : {18, 12, 9, 6}) {
      if (std::pow(10, exponent) < lattice_.position(*points_.back())) break;
      std::optional<Finding> trend = exact_trend(exponent);
      if (trend && trend->verdict == Verdict::pass) return trend;
      if (!farthest) farthest = trend;
      if (farthest && farthest->verdict == Verdict::fail) break;
    }
    return farthest;
  }

  // Empty if some exact value up to 10^exponent is out of reach.
  std::optional<Finding> exact_trend(double exponent) const {
    constexpr int kSteps = 9;
    constexpr int kFirstStep = 4;
    std::vector<TrendPoint> ratios;
    std::vector<Comparison> comparisons;
    for (int step = kFirstStep; step <= kSteps; ++step) {
      const double size = std::round(std::pow(10, exponent * step / kSteps));
      try {
        const Setting setting = setting_at(size);
        const auto exact =
            exact_value(setting.experiment->theory().moments(claim_.statistic), moment_);
        if (!exact || has_lost_digits(setting.parameters)) return std::nullopt;
        const double claimed = claim_.value_at(setting.parameters);
        ratios.push_back({size, *exact / claimed});
        if (size <= lattice_.position(*points_.back())) continue;
        comparisons.push_back(
            {.setting = label(size), .size = size, .claimed = claimed, .exact = exact});
      } catch (const BadInput&) {
        return std::nullopt;
      }
    }
    Finding trend = unless_unmixed(judge_exact_ratios(ratios), ratios.back().size);
    if (trend.verdict == Verdict::fail) trend = unless_too_early(trend, ratios.back().size);
    trend.comparisons = std::move(comparisons);
    return trend;
  }

  // A parameter such as q = 1 - 1/n is rounded away once it comes too close to 1.
  bool has_lost_digits(const Parameters& far) const {
    return std::ranges::any_of(far.entries(), [&](const Parameters::Entry& entry) {
      const auto* value = std::get_if<double>(&entry.second);
      return value != nullptr && std::abs(*value - 1) < 5e-10 &&
             *value != points_.front()->parameters.real(entry.first);
    });
  }

  const Assertion& claim_;
  const std::string& model_;
  const Lattice& lattice_;
  Moment moment_;
  std::vector<const Point*> points_;
  std::vector<Estimate> estimates_;
};

}  // namespace

Verification verify_own_claims(Request request, const std::vector<std::string>& texts,
                               const Rigour& rigour, const Control& control) {
  const Stopwatch clock;
  const Model& model = find_model(request.model);
  if (texts.empty()) {
    throw BadInput(fmt::format("a model needs a --claim, such as '{} ~ FORMULA'",
                               model.statistics.front().name));
  }
  const Lattice lattice = make_lattice(model, request.parameters);
  std::vector<Assertion> claims;
  for (const std::string& text : texts) {
    const Assertion& claim = claims.emplace_back(text, model);
    if (claim.relation == Relation::asymptotic) require_growing_size(lattice);
    for (const Point& point : lattice.points) claim.value_at(point.parameters);
    request.statistics.push_back(claim.statistic);
  }
  Verification verification{.seed = request.seed ? *request.seed : fresh_seed(),
                            .false_alarm = rigour.false_alarm,
                            .planned = claims.size() * lattice.curves.size(),
                            .title = lattice.title,
                            .axis = lattice.axis};
  const auto results =
      run_all(plan_points(request, lattice, verification.seed, rigour.effort), control);
  const bool has_gaps = std::ranges::any_of(results, [&](const std::optional<Result>& result) {
    return result ? !result->sampling.value().gaps.empty() : request.shard.count == 1;
  });
  verification.was_stopped = control.stop_requested() || (has_gaps && !request.time_limit);
  for (const Assertion& claim : claims) {
    std::vector<Case> cases(lattice.curves.size(), Case(claim, model.name, lattice));
    for (std::size_t k = 0; k < results.size(); ++k) {
      cases[lattice.points[k].curve].add(lattice.points[k], results[k]);
    }
    for (std::size_t curve = 0; curve < cases.size(); ++curve) {
      const std::string& label = lattice.curves[curve];
      verification.rulings.push_back(
          {.name = label.empty() ? claim.text : fmt::format("{} at {}", claim.text, label),
           .finding = cases[curve].judge(verification.level_per_claim())});
    }
  }
  verification.seconds = clock.seconds();
  return verification;
}

}  // namespace foata
