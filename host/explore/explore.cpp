#include "host/explore/explore.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/driver/interruption.hpp"
#include "host/driver/job.hpp"
#include "host/driver/sample.hpp"

namespace foata {
namespace {

constexpr std::uint64_t kUsualSamples = 1000;
constexpr double kMostValues = 4e6;

class Columns final : public SampleSink {
 public:
  explicit Columns(std::vector<std::vector<double>>& values) : values_(values) {}

  void begin(const SampleShape& shape) override {
    ranges_ = shape.ranges;
    values_.resize(ranges_.size());
  }
  void write(const Batch& batch) override {
    for (std::size_t c = 0; c < ranges_.size(); ++c) {
      for (const uint64_t word :
           std::span(batch.values + c * batch.range.count, batch.range.count)) {
        values_[c].push_back(ranges_[c].value_of(word));
      }
    }
  }

 private:
  std::vector<std::vector<double>>& values_;
  std::vector<ValueRange> ranges_;
};

bool has_axis(const Lattice& lattice) { return lattice.points.size() > lattice.curves.size(); }

void choose_view(const ExploreRequest& request, Exploration& exploration) {
  const Lattice& lattice = exploration.lattice;
  const std::vector<std::string>& statistics = exploration.statistics;
  exploration.view = request.view.value_or(request.against         ? View::fit
                                           : statistics.size() > 1 ? View::matrix
                                                                   : View::box);
  const std::string_view view = kViewNames.at(static_cast<std::size_t>(exploration.view));
  if (exploration.view == View::matrix || exploration.view == View::box) {
    if (request.against) throw BadInput(fmt::format("--against has no place in --view {}", view));
  } else {
    exploration.against =
        request.against.value_or(has_axis(lattice) ? lattice.axis : statistics.front());
  }
  if (statistics == std::vector{exploration.against} ||
      (exploration.view == View::matrix && statistics.size() == 1)) {
    throw BadInput(fmt::format("--view {} needs another statistic in --stats", view));
  }
}

std::vector<Request> requests_by_point(const ExploreRequest& asked, Exploration& exploration) {
  const Lattice& lattice = exploration.lattice;
  Request request = asked.request;
  request.parameters = lattice.points.front().texts;
  request.samples = request.samples.value_or(kUsualSamples);
  if (request.statistics.empty()) request.statistics = Setting(request, Use::sampling).statistics;
  if (asked.against && !(has_axis(lattice) && asked.against == lattice.axis)) {
    if (lattice.points.front().parameters.has(asked.against.value())) {
      throw BadInput(fmt::format(
          "--against must be a statistic or the first parameter given as a list, not '{}'",
          asked.against.value()));
    }
    request.statistics.insert(request.statistics.begin(), asked.against.value());
  }
  const Setting setting(request, Use::sampling);
  exploration.statistics = setting.statistics;
  exploration.statistics.resize(setting.asked);
  const double values = static_cast<double>(request.samples.value()) *
                        static_cast<double>(lattice.points.size() * exploration.statistics.size());
  if (values > kMostValues) {
    throw BadInput(
        fmt::format("explore holds at most {:g} values, not {:g}; lower --samples, or stream them "
                    "with `foata sample --stats`",
                    kMostValues, values));
  }
  std::vector<Request> requests;
  for (const Point& point : lattice.points) {
    request.parameters = point.texts;
    request.seed = point_seed(exploration.seed, find_model(request.model), point.parameters);
    const Job checked(request, Product::values, 1);
    requests.push_back(request);
  }
  return requests;
}

std::string label_of(const Lattice& lattice, const Point& point) {
  std::vector<std::string> parts{lattice.curves[point.curve]};
  if (has_axis(lattice))
    parts.insert(parts.begin(), fmt::format("{} = {:g}", lattice.axis, lattice.position(point)));
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, ", "));
}

void fit_curves(Exploration& exploration) {
  const auto scaled = [&](double value) {
    return exploration.view == View::log_log ? std::log(value) : value;
  };
  for (std::size_t statistic = 0; statistic < exploration.statistics.size(); ++statistic) {
    if (exploration.statistics[statistic] == exploration.against) continue;
    std::map<std::size_t, std::array<std::vector<double>, 2>> by_curve;
    for (const Cloud& cloud : exploration.clouds) {
      auto& [x, y] = by_curve[exploration.lattice.points[cloud.point].curve];
      std::ranges::transform(exploration.abscissas(cloud), std::back_inserter(x), scaled);
      std::ranges::transform(cloud.values[statistic], std::back_inserter(y), scaled);
    }
    for (const auto& [curve, points] : by_curve)
      exploration.fits.push_back({statistic, curve, fit_line(points[0], points[1])});
  }
}

}  // namespace

std::vector<double> Exploration::abscissas(const Cloud& cloud) const {
  const auto found = std::ranges::find(statistics, against);
  if (found != statistics.end())
    return cloud.values[static_cast<std::size_t>(found - statistics.begin())];
  std::vector<double> positions(cloud.sampling.samples,
                                lattice.position(lattice.points[cloud.point]));
  return positions;
}

std::vector<std::pair<std::string, std::vector<double>>> Exploration::derived(
    const Cloud& cloud, std::size_t statistic) const {
  if (against.empty() || statistics[statistic] == against) return {};
  const std::vector<double> x = abscissas(cloud);
  const auto each = [&](const std::string& name, const auto& derive) {
    std::vector<double> values(x.size());
    std::ranges::transform(x, cloud.values[statistic], values.begin(), derive);
    return std::pair(name, values);
  };
  if (view == View::ratio) {
    return {each("ratio", [](double by, double y) { return y / by; }),
            each("difference", [](double by, double y) { return y - by; })};
  }
  const Line& line =
      std::ranges::find_if(fits, [&](const CurveFit& fit) {
        return fit.statistic == statistic && fit.curve == lattice.points[cloud.point].curve;
      })->line;
  const auto smooth = [&](double by, double /*y*/) {
    return view == View::fit ? line.at(by) : std::exp(line.at(std::log(by)));
  };
  if (view == View::fit)
    return {each("fit", smooth),
            each("residual", [&](double by, double y) { return y - smooth(by, y); })};
  return {each("fit", smooth),
          each("over_fit", [&](double by, double y) { return y / smooth(by, y); })};
}

Exploration explore(const ExploreRequest& request, const Control& control) {
  Exploration exploration{
      .model = request.request.model,
      .seed = request.request.seed ? *request.request.seed : fresh_seed(),
      .lattice = make_lattice(find_model(request.request.model), request.request.parameters)};
  const std::vector<Request> requests = requests_by_point(request, exploration);
  choose_view(request, exploration);
  for (std::size_t point = 0; point < requests.size() && !control.stop_requested(); ++point) {
    Cloud cloud{point, label_of(exploration.lattice, exploration.lattice.points[point])};
    Columns columns(cloud.values);
    cloud.sampling = sample(requests[point], columns, control);
    if (cloud.sampling.samples > 0) exploration.clouds.push_back(std::move(cloud));
  }
  if (exploration.clouds.empty()) throw Interrupted();
  if (exploration.view == View::fit || exploration.view == View::log_log) fit_curves(exploration);
  return exploration;
}

}  // namespace foata
