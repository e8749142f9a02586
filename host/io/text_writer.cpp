#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "host/cpu/threaded_backend.hpp"
#include "host/io/csv.hpp"
#include "host/io/sample_writer.hpp"
#include "host/request/number_list.hpp"

namespace foata {
namespace {

class TextWriter final : public SampleWriter {
 public:
  TextWriter(OutputFile& file, char separator, uint32_t threads)
      : file_(file), separator_(separator), pieces_(thread_count(threads)) {}

  void begin(const SampleShape& shape) override {
    shape_ = shape;
    for (const double time : shape.object.times) times_.push_back(fmt::format("{:.14g}", time));
    states_ = std::max<uint64_t>(times_.size(), 1);
    width_ = is_objects() ? shape.object.entries() / states_ : shape.statistics.size();
    if (is_timed()) longest_entry_ += kLongestRowStart;
    for (std::string& label : shape_.object.labels) {
      if (is_csv()) label = csv_field(label);
      longest_entry_ = std::max(longest_entry_, label.size() + 2);
    }
    for (uint32_t word = 0; word < short_numbers_.size(); ++word) {
      ShortNumber& number = short_numbers_[word];
      number.length = static_cast<char>(
          fmt::format_to(number.text.data(), FMT_COMPILE("{}"), word) - number.text.data());
    }
    if (is_csv()) write_header();
  }

  void write(const Batch& batch) override {
    if (writes_lines()) return write_lines(batch);
    const uint64_t entries = batch.range.count * states_ * width_;
    const uint64_t piece_entries = divide_up(kPieceBytes, longest_entry_);
    for (uint64_t first = 0; first < entries; first += piece_entries * pieces_.size()) {
      const uint64_t count = min(pieces_.size(), divide_up(entries - first, piece_entries));
#pragma omp parallel for num_threads(count)
      for (uint64_t k = 0; k < count; ++k) {
        const uint64_t begin = first + k * piece_entries;
        format(batch, begin, min(begin + piece_entries, entries), pieces_[k]);
      }
      for (uint64_t k = 0; k < count; ++k) file_.write(pieces_[k].text);
    }
  }

 private:
  static constexpr uint64_t kPieceBytes = 512 << 10;
  static constexpr uint64_t kLongestRowStart = 48;

  struct Piece {
    Buffer<char> memory;
    std::string_view text;
  };

  // Copying these whole avoids a branch on the number of digits, which cannot be predicted.
  struct ShortNumber {
    std::array<char, 7> text;
    char length;
  };

  bool is_csv() const { return separator_ == ','; }
  bool is_objects() const { return shape_.statistics.empty(); }
  bool writes_lines() const { return shape_.object.to_text && !(is_csv() && shape_.object.padded); }
  bool is_timed() const { return is_csv() && !times_.empty(); }

  // A row is a state. In CSV each has a line, and in text the states of a path share one.
  char* start_row(char* out, const Batch& batch, uint64_t row) const {
    if (!is_timed()) return out;
    return fmt::format_to(out, FMT_COMPILE("{},{},"), batch.range.first + row / states_,
                          times_[row % states_]);
  }
  char end_of_row(uint64_t row) const {
    return states_ == 1 || is_csv() || (row + 1) % states_ == 0 ? '\n' : '\t';
  }

  void write_lines(const Batch& batch) {
    const uint64_t words = shape_.object.words / states_;
    std::vector<std::string> lines(batch.range.count * states_);
#pragma omp parallel for num_threads(pieces_.size())
    for (uint64_t row = 0; row < lines.size(); ++row) {
      const std::string text = shape_.object.to_text({batch.objects + row * words, words});
      std::array<char, kLongestRowStart> start{};
      lines[row] = std::string(start.data(), start_row(start.data(), batch, row)) +
                   (is_csv() ? csv_field(text) : text) + end_of_row(row);
    }
    file_.write(fmt::to_string(fmt::join(lines, "")));
  }

