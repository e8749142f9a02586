#include "host/reference/tsp/algorithms.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "foata/models/tsp/ascent.hpp"
#include "host/models/tsp/christofides.hpp"
#include "host/models/tsp/graphs.hpp"
#include "tests/host/io/read/sample_file.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/statistics.hpp"
#include "tests/support/tsp_files.hpp"

namespace foata::test {
namespace {

using namespace tsp;
using namespace tsp::reference;

// From the words of a linear congruential generator, for which the answers below were computed by
// an independent program.
Cities known_instance(uint32_t n, bool is_planar) {
  auto draw = [state = uint64_t{1}]() mutable {
    return high(state = 6364136223846793005 * state + 1442695040888963407) >> 12;
  };
  Cities cities{.n = n, .matrix = std::vector<uint32_t>(is_planar ? 0 : n * n)};
  for (uint32_t one = 0; one < n; ++one) {
    if (is_planar)
      cities.points.push_back({static_cast<double>(draw()), static_cast<double>(draw())});
    for (uint32_t other = one + 1; !is_planar && other < n; ++other) {
      cities.matrix[one * n + other] = cities.matrix[other * n + one] = 1 + draw();
    }
  }
  return cities;
}

TEST(TourReference, GivesKnownAnswers) {
  struct Row {
    bool is_planar;
    uint32_t n;
    std::array<uint64_t, 7> answers;
    double held_karp;
    uint64_t optimum;
  };
  for (const Row& row :
       {Row{true, 12, {4882723, 3507688, 3010176, 7, 3010176, 2080571, 1289406}, 3010176, 3010176},
        Row{true, 100, {50979442, 9524165, 8019433, 93, 7785042, 6549835, 2407299}, 7475611.5},
        Row{false, 12, {5377284, 3804144, 2372463, 5, 2284521, 1136885, 1088852}, 2272353, 2284282},
        Row{false, 100, {52023062, 4109286, 3554363, 88, 3285301, 1188675, 1113032}, 2040087}}) {
    const Cities cities = known_instance(row.n, row.is_planar);
    Tour tour = tour_in_order(row.n);
    const uint64_t in_order = cities.length_of(tour);
    const uint64_t moves = improve(cities, tour, false);
    const uint64_t two_opt = cities.length_of(tour);
    improve(cities, tour, true);
    const Christofides christofides(cities, spanning_tree(cities));
    EXPECT_EQ((std::array{in_order, cities.length_of(nearest_neighbour_tour(cities)), two_opt,
                          moves, cities.length_of(tour), christofides.tree, christofides.matching}),
              row.answers);
    const double bound = static_cast<double>(ascent_bound(cities, two_opt, 8)) / 256;
    EXPECT_LE(bound, row.held_karp);
    EXPECT_GT(bound, 0.999 * row.held_karp);
    if (row.optimum > 0) {
      EXPECT_EQ(cities.length_of(shortest_tour(cities)), row.optimum);
    }
  }
}

TEST(TourReference, RoundsRootsExactly) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 10'000; ++trial) {
    // With dx = dy^2, the root is as close to a half as it can be.
    const uint64_t dy = random() % (trial % 2 == 0 ? 1024 : kGrid);
    const uint64_t dx = trial % 2 == 0 ? dy * dy : random() % kGrid;
    const Cities pair{.n = 2, .points = {{}, {static_cast<double>(dx), static_cast<double>(dy)}}};
    const uint64_t twice = 2 * widen(pair.distance(0, 1));
    ASSERT_GT((twice + 1) * (twice + 1), 4 * (dx * dx + dy * dy));
    ASSERT_TRUE(twice == 0 || (twice - 1) * (twice - 1) < 4 * (dx * dx + dy * dy));
    ASSERT_EQ(rounded_hypotenuse(low(dx), 0U - low(dy)), twice / 2);
  }
}

