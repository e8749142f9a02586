// Exact answers, with no sampling.
#pragma once

#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

// Reads the request's model, parameters and statistics. Throws BadInput.
Result exact(const Request& request);

}  // namespace foata
