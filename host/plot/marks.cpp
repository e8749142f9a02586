#include "host/plot/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace foata::plot {
namespace {

// Okabe and Ito's colours, the palest last.
constexpr std::array kPalette{"0072B2", "D55E00", "009E73", "CC79A7",
                              "E69F00", "56B4E9", "777777", "BBB000"};

std::string colour_of(const Trace& trace) {
  const auto index = static_cast<std::size_t>(trace.colour) % kPalette.size();
  return fmt::format("lc rgb '#{}'", trace.colour == kBlack ? "000000" : kPalette.at(index));
}

// The rows of one clause. gnuplot clips them to the panel, but overflows on far ones.
class Rows {
 public:
  void add(std::initializer_list<double> positions) {
    if (std::ranges::any_of(positions, [](double at) { return std::isnan(at); })) return;
    for (const double at : positions) text_ += fmt::format("{:.5f} ", std::clamp(at, -9.0, 9.0));
    text_ += '\n';
  }

  void move_into(Marks& marks, std::string_view columns, const std::string& look) const {
    if (text_.empty()) return;
    marks.clauses.push_back(fmt::format("'-' using {} with {} notitle", columns, look));
    marks.data += text_ + "e\n";
  }

 private:
  std::string text_;
};

}  // namespace

std::string look_of(const Trace& trace) {
  const std::string colour = colour_of(trace);
  const auto count = static_cast<double>(trace.x.size());
  // Shapes tell traces apart in grey print too.
  constexpr std::array kShapes{7, 5, 9, 13, 11};
  switch (trace.style) {
    case Style::points:
      return fmt::format(
          "points pt {} ps {} {}",
          kShapes.at(static_cast<std::size_t>(std::max(trace.colour, 0)) % kShapes.size()),
          count > 30 ? 0.3 : 0.5, colour);
    case Style::dots:
      return fmt::format("points pt 7 ps {:.2f} {}",
                         std::clamp(3 / std::cbrt(count) - 0.1, 0.04, 0.8), colour);
    case Style::line:
    case Style::steps: return "lines lw 1.2 " + colour;
    case Style::dashed: return "lines lw 1.2 dt (4,3) " + colour;
    case Style::band: return "filledcurves fs transparent solid 0.25 noborder " + colour;
    case Style::layer: return "filledcurves fs solid 0.85 noborder " + colour;
    case Style::histogram: return "filledcurves fs transparent solid 0.45 noborder " + colour;
    case Style::bars: return "boxxyerror fs solid 0.85 noborder " + colour;
  }
  return "";
}

void Marks::add(const Trace& trace, const Scale& x, const Scale& y) {
  Rows body;
  Rows error_bars;
  const bool is_band = trace.style == Style::band || trace.style == Style::layer;
  const double half = trace.width / 2;
  // An interval that passes 0 on a logarithmic axis runs off its bottom.
  const auto low_end = [&](double value) {
    const double at = y.position(value);
    return std::isnan(at) && value < 0 ? -1 : at;
  };
  const double base = std::max(y.position(0), 0.0);
  const std::size_t count = std::min(trace.x.size(), trace.y.size());
  for (std::size_t k = 0; k < count; ++k) {
    const double across = x.position(trace.x[k]);
    const double up = y.position(trace.y[k]);
    if (!std::isfinite(across) || !std::isfinite(up)) continue;
    const double left = x.position(trace.x[k] - half);
    const double right = x.position(trace.x[k] + half);
    const double error = k < trace.error.size() ? trace.error[k] : 0;
    const double low = low_end(trace.y[k] - error);
    const double high = y.position(trace.y[k] + error);
    if (is_band) {
      body.add({across, low, high});
    } else if (trace.style == Style::histogram) {
      body.add({left, base, up});
      body.add({right, base, up});
    } else if (trace.style == Style::bars) {
      body.add({across, up, left, right, base, up});
    } else {
      body.add({across, up});
    }
    if (trace.style == Style::steps && k + 1 < count) body.add({x.position(trace.x[k + 1]), up});
    if (error > 0) error_bars.add({across, up, low, high});
  }
  const bool is_area = is_band || trace.style == Style::histogram;
  const bool is_bars = trace.style == Style::bars;
  body.move_into(*this, is_bars ? "1:2:3:4:5:6" : is_area ? "1:2:3" : "1:2", look_of(trace));
  if (is_bars || trace.style == Style::points) {
    error_bars.move_into(
        *this, "1:2:3:4",
        "yerrorbars pt -1 lw 0.8 " + (is_bars ? "lc rgb '#000000'" : colour_of(trace)));
  }
}

void Marks::add(const HeatMap& map, const Scale& colours) {
  if (map.values.empty() || map.values.size() != map.columns * map.rows) return;
  // Viewers of PDF and SVG blur an image's pixels, so a cell is made of many.
  constexpr std::size_t kLeastPixels = 200;
  const std::size_t width = (kLeastPixels + map.columns - 1) / map.columns * map.columns;
  const std::size_t height = (kLeastPixels + map.rows - 1) / map.rows * map.rows;
  clauses.push_back(fmt::format(
      "$map matrix using (($1+0.5)/{}):(($2+0.5)/{}):($3/999) with image notitle", width, height));
  preamble = "$map << end\n";
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const double value =
          map.values[column * map.columns / width * map.rows + row * map.rows / height];
      const double shade = colours.position(std::isnan(value) ? 0 : value);
      preamble += fmt::format("{} ", std::lround(999 * std::clamp(shade, 0.0, 1.0)));
    }
    preamble += '\n';
  }
  preamble += "end\n";
}

std::string Marks::command() const {
  // A curve outside the panel, as a plot cannot be empty.
  return preamble + fmt::format("plot -1 notitle{}{}\n{}", clauses.empty() ? "" : ", ",
                                fmt::join(clauses, ", "), data);
}

// No character that gnuplot acts on enters the script. Escapes would not do: versions 5 and 6 read
// them differently.
std::string literal_of(std::string_view text) {
  std::string literal = "'";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::string_view(R"('"`@#\)").find(character) != std::string_view::npos) {
      literal += fmt::format("'.sprintf('%c',{}).'", int{byte});
    } else {
      literal += byte < ' ' || byte == 0x7F ? ' ' : character;
    }
  }
  return literal + '\'';
}

}  // namespace foata::plot
