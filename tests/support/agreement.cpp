#include "tests/support/agreement.hpp"

#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include "host/io/result_json.hpp"
#include "host/variance/options.hpp"

namespace foata::test {

Request request_of(const std::string& words, uint64_t samples) {
  std::vector<std::string> parts;
  boost::split(parts, words, boost::is_space());
  Request request{.model = parts[0],
                  .samples = samples,
                  .seed = 0x9E3779B97F4A7C15,
                  .execution = {.backend = BackendKind::cpu}};
  for (std::size_t k = 1; k < parts.size(); ++k) {
    const std::string name = parts[k].substr(2);
    const bool is_flag = k + 1 == parts.size() || parts[k + 1].starts_with("--");
    const std::string value = is_flag ? "true" : parts[++k];
    if (name == "stats") {
      boost::split(request.statistics, value, boost::is_any_of(","));
    } else if (name == "covariance") {
      request.covariances = true;
    } else if (name == "first-sample") {
      request.first_sample = std::stoull(value);
    } else if (name == "versus") {
      variance::add_change(value, request.versus);
    } else if (std::ranges::count(variance::kOptionNames, name) > 0) {
      request.estimator[name] = value;
    } else {
      request.parameters[name] = value;
    }
  }
  return request;
}

Request on(Request request, const Execution& execution) {
  request.execution = execution;
  return request;
}

std::string tallies_of(const Result& result) {
  Json json = to_json(result);
  for (const char* member :
       {"backend", "backend_reason", "hardware", "seconds", "seconds_on", "checked"})
    json.erase(member);
  return to_text(json);
}

std::vector<std::vector<uint64_t>> sample_values(const Request& request) {
  struct Rows final : SampleSink {
    std::size_t width = 0;
    std::vector<std::vector<uint64_t>> rows;

    void begin(const SampleShape& shape) override { width = shape.statistics.size(); }
    void write(const Batch& batch) override {
      for (uint64_t s = 0; s < batch.range.count; ++s) {
        auto& row = rows.emplace_back();
        for (uint64_t c = 0; c < width; ++c) row.push_back(batch.values[c * batch.range.count + s]);
      }
    }
  } sink;
  sample(request, sink);
  return sink.rows;
}

std::vector<Case>& all_cases() {
  static std::vector<Case> cases;
  return cases;
}

void PrintTo(const Case& test_case, std::ostream* out) {
  *out << (test_case.objects ? "sample " : "run ") << test_case.words << " --samples "
       << test_case.samples;
}

void expect_agreement(const Case& test_case, const std::vector<Execution>& executions) {
  const Request request = request_of(test_case.words, test_case.samples);
  const auto outcome = [&](const Execution& execution) {
    if (!test_case.objects) return tallies_of(run(on(request, execution)));
    const std::vector<uint32_t> words = sample_objects(on(request, execution)).words;
    return std::string(reinterpret_cast<const char*>(words.data()),
                       words.size() * sizeof(uint32_t));
  };
  const std::string expected = outcome({.backend = BackendKind::reference});
  ASSERT_FALSE(expected.empty());
  for (const Execution& execution : executions) {
    EXPECT_TRUE(outcome(execution) == expected)
        << testing::PrintToString(test_case) << " differs on " << name_of(execution.backend) << ' '
        << (execution.isa ? name_of(*execution.isa) : "") << ", threads " << execution.threads
        << ", largest batch " << execution.largest_batch.value_or(0);
  }
}

}  // namespace foata::test
