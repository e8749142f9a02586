// A statistic that is NaN or infinite would spoil every sum, so it stops the job.
#pragma once

#include "host/driver/job.hpp"

namespace foata {

// Throws a Fault that names the first such sample of the batch.
void require_finite_values(const Job& job, const Batch& batch);

}  // namespace foata
