#include "host/ledger/cell_text.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "foata/core/error.hpp"

namespace foata {
namespace {

constexpr uint64_t kMostCells = uint64_t{1} << 40;
constexpr std::size_t kMostDigits = 39;

[[noreturn]] void refuse_size() { throw BadInput("the tallies have different numbers of cells"); }

// A long run of zeros is never spelled out, so a text cannot ask for more memory than it takes.
class CellReader {
 public:
  explicit CellReader(std::string_view text) : text_(text) { skip(0); }

  Uint128 value() const { return value_; }
  // How many cells from here on have that value; 0 at the end.
  uint64_t repeats() const { return repeats_; }

  void skip(uint64_t cells) {
    repeats_ -= cells;
    if (repeats_ > 0 || text_.empty()) return;
    value_ = number();
    const Uint128 repeats = value_ == 0 && take('*') ? number() : 1;
    if (repeats == 0 || repeats > kMostCells - cells_ || (!text_.empty() && !take(' '))) refuse();
    repeats_ = static_cast<uint64_t>(repeats);
    cells_ += repeats_;
  }

 private:
  [[noreturn]] static void refuse() { throw BadInput("the cells of a tally are malformed"); }

  bool take(char letter) {
    if (!text_.starts_with(letter)) return false;
    text_.remove_prefix(1);
    return true;
  }

  Uint128 number() {
    Uint128 number = 0;
    std::size_t digits = 0;
    for (; digits < text_.size() && text_[digits] >= '0' && text_[digits] <= '9'; ++digits) {
      const auto digit = static_cast<unsigned>(text_[digits] - '0');
      if (digits + 1 >= kMostDigits && number > (~Uint128{0} - digit) / 10) refuse();
      number = 10 * number + digit;
    }
    if (digits == 0) refuse();
    text_.remove_prefix(digits);
    return number;
  }

  std::string_view text_;
  Uint128 value_ = 0;
  uint64_t repeats_ = 0;
  uint64_t cells_ = 0;
};

class CellWriter {
 public:
  // Only zeros repeat.
  void add(Uint128 value, uint64_t repeats) {
    if (value == 0) {
      zeros_ += repeats;
      return;
    }
    flush_zeros();
    if (const auto narrow = static_cast<uint64_t>(value); narrow == value) {
      fmt::format_to(fmt::appender(text_), FMT_COMPILE("{} "), narrow);
    } else {
      fmt::format_to(fmt::appender(text_), FMT_COMPILE("{} "), value);
    }
  }

  std::string finish() {
    flush_zeros();
    return {text_.data(), std::max<std::size_t>(text_.size(), 1) - 1};
  }

 private:
  void flush_zeros() {
    if (zeros_ == 1) text_.append(std::string_view("0 "));
    if (zeros_ > 1) fmt::format_to(fmt::appender(text_), FMT_COMPILE("0*{} "), zeros_);
    zeros_ = 0;
  }

  fmt::memory_buffer text_;
  uint64_t zeros_ = 0;
};

}  // namespace

std::string cell_text(std::span<const Uint128> cells) {
  CellWriter writer;
  for (const Uint128 cell : cells) writer.add(cell, 1);
  return writer.finish();
}

void add_cell_text(const TallyLayout& layout, std::string_view text, Tally& tally) {
  uint64_t index = 0;
  for (CellReader reader(text); reader.repeats() > 0; reader.skip(reader.repeats())) {
    if (reader.repeats() > layout.cells - index) refuse_size();
    Uint128& cell = tally.cells[index];
    cell = index < layout.maximum_cells ? std::max(cell, reader.value()) : cell + reader.value();
    index += reader.repeats();
  }
  if (index != layout.cells) refuse_size();
}

std::string merge_cell_texts(std::string_view one, std::string_view other, uint64_t maximum_cells) {
  CellReader x(one);
  CellReader y(other);
  CellWriter writer;
  for (uint64_t index = 0; x.repeats() + y.repeats() > 0;) {
    const uint64_t repeats = std::min(x.repeats(), y.repeats());
    if (repeats == 0) refuse_size();
    writer.add(index < maximum_cells ? std::max(x.value(), y.value()) : x.value() + y.value(),
               repeats);
    x.skip(repeats);
    y.skip(repeats);
    index += repeats;
  }
  return writer.finish();
}

}  // namespace foata
