#include "host/io/read/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/spirit/home/x3.hpp>

#include "host/io/read/cells.hpp"

namespace foata {
namespace {

namespace x3 = boost::spirit::x3;
using x3::char_;
using x3::lit;
using x3::raw;

const auto blank = lit(' ') | '\t';
const auto in_line = char_ - '\n' - '\r';
const auto line_end = x3::eol | x3::eoi;

// A mark that touches a word starts no comment: #N/A and #1 are cells.
const auto comment =
    (lit("# ") | "#\t" | "##" | "% " | "// " | "```" | ('#' >> &line_end)) >> *in_line;

const auto word = +char_("a-zA-Z0-9_.");
const auto assignment = word >> *blank >> (lit('=') | "<-") >> *blank;
const auto constructor = -(lit("np.") | "numpy.") >> (lit("array(") | "tensor(" | "c(");
const auto r_index = *blank >> '[' >> +char_('0', '9') >> ']' >> +blank;
const auto r_vector_start = &(*blank >> "[1]") >> r_index >> (in_line - '[');
// Without a comma and a space, parentheses are more likely a cycle than a tuple.
const auto tuple_start = '(' >> +(in_line - ',' - ')') >> ", ";
const auto list_start = *blank >> -assignment >>
                        (constructor | ('[' >> !lit(',')) | '{' | "((" | tuple_start);

template <class Parser>
bool matches(const char* first, const char* last, const Parser& parser) {
  return x3::parse(first, last, parser);
}

// Where the parsers put their cells. They find it in their context, so that they are built once.
struct Sink {
  Record& record;
  std::string_view file;
  bool has_quotes = false;
};

template <bool IsQuoted>
const auto add_cell = [](auto& context) {
  Sink& sink = x3::get<Sink>(context);
  auto& cells = sink.record.cells;
  if (cells.empty()) sink.record.starts_quoted = IsQuoted;
  sink.has_quotes |= IsQuoted;
  const std::string_view cell = trim_blanks({x3::_attr(context).begin(), x3::_attr(context).end()});
  cells.emplace_back(cell.data(), cell.size());
  require_within_value_limit(sink.file, cells.size());
};

template <class Parser>
bool parse_cells(const char*& first, const char* last, const Parser& parser, Sink& sink) {
  return parser.parse(first, last, x3::make_context<Sink>(sink), x3::unused, x3::unused);
}

const auto quoted_cell = '"' >> raw[*((char_ - '"') | "\"\"")][add_cell<true>] >> '"';

auto line_separated_by(char separator) {
  const auto padding = *(blank - separator);
  const auto bare_cell = !lit('"') >> raw[*(in_line - separator)][add_cell<false>];
  const auto cell = padding >> ((quoted_cell >> padding) | bare_cell);
  return (cell % (lit(separator) - '\n')) >> line_end;
}

const auto tab_line = line_separated_by('\t');
const auto semicolon_line = line_separated_by(';');
const auto comma_line = line_separated_by(',');
const auto whole_line = line_separated_by('\n');
const auto spaced_cell = quoted_cell | (!lit('"') >> raw[+(in_line - blank)][add_cell<false>]);
const auto spaced_line = *blank >> (spaced_cell % (+blank >> !lit("# "))) >> *blank >>
                         -("# " >> *in_line) >> line_end;

// By rank: a line with a semicolon has decimal commas, and one with a comma has spaces in its
// cells.
constexpr std::string_view separators = "\t;, ";

std::size_t strongest_separator(std::string_view line) {
  std::size_t strongest = separators.size();
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    const char before = i > 0 ? line[i - 1] : ' ';
    const bool in_r_index = line[i] == ',' && (before == '[' || line.substr(i).starts_with(",]"));
    const bool is_padding = line[i] == '\t' && (before == ',' || before == ';');
    if (in_quotes || in_r_index || is_padding) continue;
    strongest = std::min(strongest, separators.find(line[i]));
  }
  return strongest;
}

}  // namespace

Records::Records(const Source& source, char separator)
    : file_(source.name),
      position_(source.bytes.data()),
      end_(position_ + source.bytes.size()),
      separator_(separator) {
  if (const std::size_t nul = source.bytes.find('\0'); nul != std::string::npos) {
    advance_to(position_ + nul);
    refuse(
        file_, line_,
        "a NUL byte, as in UTF-16, a workbook or an archive; save the data as UTF-8 text or CSV");
  }
  x3::parse(position_, end_, lit("\xEF\xBB\xBF"));
  x3::parse(position_, end_, "sep=" >> *in_line);  // Excel's hint; the vote finds the same
  skip_comments();
}

Records::Records(const Source& source) : Records(source, ' ') {
  if (matches(position_, end_, r_vector_start)) {
    syntax_ = Syntax::r_vector;
  } else if (matches(position_, end_, list_start)) {
    syntax_ = Syntax::brackets;
  } else {
    separator_ = vote_for_separator();
  }
}

