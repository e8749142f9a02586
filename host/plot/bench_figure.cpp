#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"

namespace foata::plot {
namespace {

// The panel that has this work already, or else one of its unit with room for another label.
Panel& panel_for_work(std::vector<Panel>& panels, const std::string& name,
                      const std::string& unit) {
  constexpr std::size_t kMostRows = 15;
  for (Panel& panel : panels) {
    if (std::ranges::count(panel.y.categories, name) > 0) return panel;
  }
  if (panels.empty() || panels.back().x.label != unit ||
      panels.back().y.categories.size() == kMostRows) {
    panels.push_back({.x = {.label = unit, .logarithmic = true}});
  }
  return panels.back();
}

}  // namespace

// Points rather than bars, whose lengths mean nothing on a logarithmic axis.
Figure draw_bench(const Documents& documents, const Selection& selection) {
  if (!selection.empty()) throw BadInput("--stats does not apply to a report of `foata bench`");
  std::vector<Panel> panels;
  std::vector<std::string> machines;
  for (const Json& document : documents) {
    const Json& cases = document.at("cases");
    // Rows count from the bottom.
    for (auto work = cases.rbegin(); work != cases.rend(); ++work) {
      const std::string name = with_symbols(work->at("name"));
      const bool counts_samples = work->value("elements_per_sample", 0.0) == 1;
      Panel& panel = panel_for_work(panels, name,
                                    counts_samples ? "samples per second" : "elements per second");
      const std::size_t row = index_of(name, panel.y.categories);
      for (const auto& [backend, timing] : work->at("backends").items()) {
        const std::string machine = backend + ": " + timing.at("hardware").get<std::string>();
        const auto colour = static_cast<int>(index_of(machine, machines));
        panel.traces.push_back({Style::points, machine, colour});
        panel.traces.back().x.push_back(number_at(timing, "elements_per_second"));
        panel.traces.back().y.push_back(static_cast<double>(row));
      }
    }
  }
  std::ranges::reverse(panels);
  return {.title = "Speed by back end", .panels = panels, .columns = 1};
}

}  // namespace foata::plot
