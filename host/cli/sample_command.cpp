#include <fmt/format.h>
#include <unistd.h>

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"
#include "host/driver/interruption.hpp"
#include "host/io/result_text.hpp"
#include "host/io/sample_writer.hpp"
#include "host/plot/captions.hpp"
#include "host/plot/sample_picture.hpp"

namespace foata::cli {
namespace {

enum class Format { text, csv, npy };

Format choose_format(const Arguments& arguments, const std::string& path) {
  constexpr std::array<std::string_view, 3> kNames{"text", "csv", "npy"};
  if (const auto name = arguments.text("format"))
    return static_cast<Format>(parse_choice("format", *name, kNames));
  if (boost::iends_with(path, ".json"))
    throw BadInput("--output takes text, .csv or .npy here; run writes JSON");
  return boost::iends_with(path, ".csv")   ? Format::csv
         : boost::iends_with(path, ".npy") ? Format::npy
                                           : Format::text;
}

// Hands each batch to whichever of the file and the figure were asked for.
struct Sinks final : SampleSink {
  std::vector<SampleSink*> all;

  void begin(const SampleShape& shape) override {
    for (SampleSink* sink : all) sink->begin(shape);
  }
  void write(const Batch& batch) override {
    for (SampleSink* sink : all) sink->write(batch);
  }
};

std::unique_ptr<plot::FigureFile> figure_file(const Arguments& arguments) {
  if (arguments.has("plot") && arguments.has("stats"))
    throw BadInput("sample --plot draws the samples themselves; run --plot draws their --stats");
  return open_figure(arguments);
}

int write_samples(const Arguments& arguments) {
  const Request request = make_request(arguments);
  const auto figure = figure_file(arguments);
  const bool writes = !figure || arguments.has("output");
  const std::string path = arguments.text("output").value_or("-");
  const Format format = choose_format(arguments, path);
  OutputFile file(path);
  if (format == Format::npy && request.time_limit && !file.is_regular()) {
    throw BadInput(
        "--time-limit with NPY needs -o FILE, as the header states the number of samples");
  }
  const auto writer = format == Format::npy   ? make_npy_writer(file)
                      : format == Format::csv ? make_csv_writer(file, request.execution.threads)
                                              : make_text_writer(file, request.execution.threads);
  plot::SamplePicture picture;
  Sinks sinks;
  if (writes) sinks.all.push_back(writer.get());
  if (figure) sinks.all.push_back(&picture);
  Terminal terminal(path == "-" && !figure);
  if (writes && path == "-" && isatty(STDOUT_FILENO) == 1) terminal.hide_bar();

  const InterruptionScope while_preparing(terminal.control());
  const Sampling sampling = sample(request, sinks, terminal.control());
  terminal.erase_bar();
  if (writes) writer->end(sampling.samples);
  // With nothing to keep, an earlier file is worth more than an empty one.
  if (sampling.samples > 0) file.commit();
  if (sampling.samples > 0 && figure) {
    const Parameters parameters(find_model(request.model).parameters, request.parameters,
                                Use::sampling);
    figure->draw(picture.figure(plot::caption_of(request.model, to_json(parameters))));
  }
  if (path != "-" || sampling.ending != Ending::all_samples || request.check > 0) {
    std::fputs(describe_sampling(sampling).c_str(), stderr);
  } else if (!request.seed) {
    std::fputs(fmt::format("seed {}\n", sampling.seed).c_str(), stderr);
  }
  if (!sampling.caveat.empty()) std::fputs((sampling.caveat + '\n').c_str(), stderr);
  // A reader that left between two writes stops the job with no signal and no failed write.
  if (sampling.ending == Ending::interrupted && caught_signal() == 0)
    throw Fault("cannot write standard output: Broken pipe");
  return 0;
}

}  // namespace

Command sample_command() {
  return {
      .name = "sample",
      .summary = "Write the samples themselves, or with --stats a row of statistics for each",
      .model = ModelUse::required,
      .options = options(
          {"samples", "stats", "seed", "first-sample", "time-limit", "backend", "threads", "simd",
           "check"},
          {{"output", "FILE", "Write here, as text, .csv or .npy (default: standard output)", 'o'},
           {"format", "NAME", "text, csv or npy (default: by the file's ending)"},
           {"plot", "FILE",
            "Draw the samples, as .png, .svg or .pdf; they are then written only with -o"}}),
      .examples = {"sample record-biased --n 20 --theta 5 --samples 3",
                   "sample record-biased --n 100 --theta 50 --samples 1e5 -o permutations.npy",
                   "sample record-biased --n 1000 --theta 500 --plot diagram.png",
                   "sample record-biased --n 100 --theta 50 --seed 7 --first-sample 1e12 --stats "
                   "records,first"},
      .run = write_samples};
}

}  // namespace foata::cli
