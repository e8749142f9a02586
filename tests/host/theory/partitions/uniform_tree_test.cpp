#include "host/theory/partitions/uniform_tree.hpp"

#include <numeric>

#include "host/theory/discrete_law.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata::uniform_tree {
namespace {

TEST(UniformTree, MatchesKnownValues) {
  EXPECT_TRUE(is_close(cherries(20), {5.1351351351, 1.2133987269}, 1e-10));
  EXPECT_TRUE(is_close(moments_of(cherries_law(100)), {25.126903553, 6.2177884987}, 1e-10));
  EXPECT_TRUE(is_close(sackin(100).mean, 1665.7974403, 1e-10));
  EXPECT_TRUE(is_close(probability_of(smaller_side_law(20), 1), 0.54054054054, 1e-10));
  EXPECT_TRUE(is_close(cherries(2), {1, 0}));
}

TEST(UniformTree, AgreesWithAListOfAllPlaneTrees) {
  struct Shape {
    uint32_t height = 0;
    uint32_t sackin = 0;
  };
  std::vector<std::vector<Shape>> trees{{}, {{}}};
  for (uint32_t n = 2; n <= 9; ++n) {
    std::vector<Shape> shapes;
    for (uint32_t left = 1; left < n; ++left) {
      for (const Shape& a : trees[left]) {
        for (const Shape& b : trees[n - left]) {
          shapes.push_back({std::max(a.height, b.height) + 1, a.sackin + b.sackin + n});
        }
      }
    }
    DiscreteLaw heights{0, std::vector<double>(n)};
    DiscreteLaw sackins{0, std::vector<double>(n * n)};
    for (const Shape& shape : shapes) {
      heights.probabilities[shape.height] += 1 / static_cast<double>(shapes.size());
      sackins.probabilities[shape.sackin] += 1 / static_cast<double>(shapes.size());
    }
    EXPECT_TRUE(is_close(sackin(n), moments_of(sackins), 1e-12)) << n;
    for (uint32_t height = 0; height < n; ++height) {
      EXPECT_TRUE(is_close(probability_of(height_law(n), height), heights.probabilities[height]));
    }
    trees.push_back(shapes);
  }
}

TEST(UniformTree, HeightsHaveAllTheMass) {
  const std::vector<double> masses = height_law(300).probabilities;
  EXPECT_NEAR(std::reduce(masses.begin(), masses.end()), 1, 1e-13);
}

}  // namespace
}  // namespace foata::uniform_tree
