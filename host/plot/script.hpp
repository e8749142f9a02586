// A figure as a gnuplot script that writes the image to standard output.
#pragma once

#include "host/plot/figure.hpp"

namespace foata::plot {

std::string gnuplot_script(const Figure& figure, ImageFormat format);

}  // namespace foata::plot
