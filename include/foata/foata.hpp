// The library's calls, for host code; see docs/library.md.
#pragma once

#include <nlohmann/json.hpp>

// IWYU pragma: begin_exports
#include "foata/core/error.hpp"
#include "host/cli/program.hpp"
#include "host/driver/exact.hpp"
#include "host/driver/run.hpp"
#include "host/driver/sample.hpp"
#include "host/io/result_json.hpp"
#include "host/io/result_text.hpp"
#include "host/models/sequences/emitter.hpp"
#include "host/sweep/sweep.hpp"
// IWYU pragma: end_exports
