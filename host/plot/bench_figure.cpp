#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/documents.hpp"

namespace foata::plot {

// Points rather than bars, whose lengths mean nothing on a logarithmic axis.
Figure draw_bench(const Documents& documents, const Selection& selection) {
  if (!selection.empty()) throw BadInput("--stats does not apply to a report of `foata bench`");
  Panel panel{.x = {.label = "elements per second", .logarithmic = true}};
  std::vector<std::string> machines;
  for (const Json& document : documents) {
    const Json& cases = document.at("cases");
    for (auto work = cases.rbegin(); work != cases.rend(); ++work) {
      const std::size_t row = index_of(with_symbols(work->at("name")), panel.y.categories);
      for (const auto& [backend, timing] : work->at("backends").items()) {
        const std::string machine = backend + ": " + timing.at("hardware").get<std::string>();
        const std::size_t index = index_of(machine, machines);
        if (index == panel.traces.size())
          panel.traces.push_back({Style::points, machine, static_cast<int>(index)});
        panel.traces[index].x.push_back(number_at(timing, "elements_per_second"));
        panel.traces[index].y.push_back(static_cast<double>(row));
      }
    }
  }
  if (std::ranges::any_of(documents.front().at("cases"), [](const Json& work) {
        return work.value("elements_per_sample", 0.0) == 1;
      })) {
    panel.x.label += " where a size is named, else samples per second";
  }
  return {.title = "Speed by back end", .panels = {panel}};
}

}  // namespace foata::plot
