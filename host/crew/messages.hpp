// What rank 0 and the other ranks tell each other.
#pragma once

#include <variant>

#include "host/crew/worker.hpp"

namespace foata {

// Jobs are numbered, so that a late report on one is not taken for the next one's.
struct JobMessage {
  uint64_t job = 0;
  Request request;
  Assignment assignment;
  std::vector<Column> bins;
  std::map<std::string, std::string> inputs;  // the checksums of the model's files
};

// An empty range ends the job.
struct OrderMessage {
  SampleRange range;
};

struct ReportMessage {
  uint64_t job = 0;
  WorkerReport report;
};

struct SignalMessage {
  int signal = 0;
};

using AnyMessage = std::variant<JobMessage, OrderMessage, ReportMessage, SignalMessage>;

std::string encode(AnyMessage message);
// A failure keeps its kind, and its text gains the rank's number.
AnyMessage decode(const std::string& bytes);

}  // namespace foata
