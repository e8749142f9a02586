#include "host/io/read/or_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/read/layout.hpp"

namespace foata {
namespace {

bool is_name(const Record& record) {
  return record.cells.size() == 1 && !to_number(record.cells[0]);
}

// The capacity, the number of items and the best count.
bool is_line_of_sizes(const Record& record) {
  return record.cells.size() == 3 && to_number(record.cells[0]) && to_count(record.cells[1]) &&
         to_count(record.cells[2]);
}

struct Opening {
  std::optional<std::size_t> instances;  // an instance that was cut out of a file has no count
  Records body;                          // from the first name on
};

// Only titles may stand above it. Without the count, a line of three numbers under a word could
// open a table, so the next line must have a single weight.
std::optional<Opening> find_opening(Records records) {
  Record record;
  std::optional<std::size_t> instances;
  for (std::size_t seen = 0; seen < max_heading_records; ++seen) {
    const Records body = records;
    if (!records.next(record)) break;
    Records ahead = records;
    Record below;
    if (is_name(record) && ahead.next(below) && is_line_of_sizes(below) &&
        (instances || (ahead.next(below) && below.cells.size() == 1))) {
      return Opening{instances, body};
    }
    if (instances) break;
    if (record.cells.size() == 1) instances = to_count(record.cells[0]);
    if (!instances && to_number(record.cells[0])) break;
  }
  return {};
}

struct Instance {
  std::string name;
  Number capacity = 0;
  std::size_t best_known = 0;
  std::vector<Number> weights;
};

class OrLibraryReader {
 public:
  explicit OrLibraryReader(const Records& records)
      : records_(records), numbers_(records.file(), records.separator()) {}

  // Empty at the end of the file.
  std::optional<Instance> next(const ItemOptions& options) {
    if (!records_.next(record_)) {
      numbers_.finish();
      return {};
    }
    if (!is_name(record_)) {
      fail(
          fmt::format("expected the name of an instance, not {}; has the one before more weights "
                      "than it announces?",
                      excerpt(record_.cells[0])));
    }
    Instance instance{.name = to_name(record_.cells[0])};
    const std::string name = excerpt(instance.name);
    if (!records_.next(record_)) fail(fmt::format("the file is cut short after the name {}", name));
    if (!is_line_of_sizes(record_)) {
      fail(
          fmt::format("expected the capacity, the number of items and the best count of {}", name));
    }
    instance.capacity = numbers_.read(record_.cells[0], record_.line, 0);
    if (options.capacity && is_chosen(instance, options)) instance.capacity = *options.capacity;
    const std::size_t n = to_count(record_.cells[1]).value();
    instance.best_known = to_count(record_.cells[2]).value();
    require_within_value_limit(records_.file(), n);
    while (instance.weights.size() < n) {
      const bool goes_on = records_.next(record_);
      if (!goes_on || is_name(record_)) {
        fail(fmt::format("{} after {} of the {} weights of {}",
                         goes_on ? excerpt(record_.cells[0]) + " stands" : "the file is cut short",
                         instance.weights.size(), n, name));
      }
      add_weights(instance);
    }
    if (instance.weights.size() > n) fail(fmt::format("{} has more than its {} weights", name, n));
    return instance;
  }

  static bool is_chosen(const Instance& instance, const ItemOptions& options) {
    return options.instance.empty() || is_one_of(instance.name, {options.instance});
  }

  [[noreturn]] void fail(std::string_view cause) const {
    refuse(records_.file(), record_.line, cause);
  }

 private:
  void add_weights(Instance& instance) {
    for (std::size_t column = 0; column < record_.cells.size(); ++column) {
      const Number weight = numbers_.read(record_.cells[column], record_.line, column);
      if (const std::string fault = fault_of(weight, instance.capacity); !fault.empty())
        fail(fault);
      instance.weights.push_back(weight);
    }
  }

  Records records_;
  NumberReader numbers_;
  Record record_;
};

std::string list_names(const std::vector<std::string>& names) {
  if (names.size() == 1) return excerpt(names[0]);
  return fmt::format("{}{} {}", excerpt(names.front()), names.size() > 2 ? " to" : " and",
                     excerpt(names.back()));
}

}  // namespace

std::optional<ItemList> read_or_library(const Source& source, const ItemOptions& options) {
  // Decimal commas outvote the blanks of the few headings.
  std::optional<Opening> opening = find_opening(Records(source));
  if (!opening && Records(source).separator() == ',' && source.bytes.find('"') == std::string::npos)
    opening = find_opening(Records(source, ' '));
  if (!opening) return {};

  OrLibraryReader reader(opening->body);
  std::vector<std::string> names;
  std::vector<Instance> chosen;
  while (std::optional<Instance> instance = reader.next(options)) {
    names.push_back(instance->name);
    if (OrLibraryReader::is_chosen(*instance, options) && chosen.size() < 2) {
      chosen.push_back(std::move(*instance));
    }
  }
  if (const std::size_t announced = opening->instances.value_or(names.size());
      names.size() != announced) {
    reader.fail(fmt::format("the file ends after {} instances, but announces {}{}", names.size(),
                            announced, names.size() < announced ? "; it is cut short" : ""));
  }
  if (chosen.size() != 1) {
    const std::string cause = options.instance.empty() ? "choose one with --instance"
                              : chosen.empty() ? "none is named " + excerpt(options.instance)
                                               : "several are named " + excerpt(options.instance);
    refuse(source.name, 0, fmt::format("its instances are {}; {}", list_names(names), cause));
  }
  const Instance& instance = chosen.front();
  ItemList list = in_common_unit(instance.weights, instance.capacity,
                                 "the OR-Library instance " + excerpt(instance.name));
  if (!options.capacity) list.best_known = instance.best_known;
  return list;
}

}  // namespace foata