// Clusters of 7 hold every city's nearest neighbours, so an optimum needs edges that come later.
TEST(Matching, EqualsTheBestOverSubsets) {
  constexpr uint32_t kNodes = 14;
  std::mt19937 random(5);
  for (uint32_t trial = 0; trial < 30; ++trial) {
    std::array<uint32_t, kNodes * kNodes> weights{};
    for (uint32_t k = 0; k < weights.size(); ++k) {
      weights[k] =
          low(random() % (trial % 3 == 0 ? 4 : 100)) + (k / kNodes % 2 != k % 2 ? trial * 7 : 0);
    }
    const Weight weight = [&](uint32_t one, uint32_t other) {
      return weights[min(one, other) * kNodes + max(one, other)];
    };
    std::map<uint32_t, uint32_t> known{{0, 0}};
    const std::function<uint32_t(uint32_t)> best = [&](uint32_t set) {
      if (known.contains(set)) return known[set];
      const auto first = static_cast<uint32_t>(std::countr_zero(set));
      uint32_t least = ~0U;
      for (uint32_t mate = first + 1; mate < kNodes; ++mate) {
        if (set >> mate & 1)
          least = min(least, weight(first, mate) + best(set ^ 1U << first ^ 1U << mate));
      }
      return known[set] = least;
    };
    uint32_t total = 0;
    uint32_t matched = 0;
    for (const auto& [one, other] : minimum_matching(kNodes, weight)) {
      total += weight(one, other);
      matched ^= 1U << one ^ 1U << other;
    }
    ASSERT_EQ(matched, (1U << kNodes) - 1);
    ASSERT_EQ(total, best(matched));
  }
}

TEST(Tours, OptimumIsTheBestOfAllOrders) {
  const Request request = request_of("tsp --n 7 --weights random --stats optimum", 10);
  for (uint64_t sample = 0; const auto& row : sample_values(request)) {
    const Cities cities =
        draw_cities({7, Metric::Origin::random_weights}, stream_of(request.seed.value(), sample++));
    uint64_t shortest = ~uint64_t{0};
    Tour tour = tour_in_order(7);
    do shortest = min(shortest, cities.length_of(tour));
    while (std::next_permutation(tour.begin() + 1, tour.end()));
    ASSERT_EQ(row[0], shortest);
  }
}

TEST(Tours, BoundsHoldInEverySample) {
  const int scale_bits = Ascent::scale_bits_for(3 * kGrid / 2);
  for (const auto& row : sample_values(
           request_of("tsp --n 9 --algorithm christofides --stats "
                      "optimum,mst,matching_bound,christofides_bound,ascent_bound,length,matching",
                      500))) {
    ASSERT_LE(std::max(row[1], row[2]), row[0]);
    ASSERT_LE(row[3], 3 * row[0]);
    ASSERT_LE(row[4], row[0] << scale_bits);
    ASSERT_LE(row[0], row[5]);
    ASSERT_LE(row[5], row[1] + row[6] + 9);
  }
}

std::vector<Execution> on_every_isa() {
  std::vector<Execution> executions;
  for (const Isa isa : usable_isas())
    executions.push_back({.backend = BackendKind::cpu, .isa = isa});
  return executions;
}

TEST(Tours, LanesMakeTheTextbookMoves) {
  for (unsigned n = 3; n <= 15; ++n) {
    const SampleFile crowded(crowded_cities(n, 3, "EUC_2D", n % 2 == 0 ? 1 : 1e8));
    for (const std::string& instance :
         {fmt::format("--n {}", n), fmt::format("--n {} --weights random --moves 6", n),
          "--instance " + crowded.path()}) {
      expect_agreement({"tsp " + instance, 50, true}, on_every_isa());
    }
  }
}

// At this size, about one draw a sample is changed by its trailing bits.
TEST(Tours, LongRandomStartsAreExact) {
  expect_agreement({"tsp --n 100000 --moves 0", 4}, on_every_isa());
}

