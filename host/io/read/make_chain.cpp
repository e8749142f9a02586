#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "host/io/read/cells.hpp"
#include "host/io/read/chain.hpp"
#include "host/io/read/name_index.hpp"
#include "host/io/read/source.hpp"

namespace foata {
namespace {

void require_distinct(const std::vector<std::string>& names, std::string_view file) {
  std::vector<std::pair<std::size_t, std::string_view>> hashed;
  hashed.reserve(names.size());
  for (const std::string& name : names) hashed.emplace_back(std::hash<std::string>()(name), name);
  std::ranges::sort(hashed);
  const auto twin = std::ranges::adjacent_find(hashed);
  if (twin != hashed.end()) {
    refuse(file, 0, fmt::format("two states are named {}", excerpt(twin->second)));
  }
}

void require_weight(const MatrixEntry& entry, const std::vector<std::string>& names,
                    std::string_view file) {
  if (entry.row >= names.size() || entry.column >= names.size()) {
    refuse(file, entry.line,
           fmt::format("entry ({}, {}), counted from 0, is outside a matrix of {} states",
                       entry.row, entry.column, names.size()));
  }
  if (std::isfinite(entry.value) && entry.value >= 0) return;
  refuse(file, entry.line,
         fmt::format("row {}, column {} is {}; a probability must be finite and not negative",
                     excerpt(names[entry.row]), excerpt(names[entry.column]), entry.value));
}

// A counting sort by row; returns where each row starts.
std::vector<std::size_t> sort_entries(std::vector<MatrixEntry>& entries, std::size_t states) {
  std::vector<std::size_t> starts(states + 1);
  for (const MatrixEntry& entry : entries) ++starts[entry.row + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (!std::ranges::is_sorted(entries, {}, &MatrixEntry::row)) {
    std::vector<MatrixEntry> sorted(entries.size());
    std::vector<std::size_t> next = starts;
    for (const MatrixEntry& entry : entries) sorted[next[entry.row]++] = entry;
    entries = std::move(sorted);
  }
  for (std::size_t state = 0; state < states; ++state) {
    const std::span row(entries.data() + starts[state], entries.data() + starts[state + 1]);
    if (!std::ranges::is_sorted(row, {}, &MatrixEntry::column)) {
      std::ranges::sort(row, {}, &MatrixEntry::column);
    }
  }
  return starts;
}

// The largest distance from 1 of a sum over the rows or over the columns.
double largest_miss(const std::vector<MatrixEntry>& entries, std::size_t states,
                    std::uint32_t MatrixEntry::*index) {
  std::vector<double> misses(states, -1);
  for (const MatrixEntry& entry : entries) misses[entry.*index] += entry.value;
  const auto [lowest, highest] = std::ranges::minmax(misses);
  return std::max(-lowest, highest);
}

std::string advice_on_sum(Number sum, const std::vector<MatrixEntry>& entries, std::size_t states,
                          const ChainOptions& options) {
  constexpr double rounding = 0.025;  // of a matrix printed with two decimals
  const double miss = largest_miss(entries, states, &MatrixEntry::column);
  const bool is_exact = miss <= row_sum_tolerance;
  if (is_exact ||
      (miss <= rounding && 4 * miss < largest_miss(entries, states, &MatrixEntry::row))) {
    return fmt::format("the {} sum to 1{}, so {} --transpose{}",
                       options.transpose ? "rows" : "columns",
                       is_exact ? "" : fmt::format(" within {:.1e}", miss),
                       options.transpose ? "leave out" : "use",
                       is_exact || options.normalize ? "" : " and add --normalize");
  }
  if (sum == 0) return "a state that is never left needs a 1 on the diagonal";
  return "correct it, or use --normalize to divide by the sums";
}

}  // namespace

std::vector<std::string> numbered_states(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = std::to_string(i + 1);
  return names;
}

Chain make_chain(std::vector<std::string> names, std::vector<MatrixEntry> entries,
                 const ChainOptions& options, std::string_view file) {
  const std::size_t states = names.size();
  if (states == 0 || states > max_states) {
    refuse(file, 0, fmt::format("a chain must have 1 to {} states, not {}", max_states, states));
  }
  require_distinct(names, file);
  for (MatrixEntry& entry : entries) {
    require_weight(entry, names, file);
    if (options.transpose) std::swap(entry.row, entry.column);
  }
  const std::vector<std::size_t> starts = sort_entries(entries, states);

  Chain chain{std::move(names), {0}, {}};
  chain.transitions.reserve(entries.size());
  for (std::size_t state = 0; state < states; ++state) {
    const std::span row(entries.data() + starts[state], entries.data() + starts[state + 1]);
    const auto twin = std::ranges::adjacent_find(row, {}, &MatrixEntry::column);
    if (twin != row.end()) {
      refuse(file, std::max(twin[0].line, twin[1].line),
             fmt::format("the step from {} to {} is given twice", excerpt(chain.names[state]),
                         excerpt(chain.names[twin->column])));
    }
    Number sum = 0;  // wide enough that finite weights cannot overflow it
    for (const MatrixEntry& entry : row) sum += entry.value;
    if (sum == 0 || (!options.normalize && std::abs(sum - 1) > row_sum_tolerance)) {
      refuse(file, row.empty() || options.transpose ? 0 : row[0].line,
             fmt::format("{} {} sums to {:.12g}, not 1; {}", options.transpose ? "column" : "row",
                         excerpt(chain.names[state]), static_cast<double>(sum),
                         advice_on_sum(sum, entries, states, options)));
    }
    for (const MatrixEntry& entry : row) {
      const auto probability = static_cast<double>(entry.value / sum);
      if (probability > 0) chain.transitions.push_back({entry.column, probability});
    }
    chain.row_starts.push_back(chain.transitions.size());
  }
  return chain;
}

}  // namespace foata
