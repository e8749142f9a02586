#include "host/plot/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "host/plot/marks.hpp"

namespace foata::plot {
namespace {

// Lengths are in points, from the top left of the page.
constexpr double kCharacter = 5.4;  // a generous mean width
constexpr double kLine = 14;
constexpr double kLegendSample = 26;
constexpr double kColourBar = 72;

double width_of(std::size_t characters) { return kCharacter * static_cast<double>(characters); }

std::vector<double> extent(const Panel& panel, bool is_x) {
  std::vector<double> values;
  for (const Trace& trace : panel.traces) {
    const bool has_area = trace.style == Style::bars || trace.style == Style::histogram;
    if (has_area && !is_x) values.push_back(0);
    for (std::size_t k = 0; k < std::min(trace.x.size(), trace.y.size()); ++k) {
      const double error = k < trace.error.size() ? trace.error[k] : 0;
      const double centre = is_x ? trace.x[k] : trace.y[k];
      const double reach = !is_x ? error : has_area ? trace.width / 2 : 0;
      values.insert(values.end(), {centre, centre - reach, centre + reach});
    }
  }
  for (const ReferenceLine& line : panel.references) {
    if (line.vertical == is_x) values.push_back(line.at);
  }
  return values;
}

Scale colour_scale(const HeatMap& map) {
  double largest = 0;
  for (const double value : map.values) largest = std::max(largest, std::abs(value));
  largest = map.ceiling.value_or(largest > 0 ? largest : 1);
  return {{.from = map.diverging ? -largest : 0, .to = largest}, {}};
}

std::string ticks_command(std::string_view axis, const Scale& scale, std::string_view options) {
  std::vector<std::string> ticks;
  for (const Tick& tick : scale.ticks()) {
    std::string format;  // gnuplot takes a tick's text for one
    for (const char character : tick.text) format.append(character == '%' ? 2 : 1, character);
    ticks.push_back(
        fmt::format("{} {} {:d}", literal_of(format), tick.position, tick.text.empty()));
  }
  if (ticks.empty()) return fmt::format("unset {}tics\n", axis);
  return fmt::format("set {}tics out nomirror scale 0.5,0.25 {} ({})\n", axis, options,
                     fmt::join(ticks, ", "));
}

struct LegendEntry {
  std::string label;
  std::string look;
  int colour = 0;

  // A result drawn in several styles needs only one entry.
  bool operator==(const LegendEntry& other) const {
    return label == other.label && (colour == kBlack ? look == other.look : colour == other.colour);
  }
};
using Legend = std::vector<LegendEntry>;

Legend legend_of(const Panel& panel) {
  constexpr std::size_t kMostEntries = 24;
  Legend legend;
  for (const Trace& trace : panel.traces) {
    const LegendEntry entry{trace.label, look_of({.style = trace.style, .colour = trace.colour}),
                            trace.colour};
    if (!entry.label.empty() && std::ranges::count(legend, entry) == 0 &&
        legend.size() < kMostEntries)
      legend.push_back(entry);
  }
  return legend;
}

// All panels' entries; empty if one look means different things in different panels.
Legend shared_legend(const Figure& figure) {
  Legend shared;
  for (const Panel& panel : figure.panels) {
    const Legend earlier = shared;
    for (const LegendEntry& entry : legend_of(panel)) {
      if (std::ranges::count(shared, entry) > 0) continue;
      if (std::ranges::count(earlier, entry.look, &LegendEntry::look) > 0) return {};
      shared.push_back(entry);
    }
  }
  return shared;
}

struct LegendRow {
  Legend entries;
  double width = 0;
};

double width_of(const LegendEntry& entry) {
  return kLegendSample + width_of(length_of(entry.label)) + 8;
}

std::vector<LegendRow> wrap(const Legend& legend, double width) {
  std::vector<LegendRow> rows;
  for (LegendEntry entry : legend) {
    entry.label = shortened(entry.label, static_cast<std::size_t>(width / kCharacter) - 6);
    if (rows.empty() || rows.back().width + width_of(entry) > width) rows.emplace_back();
    rows.back().entries.push_back(entry);
    rows.back().width += width_of(entry);
  }
  return rows;
}

struct Frame {
  const Panel& panel;
  Scale x{panel.x, extent(panel, true)};
  Scale y{panel.y, extent(panel, false)};

