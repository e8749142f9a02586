#include "host/verify/stored_rulings.hpp"

#include <fmt/format.h>

#include <charconv>

#include "foata/core/error.hpp"

namespace foata {
namespace {

constexpr std::array<std::pair<const char*, std::optional<double> Comparison::*>, 6> kNumbers{
    {{"size", &Comparison::size},
     {"claimed", &Comparison::claimed},
     {"exact", &Comparison::exact},
     {"sampled", &Comparison::sampled},
     {"standard_error", &Comparison::standard_error},
     {"margin", &Comparison::margin}}};

[[noreturn]] void refuse(std::string_view name) {
  throw BadInput(fmt::format("a stored ruling has no valid {}", name));
}

const std::string& text_at(const Fields& row, const std::string& name) {
  if (!row.contains(name)) refuse(name);
  return row.at(name);
}

template <class Number>
std::optional<Number> number_at(const Fields& row, const std::string& name) {
  if (!row.contains(name)) return std::nullopt;
  const std::string& text = row.at(name);
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
    refuse(name);
  return number;
}

template <class Number>
void put(Fields& row, const char* name, std::optional<Number> number) {
  if (number) row[name] = fmt::to_string(*number);
}

Verdict verdict_of(const Fields& row) {
  for (const Verdict verdict : {Verdict::pass, Verdict::inconclusive, Verdict::fail}) {
    if (text_at(row, "verdict") == name_of(verdict)) return verdict;
  }
  refuse("verdict");
}

}  // namespace

std::vector<Fields> rows_of(const Ruling& ruling) {
  std::vector<Fields> rows{{{"name", ruling.name},
                            {"topic", ruling.topic},
                            {"source", ruling.source},
                            {"verdict", std::string(name_of(ruling.finding.verdict))},
                            {"reason", ruling.finding.reason}}};
  put(rows.front(), "detectable_error", ruling.finding.detectable);
  for (const Comparison& comparison : ruling.finding.comparisons) {
    Fields& row = rows.emplace_back();
    row["setting"] = comparison.setting;
    row["samples"] = fmt::to_string(comparison.samples);
    put(row, "seed", comparison.seed);
    for (const auto& [name, member] : kNumbers) put(row, name, comparison.*member);
  }
  return rows;
}

Ruling ruling_of(const std::vector<Fields>& rows) {
  const Fields& head = rows.front();
  Ruling ruling{
      text_at(head, "name"),
      text_at(head, "topic"),
      text_at(head, "source"),
      {verdict_of(head), text_at(head, "reason"), number_at<double>(head, "detectable_error")}};
  for (const Fields& row : std::span(rows).subspan(1)) {
    Comparison comparison{.setting = text_at(row, "setting"),
                          .samples = number_at<uint64_t>(row, "samples").value_or(0),
                          .seed = number_at<uint64_t>(row, "seed")};
    for (const auto& [name, member] : kNumbers) comparison.*member = number_at<double>(row, name);
    ruling.finding.comparisons.push_back(std::move(comparison));
  }
  return ruling;
}

}  // namespace foata
