#include "host/sweep/points.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <random>

#include "foata/core/error.hpp"

namespace foata {
namespace {

constexpr double kWidestCountedRange = 32;
constexpr double kSlack = 1e-9;

bool is_count(const ParameterInfo& info) {
  return std::holds_alternative<ParameterInfo::Count>(info.kind);
}

bool is_number(const ParameterInfo& info) {
  return is_count(info) || std::holds_alternative<RealRange>(info.kind);
}

void require_few_points(double points) {
  if (points <= kMostPoints) return;
  throw BadInput(fmt::format("a sweep has at most {} points, not {:.6g}", kMostPoints, points));
}

std::vector<std::string> split_outside_parentheses(const std::string& text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : text) {
    depth += (c == '(') - (c == ')');
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else if (c != ' ') {
      items.back() += c;
    }
  }
  return items;
}

// The lists in "[2,3,5],[4,4,2]". Any other text is one value.
std::vector<std::string> bracketed_lists(const std::string& text) {
  const std::string lists = boost::trim_copy(text);
  if (!lists.starts_with('[') || !lists.ends_with(']')) return {text};
  std::vector<std::string> values;
  for (std::size_t open = 0; open != std::string::npos;) {
    const std::size_t close = lists.find(']', open);
    values.push_back(lists.substr(open + 1, close - open - 1));
    open = lists.find('[', close);
    if (boost::trim_copy(lists.substr(close + 1, open - close - 1)) !=
        (open == std::string::npos ? "" : ",")) {
      return {text};
    }
  }
  return values.size() > 1 ? values : std::vector{text};
}

// A step is added to the value, or to its logarithm.
struct Spacing {
  bool is_geometric = true;
  double step = 0;
};

// The step is not positive if the rule is bad.
Spacing parse_spacing(double first, double last, const std::optional<std::string>& rule) {
  if (!rule) {
    const bool is_whole = first == std::floor(first) && last == std::floor(last);
    if (is_whole && last - first <= kWidestCountedRange) return {false, 1};
    return {true, std::log(10.0)};
  }
  if (rule->starts_with('+')) return {false, evaluate(rule->substr(1)).value_or(0)};
  if (rule->starts_with('x')) return {true, std::log(evaluate(rule->substr(1)).value_or(0))};
  const double points = evaluate(*rule).value_or(0);
  if (points < 2 || points != std::floor(points)) return {};
  return {first > 0, (first > 0 ? std::log(last / first) : last - first) / (points - 1)};
}

std::vector<std::string> expand_range(const ParameterInfo& info, const std::string& text) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':', dots);
  const std::string last_text = text.substr(dots + 2, colon - dots - 2);
  const double first = evaluate(text.substr(0, dots)).value_or(NAN);
  const double last = evaluate(last_text).value_or(NAN);
  const auto refuse = [&](std::string_view need) {
    return BadInput(fmt::format("--{}: a range needs {}, not '{}'", info.name, need, text));
  };
  if (!(first < last) || std::isinf(last - first) || last_text.starts_with('.')) {
    throw refuse("two numbers in increasing order, as in 1e2..1e6");
  }
  const Spacing spacing = parse_spacing(
      first, last,
      colon == std::string::npos ? std::nullopt : std::optional(text.substr(colon + 1)));
  if (!(spacing.step > 0) || std::isinf(spacing.step)) {
    throw refuse("a number of points (:9), a step (:+5) or a factor (:x2) after its colon");
  }
  if (spacing.is_geometric && first <= 0) throw refuse("a step, as in 0..1:+0.1, to start at 0");

  const double steps =
      (spacing.is_geometric ? std::log(last / first) : last - first) / spacing.step;
  require_few_points(std::ceil(steps - kSlack) + 1);
  std::vector<std::string> values{text.substr(0, dots)};
  for (int k = 1; k < steps - kSlack; ++k) {
    const double value =
        spacing.is_geometric ? first * std::exp(k * spacing.step) : first + k * spacing.step;
    // Rounded, so that 0.1 + 2 * 0.1 is the same point as a typed 0.3.
    const std::string rounded = fmt::format("{:.13g}", value);
    values.push_back(is_count(info) ? fmt::format("{:.0f}", evaluate(rounded).value()) : rounded);
  }
  values.push_back(last_text);
  return values;
}

struct List {
  std::string name;
  std::vector<std::string> values;
};