  bool turns_ticks(double width) const {
    return width_of((x.widest_tick() + 1) * x.ticks().size()) > width &&
           !panel.x.categories.empty();
  }
};

// All panels get cells of one size, with the margins that the neediest asks for.
class Page {
 public:
  explicit Page(const Figure& figure) : figure_(figure), shared_(shared_legend(figure)) {
    const std::size_t count = figure.panels.size();
    const std::size_t natural = count == 4 ? 2 : count > 12 ? 4 : 3;
    columns_ = std::min(count, figure.columns > 0 ? figure.columns : natural);
    const bool all_square = std::ranges::all_of(figure.panels, &Panel::square);
    plot_height_ = count == 1 ? (all_square ? 260 : 210) : all_square ? 175 : 145;
    plot_width_ = all_square ? plot_height_ : columns_ == 1 ? 350 : 215;
    for (const Panel& panel : figure.panels) {
      const Frame& frame = frames_.emplace_back(Frame{panel});
      left_ = std::max(left_, width_of(frame.y.widest_tick()) + 2.3 * kLine);
      // Half of the last tick's text may stand past the axis.
      const double overhang = panel.x.categories.empty() ? width_of(frame.x.widest_tick()) / 2 : 0;
      right_ = std::max(right_, panel.heat_map ? kColourBar : overhang);
      if (!panel.title.empty()) top_ = 1.6 * kLine;
      if (frame.turns_ticks(plot_width_)) {
        turned_ticks_ = std::max(turned_ticks_, width_of(frame.x.widest_tick()) - kLine / 2);
      }
    }
    for (const Panel& panel : figure.panels)
      legend_height_ = std::max(legend_height_, height_of(own_legend(panel)));
    width_ = std::ceil(cell_width() * static_cast<double>(columns_));
    title_height_ = figure.title.empty() ? 2 : 1.7 * kLine;
    height_ = std::ceil(cell_top(count + columns_ - 1) + height_of(wrap(shared_, width_)) + 4);
  }

  std::string script(ImageFormat format) const {
    std::string text =
        "set encoding utf8\n" + terminal(format) +
        "set multiplot\nset xrange [0:1]\nset yrange [0:1]\nset cbrange [0:1]\n"
        "set clip two\nset errorbars 0.5\nset pointintervalbox 1e-6\nset tics front\n"
        "set key Left reverse samplen 2\n";
    for (std::size_t index = 0; index < frames_.size(); ++index) text += panel_script(index);
    return text + "unset multiplot\nunset output\n";
  }

 private:
  static double height_of(const std::vector<LegendRow>& rows) {
    return kLine * static_cast<double>(rows.size());
  }
  double cell_width() const { return left_ + plot_width_ + right_; }
  double bottom() const { return 2.8 * kLine + turned_ticks_; }
  double cell_top(std::size_t index) const {
    const std::size_t row = index / columns_;
    return title_height_ +
           static_cast<double>(row) * (top_ + plot_height_ + bottom() + legend_height_);
  }
  std::vector<LegendRow> own_legend(const Panel& panel) const {
    return wrap(shared_.empty() ? legend_of(panel) : Legend{}, cell_width() - left_ / 2);
  }
  std::string at(double x, double y) const {
    return fmt::format("screen {:.5f},{:.5f}", x / width_, 1 - y / height_);
  }

  // The terminals measure text, lines and points in different units.
  std::string terminal(ImageFormat format) const {
    const std::string common = "noenhanced font 'sans-serif,9' background '#ffffff'";
    if (format == ImageFormat::png) {
      return fmt::format(
          "set terminal pngcairo {} size {},{} fontscale 2.25 linewidth 3 dashlength 3 pointscale "
          "3\n",
          common, 3 * width_, 3 * height_);
    }
    if (format == ImageFormat::svg) {
      return fmt::format("set terminal svg {} size {},{}\nset pointsize 0.8\n", common, width_,
                         height_);
    }
    return fmt::format(
        "set terminal pdfcairo {} size {}in,{}in fontscale 0.75 linewidth 1.8 dashlength 1.8\n",
        common, width_ / 72, height_ / 72);
  }

  // Text that is too long for its room is set smaller, and only then cut.
  std::string label(const std::string& text, double x, double y, double room,
                    std::string_view options = "", double size = 9) const {
    constexpr double kSmallestSize = 7;
    constexpr double kWidthBySize = 0.55;
    if (text.empty()) return "";
    const double fitting = std::floor(room / (kWidthBySize * static_cast<double>(length_of(text))));
    size = std::clamp(fitting, kSmallestSize, size);
    const auto length = static_cast<std::size_t>(room / (kWidthBySize * size));
    return fmt::format("set label {} at {} center front font ',{}' {}\n",
                       literal_of(shortened(text, length)), at(x, y), size, options);
  }

  void add_legend(const std::vector<LegendRow>& rows, double centre, double y, Marks& marks) const {
    for (const LegendRow& row : rows) {
      double x = centre - row.width / 2;
      for (const LegendEntry& entry : row.entries) {
        marks.clauses.push_back(fmt::format("keyentry with {} title {} at {}", entry.look,
                                            literal_of(entry.label), at(x + kLegendSample, y)));
        x += width_of(entry);
      }
      y += kLine;
    }
  }

