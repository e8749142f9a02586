#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host/io/read/cities.hpp"
#include "tests/host/io/read/sample_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/tsp_files.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;

// The distances below the diagonal, row by row.
std::string distances_in(std::string_view text) {
  return outcome(SampleFile(text), [](const std::string& path) {
    const tsp::Cities cities = tsp::read_cities(path);
    std::vector<double> distances;
    for (uint32_t one = 0; one < cities.n; ++one) {
      for (uint32_t other = 0; other < one; ++other)
        distances.push_back(cities.distance(one, other) / cities.unit);
    }
    return fmt::to_string(fmt::join(distances, " "));
  });
}

std::string matrix(std::string_view format, std::string_view numbers) {
  return fmt::format(
      "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
      "{}\nEDGE_WEIGHT_SECTION\n{}\n",
      format, numbers);
}

std::string points(std::string_view type, std::string_view numbers = "1 0 0\n2 30 0\n3 0 10.4") {
  return fmt::format("DIMENSION: 3\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n{}\n", type, numbers);
}

TEST(ReadTsplib, TakesEveryShapeOfMatrix) {
  for (const auto& [format, numbers] : std::vector<std::pair<const char*, const char*>>{
           {"FULL_MATRIX", "0 1 2 4 1 0\n3 5 2 3 0 6 4 5 6 9999"},
           {"UPPER_ROW", "1 2 4 3 5 6"},
           {"LOWER_COL", "1 2 4 3 5 6"},
           {"LOWER_ROW", "1 2 3 4 5 6"},
           {"UPPER_COL", "1 2 3 4 5 6 EOF"},
           {"UPPER_DIAG_ROW", "0 1 2 4 0 3 5 0 6 0"},
           {"LOWER_DIAG_COL", "0 1 2 4 0 3 5 0 6 0"},
           {"LOWER_DIAG_ROW", "0 1 0 2 3 0 4 5 6 0"},
           {"UPPER_DIAG_COL", "0 1 0 2 3 0 4 5 6 0"}}) {
    EXPECT_EQ(distances_in(matrix(format, numbers)), "1 2 3 4 5 6") << format;
  }
}

TEST(ReadTsplib, RoundsByTheTypeOfWeight) {
  EXPECT_EQ(distances_in(points("EUC_2D")), "30 10 32");
  EXPECT_EQ(distances_in(points("CEIL_2D")), "30 11 32");
  EXPECT_EQ(distances_in(points("ATT")), "10 4 11");
  EXPECT_EQ(distances_in(points("GEO", "1 0 0\n2 0 1\n3 -0.30 0")), "112 56 125");
}

TEST(ReadTsplib, TakesFilesAsPeopleTypeThem) {
  EXPECT_EQ(distances_in("\xEF\xBB\xBFMy cities\r\nname:a\r\nCOMMENT : \"x: y\r\ntype :TSP (a "
                         "remark)\r\n\r\nDimension\t:\t3 \r\n"
                         "edge_weight_type euc_2d\r\nNODE_COORD_SECTION:\r\n003 0 1.04e+01 1\r\n-0 "
                         "0\r\n\t2\t30\t0\r\n EOF\r\nrest"),
            "30 10 32");
}

TEST(ReadTsplib, RefusesByLineOrSection) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
           {"TYPE: ATSP\n" + points("ATT"), "line 1: TYPE 'ATSP' is not supported"},
           {points("EUC_3D"), "line 2: EDGE_WEIGHT_TYPE 'EUC_3D' is not supported"},
           {points("ATT") + "FIXED_EDGES_SECTION\n1 2\n-1\n",
            "line 7: the section 'FIXED_EDGES_SECTION'"},
           {points("ATT", "1 0 0\n2 3 0\nEOF"), "NODE_COORD_SECTION ends after 6 of its 9 numbers"},
           {points("ATT") + "4 1 1\n", "line 7: NODE_COORD_SECTION has more numbers"},
           {points("ATT", "1 0 0\n1 3 0\n3 1 1"), "line 5: NODE_COORD_SECTION needs `id x y` once"},
           {points("ATT", "1 0 0\n2 inf 0\n3 1 1"), "line 5: 'inf' in NODE_COORD_SECTION"},
           {points("EUC_2D", "1 0 0\n2 1e9 0\n3 1 1"), "past the limit"},
           {"DIMENSION: 1e12\n", "whole number"},
           {"DIMENSION: 999999999999\n", "from 3 to 100000 cities"},
           {"NAME: a\nNODE_COORD_SECTION\n", "DIMENSION must come before"},
           {matrix("UPPER_ROW", "1 2 3 -4 5 6"), "line 6: the distance -4 is negative"},
           {matrix("FUNCTION", "1 2 3 4 5 6"), "needs the EDGE_WEIGHT_FORMAT"},
           {matrix("FULL_MATRIX", "0 1 2 4\n7 0 3 5 2 3 0 6 4 5 6 0"),
            "line 7: the matrix is not symmetric"}}) {
    EXPECT_TRUE(is_refusal(distances_in(text), cause));
  }
}

