#include "host/io/read/tsplib.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/driver/interruption.hpp"
#include "host/io/read/cells.hpp"
#include "host/io/read/records.hpp"

namespace foata::tsp {
namespace {

constexpr std::string_view kBlanks = " \t";

bool is_section(std::string_view word) { return to_lower(word).ends_with("_section"); }
bool ends_section(std::string_view word) {
  return word.empty() || (!is_digit(word[0]) && (is_section(word) || is_one_of(word, {"eof"})));
}

// The words of a file. Line breaks matter only in the header.
class Words {
 public:
  explicit Words(const Source& source) : lines_(source, '\n') {}

  // Empty at the end of the file.
  Word next() {
    while ((rest_ = trim_blanks(rest_)).empty()) {
      if (!lines_.next(record_)) return {{}, record_.line};
      rest_ = record_.cells[0];
    }
    const auto end = std::find_if(rest_.begin() + 1, rest_.end(),
                                  [](char c) { return c == ' ' || c == '\t' || c == ':'; });
    const std::string_view word(rest_.begin(), end);
    rest_ = trim_blanks(rest_.substr(word.size()));
    if (rest_.starts_with(':')) rest_.remove_prefix(1);
    return {word, record_.line};
  }

  // The first word of the rest of the line, which may go on with a remark.
  std::string_view value() {
    const std::string_view rest = trim_blanks(std::exchange(rest_, {}));
    return rest.substr(0, rest.find_first_of(kBlanks));
  }

 private:
  Records lines_;
  Record record_;
  std::string_view rest_;
};

[[noreturn]] void refuse_keyword(std::string_view file, Word word, std::string_view last_section) {
  if (to_number(word.text) && !last_section.empty()) {
    refuse(file, word.line, fmt::format("{} has more numbers than DIMENSION allows", last_section));
  }
  refuse(file, word.line,
         fmt::format("the {} {} is not supported", is_section(word.text) ? "section" : "keyword",
                     excerpt(word.text)));
}

// TSPLIB's own rule, with its short pi. A coordinate is degrees.minutes.
double geographic_distance(Point one, Point other) {
  const auto angle = [](double value) {
    const double degrees = std::trunc(value);
    return 3.141592 * (degrees + 5 * (value - degrees) / 3) / 180;
  };
  const double a = std::cos(angle(one.y) - angle(other.y));
  const double b = std::cos(angle(one.x) - angle(other.x));
  const double c = std::cos(angle(one.x) + angle(other.x));
  return std::floor(6378.388 * std::acos(std::clamp(((1 + a) * b - (1 - a) * c) / 2, -1.0, 1.0)) +
                    1);
}

// Which entries of each row an EDGE_WEIGHT_FORMAT lists.
struct MatrixShape {
  bool has_lower = false;
  bool has_diagonal = false;
  bool has_upper = false;

  static std::optional<MatrixShape> named(std::string_view format) {
    if (is_one_of(format, {"full_matrix"})) return {{true, true, true}};
    if (is_one_of(format, {"upper_row", "lower_col"})) return {{false, false, true}};
    if (is_one_of(format, {"lower_row", "upper_col"})) return {{true, false, false}};
    if (is_one_of(format, {"upper_diag_row", "lower_diag_col"})) return {{false, true, true}};
    if (is_one_of(format, {"lower_diag_row", "upper_diag_col"})) return {{true, true, false}};
    return {};
  }

  bool has(std::size_t row, std::size_t column) const {
    return column < row ? has_lower : column == row ? has_diagonal : has_upper;
  }
  std::size_t entries(std::size_t n) const {
    return n * (n - 1) / 2 * (std::size_t{has_lower} + has_upper) + n * has_diagonal;
  }
};

class TsplibReader {
 public:
  explicit TsplibReader(const Source& source)
      : source_(source), words_(source), numbers_(source.name, ' ') {}

  RawCities read() {
    Word word = words_.next();
    for (; !word.text.empty() && !is_one_of(word.text, {"eof"}); word = words_.next())
      read_entry(word);
    numbers_.finish();
    complete();
    if (word.text.empty() && is_digit(source_.bytes.back())) {
      raw_.cities.notes.push_back(
          source_.name +
          " ends with neither EOF nor a line break, so its last number may be cut short.");
    }
    return std::move(raw_);
  }

