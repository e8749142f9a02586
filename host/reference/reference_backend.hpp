// The reference back end: each model's naive second implementation, on all cores.
#pragma once

#include "host/driver/backend.hpp"
#include "host/models/model.hpp"

namespace foata {

// The experiment must outlive it.
std::unique_ptr<Backend> make_reference_backend(const Experiment& experiment, Demand demand,
                                                const Work& work, uint32_t threads);

}  // namespace foata
