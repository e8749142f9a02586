// `measure` and `fit`: the commands that read the user's data.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"
#include "host/data/chain_fit.hpp"
#include "host/data/measure.hpp"
#include "host/data/permutation_fit.hpp"
#include "host/io/result_text.hpp"
#include "host/io/sample_writer.hpp"
#include "host/io/table.hpp"

namespace foata::cli {
namespace {

std::vector<Option> with_reading_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"raw", "", "Rank any numbers; of two equal ones the earlier is the smaller"},
              {"column", "NAME", "Read this column of a table, by name or number, as one list"},
              {"header", "", "The first row names the columns (default: as the file shows)"},
              {"no-header", "", "The first row is data"}});
  return own;
}

TableOptions table_options(const Arguments& arguments) {
  if (arguments.has("header") && arguments.has("no-header"))
    throw BadInput("give --header or --no-header, not both");
  TableOptions options{.column = arguments.text("column").value_or("")};
  if (arguments.has("header") || arguments.has("no-header"))
    options.header = arguments.has("header");
  return options;
}

Permutations read_data(const Arguments& arguments) {
  return read_permutations(arguments.operands.back(),
                           {table_options(arguments), arguments.has("raw")});
}

// If -o names a file with one of these endings, opens it and leaves the report without it.
std::unique_ptr<OutputFile> take_table_output(Arguments& arguments,
                                              std::initializer_list<const char*> endings) {
  const std::string path = arguments.text("output").value_or("");
  if (std::ranges::none_of(endings,
                           [&](const char* ending) { return boost::iends_with(path, ending); }))
    return nullptr;
  arguments.options.erase("output");
  return std::make_unique<OutputFile>(path);
}

std::string lines(const std::vector<std::string>& sentences) {
  return sentences.empty() ? "" : fmt::format("{}\n\n", fmt::join(sentences, "\n"));
}

Json describe_data(const Permutations& data, const Arguments& arguments) {
  return {{"file", arguments.operands.back()},
          {"permutations", data.size()},
          {"form", "one-line"},
          {"ties", data.tied_entries},
          {"notes", describe_reading(data, arguments.has("raw"))}};
}

std::string measurements_text(const Measurements& measured, const Result& result) {
  if (measured.permutations > 1) return statistics_text(result.statistics);
  Table table;
  for (std::size_t c = 0; c < measured.statistics.size(); ++c) {
    table.add({measured.statistics[c], value_json(measured.values[c], measured.ranges[c]).dump()});
  }
  return table.text();
}

int measure_file(const Arguments& typed) {
  if (typed.operands.size() != 1) throw BadInput("measure takes one FILE, or - for standard input");
  Arguments arguments = typed;
  const auto rows_file = take_table_output(arguments, {".csv", ".npy"});
  const uint32_t bits =
      low(parse_count("predictor-bits", arguments.text("predictor-bits").value_or("1"), 1, 2));
  Report report(arguments);
  const Permutations data = read_data(arguments);
  const Measurements measured = measure(data, make_request(arguments).statistics, bits);

  if (rows_file) {
    const bool is_npy = boost::iends_with(typed.text("output").value(), ".npy");
    const auto writer = is_npy ? make_npy_writer(*rows_file) : make_csv_writer(*rows_file, 0);
    writer->begin(
        {.samples = data.size(), .statistics = measured.statistics, .ranges = measured.ranges});
    writer->write({.range = {0, data.size()}, .values = measured.values.data()});
    rows_file->commit();
  }
  const Result result{.model = "data", .statistics = summarise(measured)};
  const auto document = [&] {
    Json json = to_json(result);
    json["samples"] = data.size();
    json.update(describe_data(data, arguments));
    for (std::size_t c = 0; c < measured.statistics.size(); ++c) {
      Json& values = json["statistics"][measured.statistics[c]]["values"];
      for (const uint64_t value : measured.of(c))
        values.push_back(value_json(value, measured.ranges[c]));
    }
    return json;
  };
  report.deliver(document, [&] {
    return lines(describe_reading(data, arguments.has("raw"))) +
           measurements_text(measured, result);
  });
  return 0;
}

template <class Fit>
void deliver_fit(Report& report, const Fit& fit, const Json& about_data) {
  const auto document = [&] {
    Json json = document_header("foata-fit", 1);
    json.update(about_data);
    json.update(to_json(fit));
    return json;
  };
  report.deliver(document, [&] { return lines(about_data["notes"]) + to_text(fit); });
}

int fit_file(const Arguments& typed) {
  const std::vector<std::string> models{"record-biased", "ewens", "mallows", "markov"};
  if (typed.operands.size() != 2 || std::ranges::count(models, typed.operands[0]) == 0) {
    throw BadInput(
        fmt::format("fit takes a MODEL, one of {}, and then one FILE", fmt::join(models, ", ")));
  }
  Arguments arguments = typed;
  const std::string& model = typed.operands[0];
  if (model != "markov") {
    Report report(arguments);
    const Permutations data = read_data(arguments);
    deliver_fit(report, fit_permutations(model, data), describe_data(data, arguments));
    return 0;
  }
  if (arguments.has("raw"))
    throw BadInput("--raw is for permutations; fit markov reads any labels");
  const auto matrix_file = take_table_output(arguments, {".csv"});
  Report report(arguments);
  const LabelSequences data = read_labels(arguments.operands[1], table_options(arguments));
  const markov::ChainEstimate estimate = fit_chain(data);
  if (matrix_file) {
    matrix_file->write(to_csv(estimate));
    matrix_file->commit();
  }
  deliver_fit(report, estimate,
              {{"file", arguments.operands[1]}, {"sequences", data.size()}, {"notes", data.notes}});
  return 0;
}

}  // namespace

Command measure_command() {
  return {.name = "measure",
          .summary = "The statistics of your own permutations or numbers",
          .options = options(
              {"stats", "json", "plot"},
              with_reading_options(
                  {{"output", "FILE",
                    "Save a row for each permutation as .csv or .npy, or else the JSON", 'o'},
                   {"predictor-bits", "N", "1 (default) or 2"}})),
          .operands = "FILE",
          .examples = {"measure permutations.txt --stats all",
                       "measure prices.csv --raw --column close"},
          .run = measure_file};
}

Command fit_command() {
  return {
      .name = "fit",
      .summary = "Estimate record-biased, ewens, mallows or markov from your data",
      .options = options(
          {"json"}, with_reading_options(
                        {{"output", "FILE", "Save the JSON, or a chain's matrix as .csv", 'o'}})),
      .operands = "MODEL_AND_FILE",
      .examples = {"fit record-biased permutations.txt",
                   "fit markov weather.csv --column sky -o matrix.csv"},
      .run = fit_file};
}

}  // namespace foata::cli