 private:
  void read_entry(Word word) {
    const auto is = [&](std::string_view keyword) { return is_one_of(word.text, {keyword}); };
    if (is("type")) {
      read_choice(word, {"tsp"}, "TSP");
    } else if (is("node_coord_type")) {
      read_choice(word, {"twod_coords", "no_coords"}, "TWOD_COORDS");
    } else if (is("edge_weight_type")) {
      type_ = read_choice(word, {"euc_2d", "ceil_2d", "att", "geo", "explicit"},
                          "EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT");
    } else if (is("edge_weight_format")) {
      read_format(word);
    } else if (is("dimension")) {
      read_dimension(word);
    } else if (is("node_coord_section")) {
      read_points(word, coordinates_);
    } else if (is("display_data_section")) {
      read_points(word, display_);
    } else if (is("edge_weight_section")) {
      read_weights(word);
    } else {
      const bool is_title = !has_header_ && !is_section(word.text);
      if (!is_title && !is("name") && !is("comment") && !is("display_data_type"))
        refuse_keyword(source_.name, word, section_);
      words_.value();
      return;
    }
    has_header_ = true;
  }

  std::string read_choice(Word keyword, std::initializer_list<std::string_view> choices,
                          std::string_view shown) {
    const std::string_view value = words_.value();
    if (!is_one_of(value, choices)) {
      refuse(source_.name, keyword.line,
             fmt::format("{} {} is not supported; it must be {}", keyword.text, excerpt(value),
                         shown));
    }
    return to_lower(value);
  }

  void read_format(Word keyword) {
    const std::string_view value = words_.value();
    shape_ = MatrixShape::named(value);
    if (shape_ || is_one_of(value, {"function"})) return;
    refuse(source_.name, keyword.line,
           fmt::format("EDGE_WEIGHT_FORMAT {} is not supported", excerpt(value)));
  }

  void read_dimension(Word keyword) {
    const std::string_view value = words_.value();
    const auto count = to_count(value);
    if (!count || n() > 0) {
      refuse(source_.name, keyword.line,
             n() > 0 ? "a second DIMENSION"
                     : "DIMENSION must be a whole number, not " + excerpt(value));
    }
    require_city_count(source_.name, keyword.line, *count, false);
    raw_.cities.n = low(*count);
  }

  void open_section(Word name, bool is_repeated, std::size_t numbers) {
    if (n() == 0)
      refuse(source_.name, name.line, fmt::format("DIMENSION must come before {}", name.text));
    if (is_repeated) refuse(source_.name, name.line, fmt::format("a second {}", name.text));
    section_ = name.text;
    expected_ = numbers;
    seen_ = 0;
  }

  double next_number() {
    interruption_point(seen_);
    last_ = words_.next();
    if (ends_section(last_.text)) {
      refuse(source_.name, last_.line,
             fmt::format("{} ends after {} of its {} numbers; is the file cut short?", section_,
                         seen_, expected_));
    }
    const auto number = to_number(last_.text);
    if (!number || !std::isfinite(static_cast<double>(*number))) {
      refuse(source_.name, last_.line,
             fmt::format("{} in {} is not a finite number", excerpt(last_.text), section_));
    }
    ++seen_;
    return static_cast<double>(numbers_.read(last_.text, last_.line, 0));
  }

  void read_points(Word name, std::vector<Point>& points) {
    open_section(name, !points.empty(), 3 * n());
    points.assign(n(), {NAN, NAN});
    for (std::size_t k = 0; k < n(); ++k) {
      const double id = next_number();
      const bool is_city = id >= 1 && id <= static_cast<double>(n()) && id == std::floor(id);
      const std::size_t city = is_city ? static_cast<std::size_t>(id) - 1 : 0;
      if (!is_city || !std::isnan(points[city].x)) {
        refuse(source_.name, last_.line,
               fmt::format("{} needs `id x y` once for each id from 1 to {}, and has the id {}{}",
                           section_, n(), excerpt(last_.text), is_city ? " again" : ""));
      }
      points[city] = {next_number(), next_number()};
    }
  }