  std::string colour_bar(const HeatMap& map, const Scale& colours, double x, double y) const {
    // Light to dark blue, and blue to red through white, after ColorBrewer.
    const char* palette = map.diverging
                              ? "0 '#2166AC', 1 '#92C5DE', 2 '#FFFFFF', 3 '#F4A582', 4 '#B2182B'"
                              : "0 '#FFFFFF', 1 '#C7E9B4', 2 '#41B6C4', 3 '#225EA8', 4 '#081D58'";
    return fmt::format("set palette defined ({})\nset colorbox user origin {} size screen {},{}\n",
                       palette, at(x + 7, y + plot_height_), 8 / width_, plot_height_ / height_) +
           ticks_command("cb", colours, "offset -0.6,0") +
           label(map.label, x + std::min(kColourBar - 10, 29 + width_of(colours.widest_tick())),
                 y + plot_height_ / 2, plot_height_ + 2 * kLine, "rotate by 90");
  }

  static std::string reference_line(const ReferenceLine& line, const Frame& frame) {
    const double position = (line.vertical ? frame.x : frame.y).position(line.at);
    if (!(position >= 0 && position <= 1)) return "";
    const auto point = [&](double along) {
      return fmt::format("graph {},{}", line.vertical ? position : along,
                         line.vertical ? along : position);
    };
    return fmt::format(
        "set arrow from {} to {} nohead lw 0.8 dt (4,3) lc rgb '#555555' front\n"
        "set label {} at {} right {} textcolor rgb '#555555' front\n",
        point(0), point(1), literal_of(shortened(line.label, 32)), point(0.98),
        line.vertical ? "rotate by 90 offset -1,0" : "offset 0,0.6");
  }

  std::string panel_script(std::size_t index) const {
    const Frame& frame = frames_[index];
    const Panel& panel = frame.panel;
    const double width = panel.square ? std::min(plot_width_, plot_height_) : plot_width_;
    const double left = cell_width() * static_cast<double>(index % columns_) + left_;
    const double top = cell_top(index) + top_;
    const double base = top + plot_height_;
    const double centre = left + width / 2;
    const bool turns = frame.turns_ticks(plot_width_);

    std::string text = fmt::format(
        "unset label\nunset arrow\nset border {} front lw 0.7\nset lmargin at screen {}\n"
        "set rmargin at screen {}\nset tmargin at screen {}\nset bmargin at screen {}\n",
        panel.square || panel.heat_map ? 15 : 3, left / width_, (left + width) / width_,
        1 - top / height_, 1 - base / height_);
    text += ticks_command("x", frame.x,
                          turns ? "rotate by 90 right offset 0,0" : "norotate center offset 0,0.2");
    text += ticks_command("y", frame.y, "offset 0.4,0");
    text += label(panel.title, centre, top - 0.7 * kLine, width + 2 * right_);
    text += label(panel.x.label, centre, base + 2 * kLine + (turns ? turned_ticks_ : 0), width);
    text += label(panel.y.label, left - left_ + 0.9 * kLine, top + plot_height_ / 2,
                  plot_height_ + 3 * kLine, "rotate by 90");
    for (const ReferenceLine& line : panel.references) text += reference_line(line, frame);

    Marks marks;
    if (panel.heat_map) {
      const Scale colours = colour_scale(*panel.heat_map);
      text += colour_bar(*panel.heat_map, colours, left + width, top);
      marks.add(*panel.heat_map, colours);
    }
    for (const Trace& trace : panel.traces) marks.add(trace, frame.x, frame.y);
    add_legend(own_legend(panel), centre, base + bottom() + kLine / 3, marks);
    if (index == 0) {
      text += label(figure_.title, width_ / 2, kLine, width_, "", 10);
      add_legend(wrap(shared_, width_), width_ / 2,
                 cell_top(frames_.size() + columns_ - 1) + kLine / 2, marks);
    }
    return text + marks.command();
  }

  const Figure& figure_;
  Legend shared_;
  std::vector<Frame> frames_;
  std::size_t columns_ = 1;
  double plot_width_ = 0;
  double plot_height_ = 0;
  double left_ = 0;
  double right_ = 18;
  double top_ = 8;
  double turned_ticks_ = 0;
  double legend_height_ = 0;
  double title_height_ = 0;
  double width_ = 0;
  double height_ = 0;
};

}  // namespace

std::string gnuplot_script(const Figure& figure, ImageFormat format) {
  return Page(figure).script(format);
}

}  // namespace foata::plot
