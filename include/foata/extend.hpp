// What the header of a user's own statistic or chain includes; see docs/library.md.
#pragma once

#include "foata/models/own/chain.hpp"      // IWYU pragma: export
#include "foata/models/own/statistic.hpp"  // IWYU pragma: export