  void write_header() {
    if (is_timed()) file_.write("sample,time,");
    if (writes_lines()) return file_.write(shape_.object.column_prefix + '\n');
    const std::vector<std::string> prefixes = list_entries(shape_.object.column_prefix);
    const bool take_turns = shape_.object.prefixes_take_turns;
    const uint64_t run = width_ / prefixes.size();
    const auto column_name = [&](uint64_t k) {
      const uint64_t number = take_turns ? k / prefixes.size() : k % run;
      return fmt::format("{}{}", prefixes[take_turns ? k % prefixes.size() : k / run],
                         number + shape_.object.first_column);
    };
    for (uint64_t k = 0; k < width_; ++k) {
      const std::string name = is_objects() ? column_name(k) : csv_field(shape_.statistics[k]);
      file_.write(name + (k + 1 < width_ ? ',' : '\n'));
    }
  }

  char* format_word(char* out, uint32_t word) const {
    if (!shape_.object.labels.empty())
      return std::ranges::copy(shape_.object.labels[word - 1], out).out;
    if (word >= short_numbers_.size()) {
      // All bits are set in a state that the trajectory did not reach.
      return word == ~0U ? std::copy_n("NA", 2, out) : fmt::format_to(out, FMT_COMPILE("{}"), word);
    }
    std::memcpy(out, &short_numbers_[word], sizeof(ShortNumber));
    return out + short_numbers_[word].length;
  }

  char* format_value(char* out, uint64_t value, const ValueRange& range) const {
    if (value == kUnfinished) return std::copy_n("NA", 2, out);
    if (range.is_whole()) return fmt::format_to(out, FMT_COMPILE("{}"), value);
    return std::to_chars(out, out + longest_entry_, range.value_of(value)).ptr;
  }

  // write_entry(out, row, k) gives the end of what it wrote.
  template <class WriteEntry>
  char* format_rows(char* out, const Batch& batch, uint64_t begin, uint64_t end,
                    WriteEntry write_entry) const {
    const bool skips_zeros = shape_.object.padded && !is_csv();
    for (uint64_t row = begin / width_; row * width_ < end; ++row) {
      const uint64_t start = row * width_;
      const uint64_t stop = min(width_, end - start);
      if (start >= begin) out = start_row(out, batch, row);
      for (uint64_t k = max(start, begin) - start; k < stop; ++k) {
        *out = separator_;
        char* entry = out + (k > 0);
        char* after = write_entry(entry, row, k);
        if (!skips_zeros || std::string_view(entry, after) != "0") out = after;
      }
      if (stop == width_) *out++ = end_of_row(row);
    }
    return out;
  }

  void format(const Batch& batch, uint64_t begin, uint64_t end, Piece& piece) const {
    if (piece.memory.data() == nullptr)
      piece.memory = Buffer<char>(kPieceBytes + 2 * longest_entry_);
    const auto statistic = [&](char* out, uint64_t row, uint64_t k) {
      return format_value(out, batch.values[k * batch.range.count + row], shape_.ranges[k]);
    };
    const auto real = [&](char* out, uint64_t row, uint64_t k) {
      const uint32_t* words = batch.objects + 2 * (row * width_ + k);
      return format_value(out, widen(words[1]) << 32 | words[0], {.is_real = true});
    };
    const auto word = [&](char* out, uint64_t row, uint64_t k) {
      return format_word(out, batch.objects[row * width_ + k]);
    };
    char* start = piece.memory.data();
    piece.text = {start, !is_objects()         ? format_rows(start, batch, begin, end, statistic)
                         : shape_.object.reals ? format_rows(start, batch, begin, end, real)
                                               : format_rows(start, batch, begin, end, word)};
  }

  OutputFile& file_;
  char separator_;
  std::vector<Piece> pieces_;  // one for each thread
  SampleShape shape_;
  std::vector<std::string> times_;
  uint64_t states_ = 1;          // of one sample
  uint64_t width_ = 0;           // of a row
  uint64_t longest_entry_ = 32;  // with its separator and the end of a line
  std::array<ShortNumber, 10'000> short_numbers_{};
};

}  // namespace

std::unique_ptr<SampleWriter> make_text_writer(OutputFile& file, uint32_t threads) {
  return std::make_unique<TextWriter>(file, ' ', threads);
}

std::unique_ptr<SampleWriter> make_csv_writer(OutputFile& file, uint32_t threads) {
  return std::make_unique<TextWriter>(file, ',', threads);
}

}  // namespace foata
