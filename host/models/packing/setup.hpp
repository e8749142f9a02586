// The parameters of bin-packing, checked and brought to whole numbers.
#pragma once

#include "foata/models/packing/items.hpp"
#include "host/io/read/item_list.hpp"
#include "host/request/parameters.hpp"

namespace foata::packing {

std::vector<ParameterInfo> packing_parameters();

struct Setup {
  Items items;
  double units = 1;              // in a weight of 1, as the user writes it
  uint32_t heaviest = 0;         // of uniform weights
  std::optional<ItemList> list;  // otherwise
  bool shuffles = false;
  bool is_decreasing = false;
  uint32_t cells = 0;  // of the histograms

  // Throws BadInput.
  explicit Setup(const Parameters& parameters);
};

}  // namespace foata::packing