TEST(ReadTsplib, RefusesAFileCutAnywhere) {
  const std::string whole = matrix("UPPER_ROW", "1 2 4 3 5 6");
  for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
    EXPECT_TRUE(is_refusal(distances_in(whole.substr(0, size)), "")) << size;
  }
}

TEST(ReadGraph, KeepsACompleteGraphAndClosesAnyOther) {
  EXPECT_EQ(distances_in("1 2 0.1\n2 3 0.2\n3 1 9\n1 3 9\n2 2 0\n"), "0.1 9 0.2");
  EXPECT_EQ(distances_in("Roads\n\nCost;To;From\n0,1;b;a\n0,2;c;b\n"), "0.1 0.3 0.2");
  EXPECT_EQ(distances_in("u,v,km\n1,2,1/3\n2,3,1\n1,3,1\n"), "0.3333333 1 1");
  EXPECT_EQ(distances_in(kSpur), "1 2 1 1 2 1 4.5 3.5 2.5 3.5");
}

TEST(ReadGraph, RefusesWhatHasNoTour) {
  EXPECT_TRUE(is_refusal(distances_in("a b 1\nc d 1\n"), "no path joins 'a' to 'c'"));
  EXPECT_TRUE(is_refusal(distances_in("a b 1\nb c 1\nb a 2\n"), "line 3: the edge between"));
  EXPECT_TRUE(is_refusal(distances_in("a Oslo 1\noslo b 1\na b 1\n"), "only in letter case"));
  EXPECT_TRUE(is_refusal(distances_in("a b 1\nb c -1\n"), "line 2: a weight must be"));
  EXPECT_TRUE(is_refusal(distances_in("a b 1\nb c\n"), "line 2: an edge has 3 cells"));
  EXPECT_TRUE(is_refusal(distances_in("id,x,y\n1,2,3\n2,3,1\n"), "look like coordinates"));
}

using Salesman = ProgramTest;

TEST_F(Salesman, SaysThatAGraphWasClosed) {
  write("spur.csv", std::string(kSpur));
  const Json result = json_of("foata run tsp --instance spur.csv --algorithm exact");
  EXPECT_EQ(result["samples"], 1);
  EXPECT_EQ(result["statistics"]["length"]["mean"], 9);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("closed by shortest paths"));
  const Outcome tour = shell("foata sample tsp --instance spur.csv --algorithm nearest-neighbour");
  EXPECT_EQ(tour.out, "a b c d e\n");
  EXPECT_THAT(tour.err, HasSubstr("closed by shortest paths"));
}

TEST_F(Salesman, StartsFromTheUsersTour) {
  write("spur.csv", std::string(kSpur));
  const std::string command = "foata sample tsp --instance spur.csv --tour tour.txt --moves 0";
  write("tour.txt", "e d a c b e\n");
  EXPECT_EQ(shell(command).out, "a c b e d\n");
  write("tour.txt", "e\nd\ne\n");
  expect_refusal(command, {"line 3", "twice"});
  write("tour.txt", "TOUR_SECTION\na b c d e\n");
  expect_refusal(command, {"TOUR_SECTION", "-1"});
}

