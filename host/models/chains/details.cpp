#include "host/models/chains/details.hpp"

#include <fmt/format.h>

#include <cmath>

namespace foata {

void DetailsWriter::add_paragraph(const std::string& lines) {
  if (!lines.empty()) text += (text.empty() ? "" : "\n") + lines;
}

void DetailsWriter::add_table(const std::string& title, const Table& table, std::size_t rows) {
  const std::string cut =
      rows > kMostShownRows
          ? fmt::format(" (the first {} of {} rows; --json has them all)", kMostShownRows, rows)
          : "";
  add_paragraph(title + cut + '\n' + table.text());
}

void DetailsWriter::attach_to(Result& result) {
  result.details = {std::make_shared<const Json>(std::move(members)), std::move(text)};
}

std::string number_text(std::optional<double> value) {
  return value && std::isinf(*value) ? "infinite" : format_number(value, 12);
}

}  // namespace foata
