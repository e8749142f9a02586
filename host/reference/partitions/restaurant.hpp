// Restaurants as plain lists, measured by definition.
#pragma once

#include <span>
#include <vector>

#include "foata/models/partitions/crp.hpp"
#include "foata/models/partitions/table_row.hpp"

namespace foata::reference {

TableSummary summary_of(const std::vector<uint32_t>& sizes);

struct Seating {
  std::vector<uint32_t> sizes;
  std::vector<uint32_t> table_of_customer;  // from 1; of those who are seated one by one
};

// The tables stand in their order of appearance, or else in a row.
Seating seat_customers(const Crp& crp, bool is_ordered, const Stream<Solo>& stream);

// Customers count from 1.
class Row {
 public:
  Row(const RowRule& rule, std::span<const uint32_t> first_sizes, const Stream<Solo>& stream);

  uint32_t customers() const { return low(seats_.size()); }

  // A customer who has left keeps their number until they arrive again.
  void leave(uint32_t customer);
  void arrive(uint32_t customer, std::array<uint32_t, 2> arrival);
  // For good: the last customer takes the number.
  void remove(uint32_t customer);

  TableSummary summary() const;
  void write(std::span<uint32_t> words) const;

 private:
  struct Table {
    uint32_t number;
    uint32_t size;
  };

  std::vector<Table>::iterator table_of(uint32_t customer);

  bool writes_numbers_;
  std::vector<Table> tables_;
  std::vector<uint32_t> seats_;  // the number of each customer's table
  uint32_t opened_ = 0;
};

}  // namespace foata::reference