TEST(Tours, SearchesMakeTheTextbookMovesAtEverySize) {
  const std::vector<Execution> executions = on_every_isa();
  for (const unsigned n :
       {4U, 5U, 6U, 14U, 15U, 16U, 17U, 30U, 31U, 32U, 33U, 48U, 63U, 64U, 79U, 80U}) {
    const SampleFile crowded(crowded_cities(n, 5, n % 2 == 0 ? "EUC_2D" : "CEIL_2D"));
    for (const std::string& instance :
         {fmt::format("--n {}", n), fmt::format("--n {} --weights random", n),
          "--instance " + crowded.path()}) {
      expect_agreement({"tsp --algorithm or-opt " + instance, 400 / n, true}, executions);
    }
    expect_agreement(
        {fmt::format("tsp --n {} --stats ascent_bound,mst,shortest_edges,mean_edge", n), 1},
        executions);
  }
  for (const unsigned n : {126U, 127U, 128U, 255U, 256U}) {
    expect_agreement({fmt::format("tsp --n {} --start nearest-neighbour", n), 1, true}, executions);
  }
  expect_agreement({"tsp --n 1025 --start nearest-neighbour --moves 5 --stats length,mst", 1},
                   executions);
  // Distances near the limit, where a sum could overflow.
  const SampleFile wide(crowded_cities(70, 9, "EUC_2D", 3e7));
  expect_agreement(
      {"tsp --algorithm or-opt --stats length,moves,ascent_bound --instance " + wide.path(), 2},
      executions);
  // In a zigzag between two far groups, nearly all pairs of edges gain, and many tie.
  std::string groups = "DIMENSION: 90\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n";
  for (unsigned city = 0; city < 90; ++city)
    groups += fmt::format("{} {} {}\n", city + 1, city % 2 * 100'000, city / 2 * (city / 2));
  const SampleFile zigzag(groups, "zigzag.tsp");
  expect_agreement({"tsp --algorithm or-opt --start in-order --instance " + zigzag.path(), 1, true},
                   executions);
  const SampleFile large(crowded_cities(1030, 200, "CEIL_2D"), "tsp");
  expect_agreement({"tsp --start nearest-neighbour --moves 3 --instance " + large.path(), 1, true},
                   executions);
  expect_agreement({"tsp --n 260 --algorithm or-opt --start nearest-neighbour", 1, true},
                   executions);
  expect_agreement({"tsp --n 17 --weights random --algorithm exact", 1, true}, executions);
}

TEST(Tours, RandomStartsAreUniform) {
  const Objects tours = sample_objects(request_of("tsp --n 5 --moves 0", 24'000));
  std::map<std::vector<uint32_t>, uint64_t> seen;
  for (auto tour = tours.words.begin(); tour != tours.words.end(); tour += 5)
    ++seen[{tour, tour + 5}];
  ASSERT_EQ(seen.size(), 24);
  std::vector<uint64_t> counts;
  counts.reserve(seen.size());
  for (const auto& [tour, count] : seen) counts.push_back(count);
  EXPECT_GT(goodness_of_fit(counts, std::vector(24, 1.0 / 24)), kFalseAlarm);
}

TEST(Tours, MeansAreTheExactOnes) {
  const SampleFile crowded(crowded_cities(9, 7));
  for (const std::string& options :
       std::vector<std::string>{"--n 3 --weights random --algorithm nearest-neighbour",
                                "--n 10 --weights random --algorithm nearest-neighbour",
                                "--n 10 --weights random --stats shortest_edges,mean_edge",
                                "--n 10 --weights random --stats start_length",
                                "--n 6 --start in-order --stats start_length,mean_edge",
                                "--moves 0 --instance " + crowded.path()}) {
    expect_exact_moments(run(request_of("tsp " + options, 100'000)));
  }
}

TEST(Tours, MeansAreThoseOfAnIndependentProgram) {
  struct Row {
    const char* options;
    double mean;
    double deviation;
    double runs;
  };
  for (const auto& [options, mean, deviation, runs] :
       {Row{"--n 100", 8.3652, 0.329, 2000}, Row{"--n 100 --stats moves", 101.27, 5.22, 2000},
        Row{"--n 100 --weights random --algorithm or-opt", 3.3421, 0.286, 2000},
        Row{"--n 100 --algorithm nearest-neighbour", 9.687, 0.59, 2000},
        Row{"--n 10 --algorithm exact", 2.8703, 0.337, 20000},
        Row{"--n 10 --weights random --stats ascent_bound", 1.9379, 0.477, 20000},
        Row{"--n 100 --stats matching", 2.486, 0.18, 150}}) {
    const Result result = run(request_of(std::string("tsp ") + options, 1000));
    EXPECT_NEAR(result.statistics[0].sampled.value().mean.value(), mean,
                kMostDeviations * deviation * std::sqrt(1 / runs + 1e-3))
        << options;
  }
}

}  // namespace
}  // namespace foata::test
