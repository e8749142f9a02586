// All that a command has done, in a form that can be resumed, extended and merged. Checkpoints and
// results store it as their `ledger`; docs/results.md gives the format.
#pragma once

#include <map>
#include <set>

#include "foata/core/stream.hpp"
#include "foata/core/tally.hpp"
#include "host/ledger/sample_set.hpp"

namespace foata {

using Fields = std::map<std::string, std::string>;

// A command as it was typed, less the options that change no number.
struct Invocation {
  std::string name;
  std::string model;
  Fields parameters;
  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> operands;
};

// Where samples came from, and what they cost, over all the processes that drew them.
struct Provenance {
  std::set<std::string> backends;
  std::set<std::string> hardware;  // the first few
  uint64_t microseconds = 0;
  uint64_t checked_on_cpu = 0;
  uint64_t checked_on_reference = 0;

  void add(const Provenance& other) {
    constexpr std::size_t kMostNames = 4;
    for (const auto names : {&Provenance::backends, &Provenance::hardware}) {
      for (const std::string& name : other.*names) {
        if ((this->*names).size() < kMostNames) (this->*names).insert(name);
      }
    }
    microseconds += other.microseconds;
    checked_on_cpu = max(checked_on_cpu, other.checked_on_cpu);
    checked_on_reference = max(checked_on_reference, other.checked_on_reference);
  }
};

// The tally of one run: the whole of `run`, a point of a sweep, or a scenario of a claim.
struct RunRecord {
  std::vector<std::string> statistics;
  std::vector<Column> bins;  // a later release may place them otherwise, and still reads these
  SampleSet planned;         // by all shards together
  SampleSet samples;
  uint64_t next_look = 0;  // the number of samples at which a target error is judged next
  std::string cells;
  Provenance provenance;

  std::vector<SampleRange> gaps() const {
    SampleSet all = planned;
    all.add(samples);
    return samples.missing_from(all.hull());
  }
};

// The verdicts on the catalogue's claims, which shards divide by claim and not by sample.
struct Findings {
  std::string basis;  // verdicts on another basis must be reached again
  uint64_t planned = 0;
  std::map<uint64_t, std::vector<Fields>> by_claim;  // the ruling, and then its comparisons
};

struct Account {
  uint64_t stream_version = kStreamVersion;
  Invocation command;
  Fields inputs;  // the checksum of each file that a model read
  std::map<std::string, RunRecord> runs;
  Findings findings;
  std::string missing;  // after a merge that left gaps, such as "shards 3 and 7 of 8"; not stored
};

}  // namespace foata
