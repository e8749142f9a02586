// What the histograms of integers and of reals share.
#pragma once

#include "host/plot/result_panels.hpp"

namespace foata::plot {

inline constexpr double kMostBars = 128;

// The curves go over the bars of all the results.
struct HistogramLayers {
  Panel panel;
  std::vector<Trace> curves;

  void add(Trace trace, const Shown& shown, const char* meaning);
};

// Those out of range or unfinished included.
double samples_in(const Json& statistic);
double bars_for(double samples);

// Returns false, having added nothing, if all the results have bins of equally many integers.
bool add_reals(const ShownResults& results, const std::string& statistic, HistogramLayers& layers);

}  // namespace foata::plot
