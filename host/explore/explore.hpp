// A look at the samples one by one, before any question is put to their means.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "host/driver/control.hpp"
#include "host/explore/summaries.hpp"
#include "host/request/request.hpp"
#include "host/sweep/points.hpp"

namespace foata {

enum class View { matrix, box, fit, ratio, log_log };
inline constexpr std::array<std::string_view, 5> kViewNames{"matrix", "box", "fit", "ratio",
                                                            "log-log"};

struct ExploreRequest {
  Request request;  // its parameters may be lists
  std::optional<View>
      view;  // empty: `fit` against something, else `matrix` or, for one statistic, `box`
  // A statistic or a listed parameter; empty for that parameter, or else the first statistic.
  std::optional<std::string> against;
};

// The samples of one point of the lattice.
struct Cloud {
  std::size_t point = 0;
  std::string label;  // what sets it apart from the others
  Sampling sampling;
  std::vector<std::vector<double>> values;  // by statistic, then by sample; NaN if unfinished
};

// Of one statistic over the clouds of one curve.
struct CurveFit {
  std::size_t statistic = 0;
  std::size_t curve = 0;
  Line line;
};

struct Exploration {
  std::string model;
  std::uint64_t seed = 0;
  Lattice lattice;
  View view = View::matrix;
  std::string against;  // empty for a view that has no such axis
  std::vector<std::string> statistics;
  std::vector<Cloud> clouds;  // fewer than the points if it was stopped
  std::vector<CurveFit> fits;

  // The value of `against` in each sample.
  std::vector<double> abscissas(const Cloud& cloud) const;
  // What the view derives from a statistic, by name and then by sample.
  std::vector<std::pair<std::string, std::vector<double>>> derived(const Cloud& cloud,
                                                                   std::size_t statistic) const;
};

// Each point has the seed that it has in a sweep. Throws BadInput before any work.
Exploration explore(const ExploreRequest& request, const Control& control = {});

nlohmann::ordered_json to_json(const Exploration& exploration);
std::string to_csv(const Exploration& exploration);  // a row for each sample
std::string to_text(const Exploration& exploration);

}  // namespace foata
