// A request, checked and resolved. All bad input is found here, before any work.
#pragma once

#include <mutex>

#include "host/driver/backend.hpp"
#include "host/models/model.hpp"
#include "host/request/request.hpp"

namespace foata {

class Estimator;

// A model at given parameters, and the statistics chosen from it.
struct Setting {
  const Model& model;
  Parameters parameters;
  std::unique_ptr<Experiment> experiment;
  std::vector<std::string> statistics;
  std::size_t asked;                           // the first so many; the others are their operands
  std::shared_ptr<const Estimator> estimator;  // null for the plain mean

  // Throws BadInput. `all` among the statistics stands for every one that the parameters allow.
  Setting(const Request& request, Use use);

  // Names, parameters and exact moments; nothing sampled.
  Result blank_result() const;
};

// False if the parameters rule the statistic out.
bool is_allowed(const Experiment& experiment, const std::string& statistic);

// Appends those that the statistics are worked out from.
void add_operands(const Experiment& experiment, std::vector<std::string>& statistics);

enum class Product { tallies, values, objects };

// How a job's bins are placed.
enum class BinSource {
  shared,  // they may be merged with others, so they depend on the model and its parameters alone
  own,     // nothing keeps them, so a job of few samples does without a slow pilot
  given    // `use_bins` will replace them
};

struct Job {
  std::map<std::string, std::string> inputs;  // the checksum of each file that the model read
  Setting setting;
  Product product;
  Execution execution;
  uint64_t seed;
  uint64_t first_sample;
  uint64_t samples;                // at most
  std::vector<ValueRange> ranges;  // by statistic
  TallyLayout layout;
  bool keeps_objects_on_device = false;
  std::unique_ptr<std::mutex> planning = std::make_unique<std::mutex>();

  // Throws BadInput.
  Job(const Request& request, Product wanted, uint64_t default_samples,
      BinSource bins = BinSource::shared);

  const Experiment& experiment() const { return *setting.experiment; }
  // Tallies are made of whole units of this many samples.
  uint64_t unit() const { return work(0).coupling.unit(); }
  // For adding to a tally that was made elsewhere. Throws BadInput if they do not suit.
  void use_bins(const std::vector<Column>& bins);
  Work work(uint64_t sample_count) const;
  // For `sample_count` samples on a machine that advances `lanes` side by side.
  Demand demand(uint64_t sample_count, uint64_t lanes) const;
};

uint64_t fresh_seed();

}  // namespace foata
