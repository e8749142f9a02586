// Dividing samples among shards.
#pragma once

#include "host/request/request.hpp"
#include "host/request/sample_range.hpp"

namespace foata {

// From K/M. Throws BadInput.
Shard parse_shard(const std::string& text);

// Shards take consecutive parts of the samples, in whole units.
SampleRange share_of(SampleRange whole, Shard shard, std::uint64_t unit);

}  // namespace foata
