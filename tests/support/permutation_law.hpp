// Tests a model's whole permutations against enumeration.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>

#include "host/reference/permutations/permutation.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {

// The p-value of 400,000 samples of `words` under the law that is proportional to `weight`.
inline double fit_of_permutations(const std::string& words, uint32_t n,
                                  const std::function<double(reference::PermutationView)>& weight) {
  const auto key_of = [n](const uint32_t* sigma) {
    uint32_t key = 0;
    for (uint32_t i = 0; i < n; ++i) key = key * n + sigma[i] - 1;
    return key;
  };
  const auto keys = static_cast<std::size_t>(std::pow(n, n));
  std::vector<double> probabilities(keys);
  reference::Permutation sigma(n);
  std::iota(sigma.begin(), sigma.end(), 1);
  do {
    probabilities[key_of(sigma.data())] = weight(sigma);
  } while (std::ranges::next_permutation(sigma).found);
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  for (double& probability : probabilities) probability /= total;

  std::vector<uint64_t> counts(keys);
  const Objects sampled = sample_objects(request_of(words, 400'000));
  for (std::size_t at = 0; at < sampled.words.size(); at += n)
    ++counts.at(key_of(&sampled.words[at]));
  return goodness_of_fit(counts, probabilities);
}

}  // namespace foata::test
