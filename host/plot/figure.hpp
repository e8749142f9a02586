// Figures as plain data, and the file they are drawn into. Every string is shown as it is.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "host/io/output_file.hpp"

namespace foata::plot {

struct Axis {
  std::string label;
  bool logarithmic = false;
  std::optional<double> from;  // these two follow the data unless given
  std::optional<double> to;
  bool whole_numbers = false;
  std::vector<std::string> categories;  // if there are any, they stand at 0, 1, 2, ...
};

enum class Style {
  points,  // with error bars if there are errors
  dots,    // a cloud of many small points
  line,
  dashed,
  steps,      // y[k] holds from x[k] to x[k + 1]
  band,       // shades y - error to y + error
  layer,      // the same, solid
  bars,       // solid, with error bars if there are errors
  histogram,  // translucent, so that several can overlap
};

inline constexpr int kBlack = -1;

// A point with a NaN, or one that a logarithmic axis cannot show, is left out.
struct Trace {
  Style style = Style::line;
  std::string label;  // for the legend; empty for none
  int colour = 0;     // counts through a palette that the colour-blind can tell apart
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> error;  // half the interval; may be empty
  double width = 1;           // of a bar or a bin, which is centred on its x
};

// Fills the panel. values[column * rows + row] starts from the bottom left.
struct HeatMap {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<double> values;
  std::string label;
  bool diverging = false;         // around 0; otherwise the colours start there
  std::optional<double> ceiling;  // larger magnitudes share the last colour
};

struct ReferenceLine {
  double at = 0;
  bool vertical = false;
  std::string label;
};

struct Panel {
  std::string title;
  Axis x;
  Axis y;
  std::optional<HeatMap> heat_map;
  std::vector<Trace> traces;  // the last on top
  std::vector<ReferenceLine> references;
  bool square = false;
};

// Panels share one legend where that is unambiguous.
struct Figure {
  std::string title;
  std::vector<Panel> panels;
  std::size_t columns = 0;  // 0: chosen by their number
};

enum class ImageFormat { png, svg, pdf };

// Made before the work, so that a figure that cannot be drawn stops it.
class FigureFile {
 public:
  // Throws BadInput for an unknown ending, a file that cannot be written, or a missing gnuplot.
  explicit FigureFile(const std::string& path);

  // Call once. Throws Fault if gnuplot fails, and BadInput for no panels or too many.
  void draw(const Figure& figure);

 private:
  ImageFormat format_;
  std::string gnuplot_;
  OutputFile file_;
};

}  // namespace foata::plot