bool Records::next(Record& record) {
  for (skip_comments(); position_ != end_; skip_comments()) {
    record.line = line_;
    record.cells.clear();
    switch (syntax_) {
      case Syntax::table: split_line(record); break;
      case Syntax::brackets: split_brackets(record); break;
      case Syntax::r_vector: split_r_vector(record); break;
    }
    record.width = record.cells.size();
    if (is_empty_cell(record)) return true;
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty()) return true;
  }
  if (open_brackets_ != 0) refuse(file_, 0, "the brackets do not match; is the list cut short?");
  return false;
}

void Records::skip_comments() {
  const bool starts_with_data = position_ != end_ && *position_ >= '0' && *position_ != '`';
  if (starts_with_data) return;
  for (const char* after = position_;
       after != end_ && x3::parse(after, end_, *blank >> -comment >> line_end); ++line_) {
    position_ = after;
  }
}

void Records::advance_to(const char* position) {
  for (; position_ != position; ++position_) {
    const bool lone_return = *position_ == '\r' && (position_ + 1 == end_ || position_[1] != '\n');
    if (*position_ == '\n' || lone_return) ++line_;
  }
}

void Records::split_line(Record& record) {
  Sink sink{record, file_};
  const char* after = position_;
  bool is_split = false;
  switch (separator_) {
    case ' ': is_split = parse_cells(after, end_, spaced_line, sink); break;
    case '\t': is_split = parse_cells(after, end_, tab_line, sink); break;
    case ';': is_split = parse_cells(after, end_, semicolon_line, sink); break;
    case ',': is_split = parse_cells(after, end_, comma_line, sink); break;
    default: is_split = parse_cells(after, end_, whole_line, sink); break;
  }
  if (!is_split) refuse(file_, line_, "a quote is not closed, or is followed by more text");
  if (sink.has_quotes) {
    advance_to(after);
  } else {
    position_ = after;
    ++line_;
  }
}

// R starts each line with the index of its first entry, so all but [1] continue a vector.
void Records::split_r_vector(Record& record) {
  do {
    const std::string expected = fmt::format("[{}]", record.cells.size() + 1);
    if (!matches(position_, end_, *blank >> lit(expected)) ||
        !x3::parse(position_, end_, r_index)) {
      refuse(file_, line_, fmt::format("expected {} and values, as R prints a vector", expected));
    }
    split_line(record);
  } while (matches(position_, end_, r_index) && !matches(position_, end_, r_vector_start));
}

// A record is an innermost pair of brackets, over any number of lines.
void Records::split_brackets(Record& record) {
  static const auto opener = constructor | char_("[({");
  static const auto closer = char_("])}");
  static const auto gap = char_(" \t\r\n,") | comment;
  static const auto bare_text = +(char_ - char_(" \t\r\n,[](){}"));
  static const auto bare = !char_("\"'") >> raw[bare_text][add_cell<false>];
  static const auto in_apostrophes = '\'' >> raw[*(in_line - '\'')][add_cell<true>] >> '\'';
  static const auto numpy_scalar = "np." >> word >> '(' >> (in_apostrophes | bare) >> ')';
  static const auto list =
      opener >> *(gap | quoted_cell | in_apostrophes | numpy_scalar | bare) >> closer;

  Sink sink{record, file_};
  const char* after = position_;
  if (x3::parse(after, end_, gap | ';' | ("dtype=" >> word) | assignment)) {
    // Between lists; nothing to keep.
  } else if (x3::parse(after, end_, closer)) {
    --open_brackets_;
  } else if (x3::parse(after, end_, opener >> &(*gap >> opener))) {
    ++open_brackets_;
  } else if (!parse_cells(after, end_, list, sink)) {
    refuse(file_, line_, "expected a list such as [3, 1, 2], with its brackets and quotes closed");
  } else if (matches(after - 1, end_, ')' >> *blank >> '(')) {
    refuse(file_, line_, "these look like cycles; write a permutation in one-line form");
  }
  advance_to(after);
}

// Later lines weigh more, so that a title does not decide.
char Records::vote_for_separator() const {
  constexpr std::size_t voters = 32;
  constexpr std::size_t longest_look = 4096;
  std::array<std::size_t, separators.size() + 1> votes{};
  Records ahead = *this;
  for (std::size_t weight = 1; weight <= voters && ahead.position_ != end_; ++weight) {
    const char* first = ahead.position_;
    x3::parse(ahead.position_, end_, *in_line);
    const std::string_view line = trim_blanks({first, ahead.position_}).substr(0, longest_look);
    votes[strongest_separator(line.substr(0, line.find(" # ")))] += weight;
    ahead.skip_comments();
  }
  const auto winner = std::max_element(votes.begin(), votes.end() - 1);
  return *winner == 0 ? ' ' : separators[static_cast<std::size_t>(winner - votes.begin())];
}

}  // namespace foata
