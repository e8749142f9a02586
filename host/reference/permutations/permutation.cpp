#include "host/reference/permutations/permutation.hpp"

#include <bit>

#include "host/driver/interruption.hpp"

namespace foata::reference {
namespace {

// A set of values from 1 to n, as a Fenwick tree.
class ValueSet {
 public:
  explicit ValueSet(std::size_t n) : counts_(n + 1) {}

  void insert(std::size_t value) {
    for (; value < counts_.size(); value += value & -value) ++counts_[value];
  }

  std::uint32_t count_up_to(std::size_t value) const {
    std::uint32_t count = 0;
    for (; value > 0; value -= value & -value) count += counts_[value];
    return count;
  }

  // The value outside the set that has `rank` smaller ones outside it.
  std::uint32_t missing_value(std::size_t rank) const {
    std::size_t value = 0;
    for (std::size_t span = std::bit_floor(counts_.size()); span > 0; span /= 2) {
      if (value + span >= counts_.size() || span - counts_[value + span] > rank) continue;
      value += span;
      rank -= span - counts_[value];
    }
    return static_cast<std::uint32_t>(value + 1);
  }

 private:
  std::vector<std::uint32_t> counts_;
};

}  // namespace

Permutation decode(std::span<const std::uint32_t> code) {
  Permutation sigma(code.size());
  ValueSet used(code.size());
  for (std::size_t i = code.size(); i-- > 0;) {
    interruption_point(i);
    sigma[i] = used.missing_value(code[i]);
    used.insert(sigma[i]);
  }
  return sigma;
}

std::vector<std::uint32_t> encode(PermutationView sigma) {
  std::vector<std::uint32_t> code(sigma.size());
  ValueSet seen(sigma.size());
  for (std::size_t i = 0; i < sigma.size(); ++i) {
    interruption_point(i);
    code[i] = seen.count_up_to(sigma[i]);
    seen.insert(sigma[i]);
  }
  return code;
}

}  // namespace foata::reference
