// Deals a run's samples out to several workers: the GPUs of this process, or the ranks of an MPI
// job.
//
// Each asks for more as it goes, so unequal hardware stays busy. Their tallies are added in the
// order of the samples, so whatever is kept at a stop or a failure is the first ones.
#pragma once

#include "host/driver/workforce.hpp"

namespace foata {

// A worker for each of `gpus` here, and one for each other rank of the control.
std::unique_ptr<Workforce> make_crew(const Request& request, const Job& job, Assignment assignment,
                                     uint32_t gpus, const Control& control);

}  // namespace foata