  void read_weights(Word name) {
    open_section(name, !raw_.distances.empty(), shape_.value_or(MatrixShape{}).entries(n()));
    if (!shape_)
      refuse(source_.name, name.line,
             "EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_FORMAT of a matrix before it");
    const MatrixShape shape = *shape_;
    require_city_count(source_.name, name.line, n(), true);
    raw_.distances.resize(pair_index(n(), 0));
    for (std::size_t row = 0; row < n(); ++row) {
      for (std::size_t column = 0; column < n(); ++column) {
        if (!shape.has(row, column)) continue;
        const double weight = next_number();
        if (row == column) continue;
        if (weight < 0)
          refuse(source_.name, last_.line, fmt::format("the distance {} is negative", weight));
        double& entry = raw_.distances[pair_index(row, column)];
        if (column < row && shape.has_upper && entry != weight) {
          refuse(source_.name, last_.line,
                 fmt::format(
                     "the matrix is not symmetric: city {0} to {1} is {2}, but {1} to {0} is {3}",
                     row + 1, column + 1, weight, entry));
        }
        entry = weight;
      }
    }
  }

  void complete() {
    const bool is_explicit = type_ == "explicit";
    if (type_.empty())
      refuse(source_.name, 0, "EDGE_WEIGHT_TYPE is missing; is the file cut short?");
    if (is_explicit ? raw_.distances.empty() : coordinates_.empty()) {
      refuse(source_.name, 0,
             fmt::format("{} is missing; is the file cut short?",
                         is_explicit ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION"));
    }
    if (!is_explicit && !raw_.distances.empty())
      refuse(source_.name, 0, "EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE EXPLICIT");
    Cities& cities = raw_.cities;
    cities.points = std::move(coordinates_.empty() ? display_ : coordinates_);
    cities.rounding = type_ == "ceil_2d" ? Rounding::up
                      : type_ == "att"   ? Rounding::pseudo_euclidean
                                         : Rounding::nearest;
    if (type_ != "geo") return;
    // Cosines differ between a GPU and the host, so these become a matrix.
    require_city_count(source_.name, 0, n(), true);
    for (std::size_t one = 0; one < n(); ++one) {
      InterruptionScope::check();
      for (std::size_t other = 0; other < one; ++other) {
        raw_.distances.push_back(geographic_distance(cities.points[one], cities.points[other]));
      }
    }
    for (Point& point : cities.points) std::swap(point.x, point.y);  // north is up
  }

  std::size_t n() const { return raw_.cities.n; }

  const Source& source_;
  Words words_;
  NumberReader numbers_;
  RawCities raw_;
  bool has_header_ = false;
  std::string type_;
  std::optional<MatrixShape> shape_;
  std::vector<Point> coordinates_;
  std::vector<Point> display_;

  std::string_view section_;  // the latest
  std::size_t expected_ = 0;
  std::size_t seen_ = 0;
  Word last_;
};

}  // namespace

bool is_tsplib(const Source& source) {
  std::string head = to_lower(std::string_view(source.bytes).substr(0, 1 << 16));
  std::erase_if(head, [](char c) { return c == ' ' || c == '\t'; });
  const auto has = [&](std::string_view text) { return head.find(text) != std::string::npos; };
  return has("_section") || has("dimension:") || head.starts_with("name:") ||
         head.starts_with("type:");
}

RawCities read_tsplib_instance(const Source& source) { return TsplibReader(source).read(); }

std::vector<Word> read_tsplib_tour(const Source& source) {
  Words words(source);
  Word word = words.next();
  for (; !is_one_of(word.text, {"tour_section"}); word = words.next()) {
    if (ends_section(word.text)) refuse(source.name, word.line, "expected TOUR_SECTION");
    words.value();
  }
  std::vector<Word> tour;
  while ((word = words.next()).text != "-1") {
    if (ends_section(word.text)) {
      refuse(source.name, word.line, "TOUR_SECTION does not end with -1; is the file cut short?");
    }
    tour.push_back(word);
  }
  word = words.next();
  if (word.text != "-1" && !ends_section(word.text))
    refuse(source.name, word.line, "TOUR_SECTION holds more than one tour");
  return tour;
}

void require_city_count(std::string_view file, std::size_t line, std::size_t n, bool needs_matrix) {
  const uint32_t most = needs_matrix ? kMostCitiesInMatrix : kMostCities;
  if (n >= kFewestCities && n <= most) return;
  refuse(
      file, line,
      fmt::format("{} must have from {} to {} cities, not {}",
                  needs_matrix ? "a table of distances" : "an instance", kFewestCities, most, n));
}

}  // namespace foata::tsp
