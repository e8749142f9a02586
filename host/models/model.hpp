// What a model gives the engine. Options, help, checks and output all follow from it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/models/plan.hpp"
#include "host/models/result.hpp"
#include "host/theory/theory.hpp"

namespace foata {

namespace plot {
struct Panel;
}

// Where the reference back end puts one sample.
struct ReferenceOutput {
  std::span<uint64_t> values;  // by the demand's statistics
  std::span<uint32_t> object;  // empty unless the demand has objects
  uint64_t* counts;
};

// What `sample` writes for each sample.
struct ObjectFormat {
  uint64_t words = 0;
  std::string column_prefix;        // CSV columns are this and a number
  uint64_t first_column = 1;        // that number, for the first word
  std::vector<std::string> labels;  // if there are any, word k stands for labels[k - 1]
  bool is_path = false;             // drawn as a course in time, not as a diagram of points
  bool reals = false;               // an entry is a double, in two words with the low one first
  bool padded = false;  // zeros fill up an object of varying length; text leaves them out
  // Several prefixes, apart by commas, each name an equal run of the columns, or else take turns.
  bool prefixes_take_turns = false;
  // If there are any, the object is a path: a state of equally many words for each.
  std::vector<double> times;
  std::string time_axis;
  // If there is one, it gives an object's line of text, and its one CSV field unless it is padded.
  std::function<std::string(std::span<const uint32_t>)> to_text;
  // If there is one, it gives the picture of an object in this format.
  std::function<plot::Panel(const ObjectFormat&, std::span<const uint32_t>)> to_panel;
  // The same, for a picture that shows more of the sample than its object.
  std::function<plot::Panel(const Stream<Solo>&, std::span<const uint32_t>)> to_scene;
  // Or else, pictures of the first object at several stages of its making.
  std::function<std::vector<plot::Panel>(std::span<const uint32_t>)> to_stages;

  uint64_t entries() const { return reals ? words / 2 : words; }
};

// Sums over all samples that samplers add to directly.
struct CountCells {
  uint64_t cells = 0;
  uint64_t most_per_sample = 1;  // in one cell
};

// A statistic's mean given part of the sample, which is offset + slope times another statistic.
struct Conditional {
  std::string statistic;
  double slope = 1;
  double offset = 0;
};

// A model at given parameters.
class Experiment {
 public:
  virtual ~Experiment() = default;

  virtual const Theory& theory() const = 0;

  // Throws BadInput if these parameters rule the statistic out.
  virtual ValueRange range_of(std::string_view statistic) const = 0;
  // The model's default statistics, where they depend on the parameters.
  virtual std::optional<std::vector<std::string>> default_statistics() const { return {}; }
  // False if all samples are alike, as on a fixed input: a job then takes one by default.
  virtual bool is_random() const { return true; }
  virtual ObjectFormat object_format() const = 0;
  virtual CountCells count_cells() const { return {}; }
  virtual uint32_t draws_per_word() const { return 1; }
  // Called before any plan if samples are to be coupled or compared, which works word by word.
  virtual void take_one_draw_a_word() {}
  // For conditional Monte Carlo; empty where no formula is known.
  virtual std::optional<Conditional> conditional(std::string_view /*statistic*/) const {
    return {};
  }
  // The statistics that a demand must hold for this one to be worked out.
  virtual std::vector<std::string> operands_of(std::string_view /*statistic*/) const { return {}; }
  // What anyone who takes the samples must be told, such as that the method is biased.
  virtual std::string caveat() const { return {}; }

  virtual Plan plan(const Demand& demand) const = 0;

  // Builds one sample the textbook way and measures it by definition. Called from several threads.
  virtual void reference(const Stream<Solo>& stream, const Demand& demand,
                         const ReferenceOutput& output) const = 0;
  virtual uint64_t reference_bytes() const = 0;

  // Adds what is particular to the model, such as a grid from `result.counts`. There are no counts
  // in a result without sampling.
  virtual void complete(Result& /*result*/) const {}
};

struct StatisticInfo {
  std::string name;
  std::string help;
  bool by_default = false;
};

struct Model {
  std::string name;
  std::string summary;
  std::string example;  // its options in a first command
  std::vector<ParameterInfo> parameters;
  std::vector<StatisticInfo> statistics;
  // Throws BadInput if the parameters do not go together.
  std::unique_ptr<Experiment> (*prepare)(const Parameters&);
};

template <class E>
std::unique_ptr<Experiment> prepare(const Parameters& parameters) {
  return std::make_unique<E>(parameters);
}

const std::vector<Model>& all_models();

// Throws BadInput, naming the models.
const Model& find_model(std::string_view name);

}  // namespace foata
