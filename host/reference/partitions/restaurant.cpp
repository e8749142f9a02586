#include "host/reference/partitions/restaurant.hpp"

#include <algorithm>
#include <list>
#include <numeric>

#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {
namespace {

std::vector<uint32_t> in_a_row(const Crp& crp, const std::vector<uint32_t>& sizes,
                               const Stream<Solo>& stream) {
  std::list<uint32_t> row;
  std::vector<std::list<uint32_t>::iterator> places;
  for (uint32_t earlier = 0; earlier < sizes.size(); ++earlier) {
    const uint32_t left =
        OrderTables{crp}.draw_left_table(earlier, fraction_at(stream, kSpareFractions + earlier));
    places.push_back(
        row.insert(left == 0 ? row.begin() : std::next(places[left - 1]), sizes[earlier]));
  }
  return {row.begin(), row.end()};
}

}  // namespace

TableSummary summary_of(const std::vector<uint32_t>& sizes) {
  if (sizes.empty()) return {};
  TableSummary summary{.customers = std::reduce(sizes.begin(), sizes.end()),
                       .tables = low(sizes.size()),
                       .largest = std::ranges::max(sizes),
                       .singletons = static_cast<uint32_t>(std::ranges::count(sizes, 1U)),
                       .leftmost = sizes.front(),
                       .rightmost = sizes.back()};
  double left = 0;
  for (const uint64_t size : sizes) {
    const uint64_t pairs = size * (size - 1) / 2;
    const double right = summary.customers - left - static_cast<double>(size);
    summary.pairs += pairs;
    summary.lean += static_cast<double>(pairs) * (right - left);
    left += static_cast<double>(size);
  }
  return summary;
}

Seating seat_customers(const Crp& crp, bool is_ordered, const Stream<Solo>& stream) {
  Seating seating;
  std::vector<uint32_t>& sizes = seating.sizes;
  uint32_t left = crp.n;
  while (left > 0 && (sizes.size() < crp.least_sticks || left > crp.most_seated)) {
    interruption_point(sizes.size());
    const double size = crp.draw_stick(stream, low(sizes.size()), static_cast<double>(left));
    left -= sizes.emplace_back(static_cast<uint32_t>(size));
  }

  const uint32_t sticks = low(sizes.size());
  std::vector<uint32_t> joined;  // the table of each customer who opened none
  for (uint32_t seated = 0; seated < left; ++seated) {
    const uint32_t tables = low(sizes.size()) - sticks;
    const auto choice = static_cast<uint32_t>(crp.draw_seat(
        max(seated, 1U), fraction_at(stream, seated), crp.theta + sticks * crp.alpha));
    uint32_t table = low(sizes.size());
    if (seated == 0 || choice <= tables) {
      sizes.push_back(0);
    } else {
      const uint32_t other = choice % Crp::kNeverOpens - 1;
      table = other < tables ? table - 1 - other : joined[other - tables];
      joined.push_back(table);
    }
    ++sizes[table];
    seating.table_of_customer.push_back(table + 1);
  }
  if (is_ordered) sizes = in_a_row(crp, sizes, stream);
  return seating;
}

Row::Row(const RowRule& rule, std::span<const uint32_t> first_sizes, const Stream<Solo>& stream)
    : writes_numbers_(rule.writes_numbers) {
  for (const uint32_t size : first_sizes) {
    tables_.push_back({++opened_, size});
    seats_.insert(seats_.end(), size, opened_);
  }
  for (uint32_t seated = customers(); seated < rule.first_size; ++seated) {
    arrive(seated + 1, rule.draw_arrival(seated, fraction_at(stream, kSpareFractions + seated)));
  }
}

std::vector<Row::Table>::iterator Row::table_of(uint32_t customer) {
  return std::ranges::find(tables_, seats_[customer - 1], &Table::number);
}

void Row::leave(uint32_t customer) {
  const auto table = table_of(customer);
  if (--table->size == 0) tables_.erase(table);
}

void Row::arrive(uint32_t customer, std::array<uint32_t, 2> arrival) {
  const auto [neighbour, opening_size] = arrival;
  auto table = neighbour == 0 ? tables_.begin() : table_of(neighbour);
  if (neighbour == 0 || table->size <= opening_size) {
    opened_ = std::max(opened_ + 1, 1U);
    table = tables_.insert(neighbour == 0 ? table : table + 1, {opened_, 0});
  }
  ++table->size;
  seats_.resize(std::max(customers(), customer));
  seats_[customer - 1] = table->number;
}

void Row::remove(uint32_t customer) {
  leave(customer);
  seats_[customer - 1] = seats_.back();
  seats_.pop_back();
}

TableSummary Row::summary() const {
  std::vector<uint32_t> sizes(tables_.size());
  std::ranges::transform(tables_, sizes.begin(), &Table::size);
  return summary_of(sizes);
}

void Row::write(std::span<uint32_t> words) const {
  std::ranges::fill(words, 0);
  auto word = words.begin();
  for (const Table& table : tables_) {
    if (writes_numbers_) *word++ = table.number;
    *word++ = table.size;
  }
}

}  // namespace foata::reference
