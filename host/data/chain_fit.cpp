#include "host/data/chain_fit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "host/io/csv.hpp"
#include "host/io/table.hpp"

namespace foata {
namespace {

constexpr std::uint32_t kMostStatesInDenseJson = 1000;
constexpr std::size_t kMostRowsShown = 64;

// Calls visit(from, to, probability, index) for each step that was seen.
template <class Visit>
void for_each_transition(const Chain& chain, Visit visit) {
  for (std::uint32_t from = 0; from < chain.size(); ++from) {
    for (std::size_t k = chain.row_starts[from]; k < chain.row_starts[from + 1]; ++k) {
      visit(chain.names[from], chain.names[chain.transitions[k].to],
            chain.transitions[k].probability, k);
    }
  }
}

Json test_json(const markov::LikelihoodRatioTest& test) {
  return {{"statistic", test.statistic},
          {"degrees_of_freedom", test.degrees_of_freedom},
          {"p_value", test.p_value}};
}

std::vector<std::string> names_never_left(const markov::ChainEstimate& estimate) {
  std::vector<std::string> names;
  names.reserve(estimate.never_left.size());
  for (const std::uint32_t state : estimate.never_left)
    names.push_back(estimate.chain.names[state]);
  return names;
}

bool fits_badly(const markov::ChainEstimate& estimate) {
  return estimate.against_second_order && estimate.against_second_order->p_value < 1e-4;
}

}  // namespace

markov::ChainEstimate fit_chain(const LabelSequences& data) {
  std::vector<std::vector<std::uint32_t>> paths;
  paths.reserve(data.size());
  for (std::size_t k = 0; k < data.size(); ++k) paths.emplace_back(data[k].begin(), data[k].end());
  return markov::estimate_chain(data.labels, paths);
}

Json to_json(const markov::ChainEstimate& estimate) {
  const Chain& chain = estimate.chain;
  Json json{{"model", "markov"}, {"states", chain.names}};
  for (std::uint32_t from = 0; chain.size() <= kMostStatesInDenseJson && from < chain.size();
       ++from) {
    std::vector<double> row(chain.size());
    for (const Transition& step : chain.row(from)) row[step.to] = step.probability;
    json["matrix"].push_back(row);
  }
  for_each_transition(chain, [&](const std::string& from, const std::string& to, double probability,
                                 std::size_t k) {
    json["transitions"].push_back(
        {{"from", from},
         {"to", to},
         {"count", estimate.counts[k]},
         {"probability", probability},
         {"interval", {estimate.intervals[k].lower, estimate.intervals[k].upper}}});
  });
  json["never_left"] = names_never_left(estimate);
  json["log_likelihood"] = estimate.log_likelihood;
  json["against_independence"] = test_json(estimate.against_independence);
  json["against_second_order"] =
      estimate.against_second_order ? test_json(*estimate.against_second_order) : Json();
  json["fits_badly"] = fits_badly(estimate);
  return json;
}

std::string to_text(const markov::ChainEstimate& estimate) {
  Table table("<<>");
  table.add({"from", "to", "seen", "probability", "95% from", "to"});
  for_each_transition(estimate.chain, [&](const std::string& from, const std::string& to,
                                          double probability, std::size_t k) {
    if (k >= kMostRowsShown) return;
    table.add({from, to, format_count(estimate.counts[k]), format_number(probability),
               format_number(estimate.intervals[k].lower, 4),
               format_number(estimate.intervals[k].upper, 4)});
  });
  std::string text = fmt::format("markov, {} states, by maximum likelihood\n\n{}",
                                 format_count(estimate.chain.size()), table.text());
  if (estimate.counts.size() > kMostRowsShown) text += "... and more; -o FILE.csv saves them all\n";
  text += fmt::format("\nlog-likelihood {:.10g}\ntest of independent states: p = {:.3g}\n",
                      estimate.log_likelihood, estimate.against_independence.p_value);
  if (estimate.against_second_order) {
    text += fmt::format("test of first order against second: p = {:.3g}\n",
                        estimate.against_second_order->p_value);
  }
  if (fits_badly(estimate))
    text += "Warning: bad fit. The next state depends on more than the present one.\n";
  if (auto names = names_never_left(estimate); !names.empty()) {
    names.resize(std::min(names.size(), kMostRowsShown));
    text += fmt::format(
        "Never left, so the data say nothing of their rows, which are made absorbing: {}\n",
        fmt::join(names, ", "));
  }
  return text;
}

std::string to_csv(const markov::ChainEstimate& estimate) {
  std::string text = "from,to,probability\n";
  for_each_transition(estimate.chain, [&](const std::string& from, const std::string& to,
                                          double probability, std::size_t /*index*/) {
    text += fmt::format("{},{},{}\n", csv_field(from), csv_field(to), probability);
  });
  return text;
}

}  // namespace foata
