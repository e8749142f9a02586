// The pieces of gnuplot's `plot` command that draw inside a panel.
#pragma once

#include "host/plot/scale.hpp"

namespace foata::plot {

// One plot command's clauses, and the data around it.
struct Marks {
  std::string preamble;
  std::vector<std::string> clauses;
  std::string data;

  void add(const Trace& trace, const Scale& x, const Scale& y);
  // Values become positions on `colours`.
  void add(const HeatMap& map, const Scale& colours);
  std::string command() const;
};

// How a trace looks, in a panel or in the legend: what follows `with`.
std::string look_of(const Trace& trace);

// A string expression in which nothing can act as a quote, a command, a macro or a line's end.
std::string literal_of(std::string_view text);

}  // namespace foata::plot
