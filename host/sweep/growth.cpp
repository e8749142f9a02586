#include "host/sweep/growth.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <span>

#include "host/sweep/tails.hpp"

namespace foata {
namespace {

using Points = std::span<const GrowthPoint>;

double threshold_for(Points points) {
  return student_threshold(kIntervalLevel,
                           std::ranges::min(points, {}, &GrowthPoint::samples).samples - 1);
}

Slope slope_of(Points points) {
  double centre = 0;
  for (const GrowthPoint& point : points) centre += std::log(point.size);
  centre /= static_cast<double>(points.size());
  double spread = 0;
  double sampled = 0;
  double variance = 0;
  double exact = 0;
  for (const GrowthPoint& point : points) {
    const double offset = std::log(point.size) - centre;
    spread += offset * offset;
    sampled += offset * std::log(point.mean);
    variance += std::pow(offset * point.standard_error / point.mean, 2);
    exact += offset * std::log(point.exact.value_or(NAN));
  }
  return {points.front().size,
          points.back().size,
          {sampled / spread, threshold_for(points) * std::sqrt(variance) / spread},
          std::isfinite(exact) ? std::optional(exact / spread) : std::nullopt};
}

enum class Answer { exponent, ratio };

// The answer is the coefficient of the last column. Empty if the columns are not independent.
std::optional<Extrapolated> extrapolate(Points points, Answer answer, int terms) {
  const auto rows = static_cast<int>(points.size());
  const int columns = terms + (answer == Answer::exponent ? 2 : 1);
  if (rows < columns) return std::nullopt;
  Eigen::MatrixXd design(rows, columns);
  Eigen::VectorXd observed(rows);
  for (int row = 0; row < rows; ++row) {
    const GrowthPoint& point = points[static_cast<std::size_t>(row)];
    for (int term = 0; term < terms; ++term)
      design(row, term) = std::pow(point.correction, term + 1);
    design(row, terms) = 1;
    if (answer == Answer::exponent) design(row, terms + 1) = std::log(point.size);
    const double scale = answer == Answer::exponent ? point.mean : point.limit.value_or(NAN);
    const double weight = scale / point.standard_error;
    design.row(row) *= weight;
    observed(row) = weight * (answer == Answer::exponent ? std::log(scale) : point.mean / scale);
  }
  const Eigen::HouseholderQR<Eigen::MatrixXd> qr(design);
  // What is left of the last column beside the others: the reciprocal of the answer's error.
  const double pivot = std::abs(qr.matrixQR()(columns - 1, columns - 1));
  if (!(pivot > 1e-12 * design.col(columns - 1).norm())) return std::nullopt;
  const Eigen::VectorXd fitted = qr.solve(observed);
  if (!fitted.allFinite()) return std::nullopt;
  return Extrapolated{terms,
                      {fitted(columns - 1), threshold_for(points) / pivot},
                      rows == columns ? 0 : (design * fitted - observed).squaredNorm(),
                      rows - columns};
}

}  // namespace

Growth fit_growth(const std::vector<GrowthPoint>& points) {
  Growth growth{.overall = slope_of(points)};
  for (std::size_t k = 0; k + 1 < points.size(); ++k) {
    growth.successive.push_back(slope_of(Points(points).subspan(k, 2)));
  }
  for (int terms = 0; terms <= kMostCorrectionTerms; ++terms) {
    if (const auto fit = extrapolate(points, Answer::exponent, terms))
      growth.exponents.push_back(*fit);
    if (const auto fit = extrapolate(points, Answer::ratio, terms)) growth.ratios.push_back(*fit);
  }
  return growth;
}

}  // namespace foata