TEST_F(Salesman, KeepsMatchingBoundsValidWithoutTheTriangleInequality) {
  // The tree is a path whose ends are far apart, and yet a short tour exists.
  write("far.txt", "1 2 1\n2 3 1\n3 4 1\n1 3 2\n2 4 2\n1 4 50\n");
  const Json result =
      json_of("foata exact tsp --instance far.txt --stats optimum,matching,matching_bound");
  const auto exact = [&](const char* name) { return result["statistics"][name]["exact"]["mean"]; };
  EXPECT_EQ(exact("matching"), 50);
  EXPECT_EQ(exact("optimum"), 6);
  EXPECT_EQ(exact("matching_bound"), 6);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("may fail by 47"));
}

TEST_F(Salesman, RefusesWhatDoesNotGoTogether) {
  expect_refusal("foata run tsp", {"--n", "--instance"});
  expect_refusal("foata run tsp --n 2", {"--n", "3"});
  expect_refusal("foata run tsp --n 27 --algorithm exact", {"26 cities"});
  expect_refusal("foata run tsp --n 1e5 --weights random", {"10000"});
  expect_refusal("foata run tsp --n 9 --weights random --stats matching_bound", {"triangle"});
  expect_refusal("foata run tsp --n 9 --algorithm exact --moves 3", {"--moves"});
}

TEST_F(Salesman, DrawsEachSamplesOwnCities) {
  ASSERT_EQ(shell("foata sample tsp --n 12 --seed 1 --first-sample 5 --plot tour.svg").code, 0);
  const double length = json_of(
      "foata run tsp --n 12 --seed 1 --first-sample 5 --samples 1")["statistics"]["length"]["mean"];
  EXPECT_THAT(read("tour.svg"), HasSubstr(fmt::format("length {:.5g}", length)));
}

TEST_F(Salesman, GivesTheListedAnswersOfTsplib) {
  if (std::getenv("FOATA_TEST_DATA") == nullptr) GTEST_SKIP() << "FOATA_TEST_DATA is not set";
  struct Row {
    std::string name;
    double optimum, held_karp, in_order, nearest_neighbour, two_opt, mst;
  };
  for (const Row& row : std::vector<Row>{
           {"burma14", 3323, 3323, 4562, 4048, 3371, 2345},
           {"gr17", 2085, 2085, 4722, 2187, 2085, 1421},
           {"bayg29", 1610, 1608, 4625, 2005, 1643, 1319},
           {"bays29", 2020, 2013.5, 5752, 2258, 2039, 1557},
           {"att48", 10628, 10604, 49840, 12861, 11010, 8767},
           {"eil51", 426, 422.5, 1308, 511, 435, 375},
           {"berlin52", 7542, 7542, 22205, 8980, 7842, 6078},
           {"gr96", 55209, 54569.5, 81007, 70916, 55856, 47239},
           {"si175", 21407, 21374.75, 26361, 22263, 21638, 20762},
           {"dsj1000", 18660188, 18546976.92, 557634042, 24631468, 20327990, 15905767}}) {
    SCOPED_TRACE(row.name);
    const std::string stem = "\"$FOATA_TEST_DATA\"/tsp/" + row.name;
    const auto value = [&](const std::string& statistic,
                           const std::string& options = "") -> double {
      return json_of(fmt::format("foata exact tsp --instance {}.tsp --stats {} {}", stem, statistic,
                                 options))["statistics"][statistic]["exact"]["mean"];
    };
    EXPECT_EQ(value("start_length", "--start in-order"), row.in_order);
    EXPECT_EQ(value("length", "--algorithm nearest-neighbour"), row.nearest_neighbour);
    EXPECT_EQ(value("length", "--start nearest-neighbour"), row.two_opt);
    EXPECT_EQ(value("mst"), row.mst);
    EXPECT_THAT(value("ascent_bound") / row.held_karp,
                testing::AllOf(testing::Le(1), testing::Gt(row.name == "dsj1000" ? 0.98 : 0.998)));
    EXPECT_LE(value("matching_bound"), row.optimum);
    if (row.name == "burma14" || row.name == "gr17") {
      EXPECT_EQ(value("optimum"), row.optimum);
    } else if (row.name == "att48" || row.name == "berlin52" || row.name == "gr96") {
      EXPECT_EQ(value("length", "--tour " + stem + ".opt.tour"), row.optimum);
    }
  }
}

}  // namespace
}  // namespace foata::test
