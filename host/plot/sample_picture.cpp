#include "host/plot/sample_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/plot/captions.hpp"
#include "host/plot/result_panels.hpp"
#include "host/plot/state_panel.hpp"

namespace foata::plot {
namespace {

constexpr std::size_t kMostPaths = 4;
constexpr uint64_t kMostSteps = 1001;
constexpr uint64_t kMostDots = 50'000;
constexpr uint64_t kMostCells = 256;

Trace points_of(std::span<const uint32_t> words, const ObjectFormat& format) {
  Trace trace{.style = format.is_path ? Style::steps : Style::dots};
  // Named values stand at 0, 1, 2, ...
  const double offset = format.labels.empty() ? 0 : 1;
  for (const uint32_t word : words) {
    trace.x.push_back(static_cast<double>(format.first_column + trace.x.size()));
    trace.y.push_back(word - offset);
  }
  if (format.is_path && !words.empty()) {  // The last value holds for a step too.
    trace.x.push_back(trace.x.back() + 1);
    trace.y.push_back(trace.y.back());
  }
  return trace;
}

}  // namespace

void SamplePicture::begin(const SampleShape& shape) {
  format_ = shape.object;
  seed_ = shape.seed;
  if (!format_.to_panel && (format_.reals || format_.padded)) format_.to_panel = state_panel;
  if (format_.to_panel && format_.entries() == 1 && !format_.padded && !format_.to_text) {
    throw BadInput(
        "a sample here is one number, which makes no picture; --path K draws a process in time, "
        "and `foata run --plot` a histogram");
  }
  cells_ = format_.is_path ? 0 : std::min(format_.words, kMostCells);
  counts_.assign(cells_ * cells_, 0);
}

void SamplePicture::write(const Batch& batch) {
  const uint64_t n = format_.words;
  if (format_.to_stages) {
    if (own_pictures_.empty()) own_pictures_ = format_.to_stages({batch.objects, n});
    return;
  }
  if (format_.to_panel || format_.to_scene) {
    for (uint64_t k = 0; k < batch.range.count && own_pictures_.size() < kMostPaths; ++k) {
      const std::span words(batch.objects + k * n, n);
      own_pictures_.push_back(format_.to_scene
                                  ? format_.to_scene(stream_of(seed_, batch.range.first + k), words)
                                  : format_.to_panel(format_, words));
    }
    return;
  }
  const std::size_t kept = format_.is_path ? kMostPaths : n <= kMostDots ? 1 : 0;
  for (uint64_t sample = 0; sample < batch.range.count; ++sample) {
    const std::span words(batch.objects + sample * n, n);
    if (first_.size() < kept)
      first_.push_back(
          points_of(format_.is_path ? words.first(std::min(n, kMostSteps)) : words, format_));
    for (uint64_t i = 0; i < n && !format_.is_path; ++i)
      ++counts_[cell_of(i) * cells_ + cell_of(std::clamp<uint64_t>(words[i], 1, n) - 1)];
  }
  samples_ += batch.range.count;
}

Figure SamplePicture::figure(const std::string& caption) const {
  if (!own_pictures_.empty()) return {caption, own_pictures_};
  if (format_.is_path) return paths(caption);
  if (samples_ > 1 || first_.empty())
    return {caption + ", " + count_of_samples(static_cast<double>(samples_)), {overlay()}};
  return {caption,
          {{.x = {.label = "position", .whole_numbers = true},
            .y = {.label = "value", .whole_numbers = true, .categories = format_.labels},
            .traces = first_,
            .square = true}}};
}

// A panel each, as paths through the same few states would hide one another.
Figure SamplePicture::paths(const std::string& caption) const {
  Figure figure{.title = caption, .columns = first_.size() == kMostPaths ? 2U : 1U};
  const std::string axis =
      format_.words > kMostSteps ? fmt::format("step (the first {})", kMostSteps - 1) : "step";
  for (const Trace& path : first_) {
    figure.panels.push_back(
        {.title =
             samples_ > 1 ? fmt::format("sample {} of {}", figure.panels.size() + 1, samples_) : "",
         .x = {.label = axis, .whole_numbers = true},
         .y = {.whole_numbers = true, .categories = format_.labels},
         .traces = {path}});
  }
  return figure;
}

Panel SamplePicture::overlay() const {
  // Cells differ by one in how many positions they hold, which would show as stripes.
  std::vector<double> positions(cells_);
  for (uint64_t i = 0; i < format_.words; ++i) ++positions[cell_of(i)];
  const double uniform_count = static_cast<double>(samples_) / static_cast<double>(format_.words);
  std::vector<double> densities;
  for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
    densities.push_back(static_cast<double>(counts_[cell]) /
                        (uniform_count * positions[cell / cells_] * positions[cell % cells_]));
  }
  return density_panel(cells_, densities);
}

}  // namespace foata::plot
