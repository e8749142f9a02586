// What the models of blocks write and add to a result.
#pragma once

#include "host/models/model.hpp"

namespace foata {

// The sizes of the blocks. A path of three is drawn in the triangle if only their shares matter.
ObjectFormat block_format(uint32_t blocks, bool is_about_shares);

// For a statistic that names a block, adds the probability of each as the series "<name>_law".
void add_block_law(const Theory& theory, std::string_view statistic, const std::string& title,
                   uint32_t blocks, Result& result);

}  // namespace foata
