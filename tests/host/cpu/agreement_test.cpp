#include "tests/support/agreement.hpp"

#include <algorithm>

namespace foata::test {
namespace {

class CpuCase : public testing::TestWithParam<Case> {};

TEST_P(CpuCase, AgreesWithTheReferenceHoweverItIsRun) {
  constexpr auto kCpu = BackendKind::cpu;
  std::vector<Execution> executions{{.backend = kCpu, .threads = 7},
                                    {.backend = kCpu, .threads = 2, .largest_batch = 37}};
  for (const Isa isa : usable_isas())
    executions.push_back({.backend = kCpu, .threads = 1, .isa = isa});
  expect_agreement(GetParam(), executions);
}

INSTANTIATE_TEST_SUITE_P(EveryModel, CpuCase, testing::ValuesIn(all_cases()));

TEST(Cases, CoverEveryModel) {
  for (const Model& model : all_models()) {
    EXPECT_TRUE(std::ranges::any_of(all_cases(), [&](const Case& each) {
      return each.words.starts_with(model.name + ' ');
    })) << model.name;
  }
}

}  // namespace
}  // namespace foata::test
