#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/io/read/document.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/merge.hpp"
#include "host/plot/documents.hpp"

namespace foata::cli {
namespace {

void make_logarithmic(plot::Panel& panel) {
  if (panel.heat_map || !panel.y.categories.empty()) return;
  panel.y.logarithmic = true;
  // Shading down to an arbitrary floor would mean nothing, and hide the other results.
  for (plot::Trace& trace : panel.traces) {
    if (trace.style == plot::Style::histogram) trace.style = plot::Style::points;
  }
}

// A checkpoint stands for the result of its samples so far.
Json read_drawable(const std::string& path) {
  Json document = read_document(path);
  if (document.at("format").get<std::string>() != kCheckpointFormat) return document;
  Caller caller;
  report_account(merge_files({&path, 1}), path, {.caller = &caller});
  return Json::parse(caller.json);
}

void set_labels(const std::vector<std::string>& labels, plot::Documents& documents) {
  if (!labels.empty() && labels.size() != documents.size())
    throw BadInput("give --label once for each FILE, in their order");
  for (std::size_t k = 0; k < labels.size(); ++k) {
    if (documents[k].at("format") != "foata-result")
      throw BadInput("--label is for the results of run and exact");
    documents[k]["label"] = labels[k];
  }
}

int draw_documents(const Arguments& arguments) {
  if (arguments.operands.empty())
    throw BadInput("plot needs at least one FILE, saved by another command with -o");
  if (arguments.has("output") == arguments.has("plot"))
    throw BadInput("plot needs one -o FILE for the figure, ending in .png, .svg or .pdf");
  const auto columns = arguments.text("columns");
  const std::size_t column_count = columns ? parse_count("columns", *columns, 1, 12) : 0;
  plot::FigureFile file(arguments.options.at(arguments.has("plot") ? "plot" : "output").front());

  plot::Documents documents;
  for (const std::string& path : arguments.operands) documents.push_back(read_drawable(path));
  set_labels(arguments.texts("label"), documents);
  plot::Figure figure = plot::figure_of(documents, make_request(arguments).statistics);
  figure.title = arguments.text("title").value_or(figure.title);
  if (columns) figure.columns = column_count;
  if (arguments.has("log")) std::ranges::for_each(figure.panels, make_logarithmic);
  file.draw(figure);
  return 0;
}

}  // namespace

Command plot_command() {
  return {.name = "plot",
          .summary = "Draw saved results, alone or on common axes",
          .options = {{"output", "FILE", "The figure, as .png, .svg or .pdf", 'o'},
                      {"plot", "FILE", "The same as -o"},
                      {"stats", "A,B", "The panels: statistics, series, grid, residual, or all"},
                      {"columns", "N", "Panels in a row"},
                      {"log", "", "Make the vertical axes logarithmic"},
                      {"title", "TEXT", "Replace the title; '' removes it"},
                      {"label", "TEXT", "Name a result in the legend; once for each FILE"}},
          .repeatable = {"label"},
          .operands = "FILE",
          .examples = {"plot result.json -o result.pdf",
                       "plot theta1.json theta50.json --stats records,descents -o both.png"},
          .run = draw_documents};
}

}  // namespace foata::cli
