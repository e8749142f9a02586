// Where a command's result goes: the terminal, a file, a figure, or a calling program.
#pragma once

#include <functional>
#include <memory>

#include "host/cli/command.hpp"
#include "host/cli/terminal.hpp"
#include "host/io/output_file.hpp"
#include "host/io/result_json.hpp"
#include "host/plot/figure.hpp"

namespace foata::cli {

// The file of --plot, or null. Throws BadInput.
std::unique_ptr<plot::FigureFile> open_figure(const Arguments& arguments);

// Serves --json, -o and --plot. Made before the work, so that a file that cannot be written
// stops it.
class Report {
 public:
  enum class Forms { json, json_or_csv };

  explicit Report(const Arguments& arguments, Forms forms = Forms::json);

  // From the first call on, signals stop the work, and its progress shows in this unit.
  const Control& control(const std::string& unit = "samples");
  // The file gets the document or the table; standard output gets the document under --json, and
  // the text otherwise. A ledger joins the document, and its checkpoint is saved first.
  void deliver(const std::function<Json()>& document, const std::function<std::string()>& text,
               const std::function<std::string()>& csv = {});

 private:
  Json with_ledger(Json document) const;

  Caller* caller_;
  Control control_;
  std::optional<std::string> shard_;
  std::optional<Terminal> terminal_;
  bool prints_json_;
  bool saves_csv_ = false;
  std::unique_ptr<OutputFile> file_;
  std::unique_ptr<plot::FigureFile> figure_;
};

}  // namespace foata::cli
