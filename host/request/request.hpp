// What a user asks for.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "host/cpu/isa.hpp"
#include "host/request/parameters.hpp"

namespace foata {

enum class BackendKind { automatic, cuda, cpu, reference };
inline constexpr std::array<std::string_view, 4> kBackendNames{"auto", "cuda", "cpu", "reference"};

constexpr std::string_view name_of(BackendKind kind) {
  return kBackendNames.at(static_cast<std::size_t>(kind));
}

inline constexpr std::uint32_t kMaxThreads = 1024;

// None of this can change a result.
struct Execution {
  BackendKind backend = BackendKind::automatic;
  std::uint32_t threads = 0;  // 0: every core
  std::optional<Isa> isa;     // empty: the fastest
  std::optional<std::uint64_t> largest_batch;
  std::optional<std::uint32_t> gpu;  // among the visible ones; empty: all that a run can use
};

struct TargetError {
  double size = 0;
  bool relative = false;  // a share of the mean's magnitude
};

// One of `count` nearly equal parts of a job.
struct Shard {
  std::uint32_t index = 0;  // from 0
  std::uint32_t count = 1;
};

inline constexpr std::uint64_t kDefaultSamples = 1'000'000;

// A member that decides what is tallied also belongs in `key_of` (host/ledger/ledger.cpp) and in
// the job that ranks are sent (host/crew/messages.cpp).
struct Request {
  std::string model;
  ParameterTexts parameters;
  std::vector<std::string> statistics;  // empty: the model's defaults
  bool covariances = false;
  ParameterTexts estimator;  // the options of variance reduction; none for the plain mean
  // Changes to `parameters` that make a second setting, which runs on the same words.
  ParameterTexts versus;

  // Empty: no bound if a limit below ends the run, else the command's default.
  std::optional<std::uint64_t> samples;
  std::optional<double> time_limit;  // seconds
  std::optional<TargetError> target_error;

  std::uint64_t first_sample = 0;
  Shard shard;
  std::optional<std::uint64_t> seed;  // empty: a fresh one
  std::uint64_t check = 0;            // how many samples to replay on the reference back end
  Execution execution;
};

}  // namespace foata
