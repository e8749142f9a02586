// Gathers a chain's own answers, for JSON and for the terminal at once.
#pragma once

#include <nlohmann/json.hpp>

#include "host/io/result_json.hpp"
#include "host/io/table.hpp"
#include "host/models/result.hpp"

namespace foata {

// The terminal shows no more rows of a table, and the distances for which mixing times are given.
inline constexpr std::size_t kMostShownRows = 24;
inline constexpr std::array kMixingDistances{0.25, 0.01};

struct DetailsWriter {
  Json members = Json::object();
  std::string text;

  void add_paragraph(const std::string& lines);
  // `table` holds the first kMostShownRows of `rows`.
  void add_table(const std::string& title, const Table& table, std::size_t rows);
  void attach_to(Result& result);
};

std::string number_text(std::optional<double> value);

}  // namespace foata
