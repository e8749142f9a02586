// The topic `permutations`, by part, and what the parts share.
#pragma once

#include "host/verify/claim.hpp"

namespace foata::permutation_topic {

inline constexpr const char* kSlides =
    "Bouvel, Non-uniform permutations biased according to their records (slides, 2021)";
inline constexpr const char* kAlgorithms =
    "Auger, Bouvel, Nicaud, Pivoteau, Analysis of Algorithms for Permutations Biased by Their "
    "Number of Records";
inline constexpr const char* kPermuton =
    "Bouvel, Nicaud, Pivoteau, Record-biased permutations and their permuton limit";
inline constexpr const char* kPredictions =
    "Derived for this program, on the searches of Auger, Nicaud, Pivoteau, Good Predictions Are "
    "Worth a Few Comparisons";
inline constexpr const char* kStarr = "Starr, Thermodynamic Limit for the Mallows Model on S_n";
inline constexpr const char* kDerived = "Derived for this program, or standard";

inline const std::vector<std::string> kFourStatistics{"records", "descents", "inversions", "first"};

// With the four statistics. Theta may be a formula in n.
Scenario record_biased_at(double n, const std::string& theta, double samples);

// The scenario's exact mean or variance as n varies.
Sequence exact_moment(Scenario scenario, std::string statistic, Moment moment = Moment::mean);
Sequence formula_in_n(std::string formula);
// As far as exact moments reach.
std::vector<double> far_sizes();

void add_means(std::vector<Claim>& claims);
void add_limit_laws(std::vector<Claim>& claims);
void add_permutons(std::vector<Claim>& claims);
void add_related_models(std::vector<Claim>& claims);
void add_algorithms(std::vector<Claim>& claims);

}  // namespace foata::permutation_topic
