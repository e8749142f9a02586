// The expected values come from an independent recursion in rational numbers.
#include "host/theory/sequences/exact_law.hpp"

#include <gmock/gmock.h>

#include "host/models/sequences/setup.hpp"

namespace foata::sequences {
namespace {

Design design_of(const std::string& counts, const std::string& method) {
  const ParameterTexts given{{"counts", counts}, {"method", method}};
  return Setup(Parameters(no_repeat_parameters(), given, Use::exact)).design;
}

std::string count_of(const Counts& counts, bool is_ring) {
  return count_sequences(counts, is_ring, Patience::seconds).value().decimal.value();
}

TEST(SequenceTheory, CountsLinesAndRings) {
  const std::vector<std::tuple<Counts, std::string, std::string>> cases{
      {{3, 3}, "2", "2"},
      {{500, 500}, "2", "2"},
      {{1, 2, 2}, "12", "10"},
      {{2, 3, 5}, "44", "20"},
      {{2, 2, 2, 2}, "864", "744"},
      {{3, 5, 7, 9}, "363574416", "257881056"},
      {{6, 12, 12}, "6983548", "4565440"},
      {{20, 40, 40}, "1740358868595697247168544", "1088219911479060619400960"},
      {Counts(13, 4), "4184920420968817245135211427730337964623328025600",
       "3939056741695249269319245361826502052192623667200"}};
  for (const auto& [counts, lines, rings] : cases) {
    EXPECT_EQ(count_of(counts, false), lines);
    EXPECT_EQ(count_of(counts, true), rings);
  }
  EXPECT_EQ(count_of({1}, false), "1");
  EXPECT_EQ(count_of({1, 1, 3}, false), "2");
}

TEST(SequenceTheory, CountsTwentyKindsOfFifty) {
  const SequenceCount count = count_sequences(Counts(20, 50), false, Patience::seconds).value();
  const std::string digits = count.decimal.value();
  EXPECT_NEAR(count.natural_log, 2892.33122593295, 1e-10);
  EXPECT_EQ(digits.size(), 1257);
  EXPECT_THAT(digits, testing::StartsWith("132889681074430747198112544614"));
  int64_t residue = 0;
  for (const char digit : digits) residue = (10 * residue + digit - '0') % 1'000'000'007;
  EXPECT_EQ(residue, 783367018);
}

TEST(SequenceTheory, AnalysesEveryMethod) {
  struct Row {
    const char* counts;
    const char* method;
    double failure, deviation, entropy, pairs_ab, a_last;
  };
  const std::vector<Row> rows{
      {"6,12,12", "fixed", 0.564893525462, 0.0956298175, 14.88716578, 2.93165953, 0.136680943},
      {"6,12,12", "remaining", 0.412721119595, 0.118106309, 15.52583803, 2.95905315, 0.0818936913},
      {"6,12,12", "remaining-guarded", 0, 0.147729998, 15.17686004, 2.973865, 0.0522700021},
      {"6,12,12", "fixed-matrix", 0.542546440117, 0.110446434, 15.09885007, 2.84477678,
       0.310446434},
      {"6,12,12", "recomputed-matrix", 0, 0.139340271, 15.2916079, 2.8866917, 0.226616597},
      {"6,12,12", "damped-matrix", 0, 0.0660972601, 15.63299764, 2.91178097, 0.176438068},
      {"6,12,12", "end-state-matrix", 0, 0.0569530106, 15.74642095, 2.92847651, 0.143046989},
      {"6,12,12", "uniform", 0, 0.0502554862, 15.75906766, 2.92512774, 0.149744514},
      {"6,12,12", "flat", 0, 0, 15.73897524, 2.9, 0.2},
      {"2,3,4,5", "fixed", 0.378493440942, 0.0544249131, 10.88106206, 0.393525431, 0.180536477},
      {"2,3,4,5", "remaining", 0.234170904396, 0.113771981, 11.29677867, 0.408566544, 0.0894706023},
      {"2,3,4,5", "remaining-guarded", 0, 0.181240774, 11.12235089, 0.408898961, 0.0711381632},
      {"2,3,4,5", "fixed-matrix", 0.337676624513, 0.113055319, 10.72861956, 0.330155228,
       0.255912462},
      {"2,3,4,5", "recomputed-matrix", 0, 0.038831658, 11.12784317, 0.371295105, 0.130132949},
      {"2,3,4,5", "damped-matrix", 0, 0.0848288088, 11.26235619, 0.383662359, 0.100646058},
      {"2,3,4,5", "end-state-matrix", 0, 0.0893351967, 11.30879338, 0.383129184, 0.108341024},
      {"2,3,4,5", "uniform", 0, 0.0668758933, 11.35928466, 0.396697684, 0.115231232},
      {"2,3,4,5", "flat", 0, 0, 11.33431921, 0.38110666, 0.142857143},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(std::string(row.counts) + ' ' + row.method);
    const Design design = design_of(row.counts, row.method);
    const ExactLaw law = exact_law(design, Patience::instant);
    EXPECT_NEAR(1 - law.success.value(), row.failure, 1e-11);
    EXPECT_NEAR(law.deviation.value(), row.deviation, 1e-9);
    EXPECT_NEAR(law.entropy.value(), row.entropy, 1e-8);
    EXPECT_NEAR(law.pairs[1], row.pairs_ab, 1e-8);
    EXPECT_NEAR(law.positions[(design.items() - 1) * design.kinds()], row.a_last, 1e-9);
  }
}

// `positions` comes from the walk itself, whatever `is_flat` says.
TEST(SequenceTheory, FlatAndRingAreFlatEvenOnTightCounts) {
  for (const char* method : {"flat", "ring"}) {
    for (const char* counts : {"6,12,12", "10,20,29", "1,1,1,1,3", "2,3,5"}) {
      const Design design = design_of(counts, method);
      const ExactLaw law = exact_law(design, Patience::instant);
      ASSERT_EQ(law.positions.size(), design.items() * design.kinds());
      for (std::size_t cell = 0; cell < law.positions.size(); ++cell) {
        const double copies = design.counts[cell % design.kinds()];
        EXPECT_NEAR(law.positions[cell], copies / design.items(), 1e-11) << method << counts;
      }
    }
  }
  EXPECT_NEAR(exact_law(design_of("6,12,12", "ring"), Patience::instant).entropy.value(),
              15.33402545, 1e-8);
}

}  // namespace
}  // namespace foata::sequences