std::string choose_axis(const Model& model, const std::vector<List>& lists) {
  for (const List& list : lists) {
    const auto info = std::ranges::find(model.parameters, list.name, &ParameterInfo::name);
    if (list.values.size() > 1 && is_number(*info)) return list.name;
  }
  return std::ranges::count(lists, "n", &List::name) > 0 ? "n" : "";
}

struct Curve {
  ParameterTexts texts;
  std::vector<std::string> label;
};

std::vector<Curve> combinations(const std::vector<List>& lists, const ParameterTexts& given,
                                const std::string& axis) {
  std::vector<Curve> curves{{given}};
  for (const List& list : lists) {
    if (list.name == axis) continue;
    std::vector<Curve> longer;
    for (const Curve& curve : curves) {
      for (const std::string& value : list.values) {
        Curve& added = longer.emplace_back(curve);
        added.texts[list.name] = value;
        if (list.values.size() > 1) added.label.push_back(fmt::format("{} = {}", list.name, value));
      }
    }
    curves = std::move(longer);
  }
  return curves;
}

}  // namespace

std::vector<std::string> expand_list(const ParameterInfo& info, const std::string& text) {
  const bool is_free_text =
      !is_number(info) && !std::holds_alternative<ParameterInfo::Choice>(info.kind);
  std::vector<std::string> values;
  for (const std::string& item :
       is_free_text ? bracketed_lists(text) : split_outside_parentheses(text)) {
    const bool is_range = is_number(info) && item.find("..") != std::string::npos;
    for (std::string& value : is_range ? expand_range(info, item) : std::vector{item}) {
      if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
    }
    require_few_points(static_cast<double>(values.size()));
  }
  return values;
}

double Lattice::position(const Point& point) const {
  const auto& entries = point.parameters.entries();
  const auto found = std::ranges::find(entries, axis, &Parameters::Entry::first);
  return found == entries.end() ? 0 : evaluate(to_text(found->second)).value();
}

Lattice make_lattice(const Model& model, const ParameterTexts& lists) {
  std::vector<List> expanded;
  double points = 1;
  for (const ParameterInfo& info : model.parameters) {
    if (!lists.contains(info.name)) continue;
    expanded.push_back({info.name, expand_list(info, lists.at(info.name))});
    points *= static_cast<double>(expanded.back().values.size());
  }
  require_few_points(points);

  Lattice lattice{.title = model.name, .axis = choose_axis(model, expanded)};
  for (const List& list : expanded) {
    if (list.values.size() == 1)
      lattice.title += fmt::format(", {} = {}", list.name, list.values[0]);
  }
  const auto axis = std::ranges::find(expanded, lattice.axis, &List::name);
  for (Curve& curve : combinations(expanded, lists, lattice.axis)) {
    std::map<double, Point> by_position;
    for (std::size_t k = 0; k < (axis == expanded.end() ? 1 : axis->values.size()); ++k) {
      if (axis != expanded.end()) curve.texts[axis->name] = axis->values[k];
      const Point point{
          curve.texts, {model.parameters, curve.texts, Use::sampling}, lattice.curves.size()};
      by_position.emplace(lattice.position(point), point);
    }
    for (auto& entry : by_position) lattice.points.push_back(std::move(entry.second));
    lattice.curves.push_back(fmt::to_string(fmt::join(curve.label, ", ")));
  }
  return lattice;
}

std::uint64_t point_seed(std::uint64_t seed, const Model& model, const Parameters& parameters) {
  std::string key = fmt::format("{} {}", seed, model.name);
  for (const auto& [name, value] : parameters.entries()) {
    const auto info = std::ranges::find(model.parameters, name, &ParameterInfo::name);
    // Defaults are left out, so that a model can gain a parameter and keep its seeds.
    if (info->selects_output || info->fallback == to_text(value)) continue;
    key += fmt::format(" {}={}", name, to_text(value));
  }
  // The standard fixes seed_seq's algorithm, unlike std::hash's.
  const std::vector<unsigned char> bytes(key.begin(), key.end());
  std::array<std::uint32_t, 8> words{};
  std::seed_seq(bytes.begin(), bytes.end()).generate(words.begin(), words.end());
  // 53 bits survive being read as a double.
  return (std::uint64_t{words[0]} << 21) ^ words[1];
}

}  // namespace foata
