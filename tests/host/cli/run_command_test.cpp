#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host/cli/terminal.hpp"
#include "kernels/cuda_backend.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using RunCommand = ProgramTest;
using SampleCommand = ProgramTest;

const std::string kRun = "foata run record-biased ";
const std::string kSample = "foata sample record-biased ";

TEST_F(RunCommand, WritesTheResultFormat) {
  const Json result = json_of(
      kRun + "--n 100 --theta '0.5*n' --samples 1e4 --seed 7 --grid 2 --check 50 -o saved.json");
  EXPECT_EQ(result["format"], "foata-result");
  EXPECT_EQ(result["parameters"], Json({{"n", 100}, {"theta", 50}, {"grid", 2}}));
  EXPECT_EQ(result["seed"], "7");
  EXPECT_EQ(result["samples"], 10000);
  EXPECT_EQ(result["complete"], true);
  EXPECT_EQ(result["backend"], "cpu");
  EXPECT_EQ(result["checked"]["reference"], 50);
  EXPECT_NEAR(result["statistics"]["records"]["exact"]["mean"], 55.2654291823894, 1e-11);
  EXPECT_NEAR(result["statistics"]["records"]["mean"], 55.27, 0.2);
  EXPECT_EQ(result["grid"]["mass"].size(), 2);
  EXPECT_EQ(Json::parse(read("saved.json")), result);
  EXPECT_THAT(files(), ElementsAre("saved.json"));
}

TEST_F(RunCommand, AReportedSeedRepeatsTheRun) {
  const Json first = json_of(kRun + "--n 20 --theta 2 --samples 100");
  EXPECT_NE(json_of(kRun + "--n 20 --theta 2 --samples 100")["seed"], first["seed"]);
  EXPECT_EQ(json_of(kRun + "--n 20 --theta 2 --samples 100 --seed " +
                    first["seed"].get<std::string>())["tallies"],
            first["tallies"]);
}

TEST_F(RunCommand, LeavesUndefinedFiguresNull) {
  const Json constant = json_of(kRun + "--n 1 --theta 2 --samples 10")["statistics"]["records"];
  EXPECT_EQ(constant["variance"], 0);
  EXPECT_TRUE(constant["skewness"].is_null() && constant["deviation"].is_null());
  EXPECT_THAT(shell(kRun + "--n 1 --theta 2 --samples 10").out, HasSubstr("equal"));
  const Json single = json_of(kRun + "--n 9 --theta 2 --samples 1")["statistics"]["first"];
  EXPECT_EQ(single["mean"], single["min"]);
  EXPECT_TRUE(single["variance"].is_null() && single["standard_error"].is_null());
}

TEST_F(RunCommand, RefusesBadInputBeforeAnyWork) {
  for (const std::string n : {"0", "-1", "2.5", "10x", "2^32+1", "''", "nan"}) {
    expect_refusal(fmt::format("{}--theta 1 -o out.json --n {}", kRun, n),
                   {"--n", "1 to 4000000000"});
  }
  for (const std::string theta : {"-1", "NaN", "1,5", "inf", "n^400", "m", "0/0"}) {
    expect_refusal(fmt::format("{}--n 10 -o out.json --theta {}", kRun, theta),
                   {"--theta", ">= 0"});
  }
  for (const std::string samples : {"0", "-1", "2^64", "18446744073709551616", "1e18+1", "1.5"}) {
    expect_refusal(fmt::format("{}--n 10 --theta 1 -o out.json --samples {}", kRun, samples),
                   {"--samples", "1 to 18446744073709551615"});
  }
  expect_refusal(kRun + "--n 10 --theta 1 --sampels 5", {"no option --sampels"});
  expect_refusal(kRun + "--n 10 20 --theta 1", {"'20'"});
  expect_refusal("foata run", {"name a model", "record-biased"});
  expect_refusal(kRun + "--n 10 --theta 1 --n 11", {"--n"});
  expect_refusal(kRun + "--n 10", {"--theta", "required"});
  expect_refusal(kRun + "--n 10 --theta 1 --stats recrods", {"recrods", "records"});
  expect_refusal(kRun + "--n 10 --theta 1 --backend gpu", {"--backend", "cuda"});
  expect_refusal(kRun + "--n 1e6 --theta 1 --grid 1e6",
                 {"--grid", "8000000000000 bytes", "foata sample"});
  expect_refusal(kRun + "--n 10 --theta 1 --samples 1e15 -o missing/out.json",
                 {"missing/out.json"});
  expect_refusal("foata run record_biased --n 3", {"record-biased"});
  expect_refusal(kRun + "--n 10 --theta 1 -o out.csv", {"JSON"});
  expect_refusal("foata walk", {"run"});
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(RunCommand, ACountMayMissAWholeNumberByRoundingAlone) {
  const std::string command = "foata run aldous --n 30 --samples 1 --steps ";
  EXPECT_EQ(json_of(command + "'0.07*n^2'")["parameters"]["steps"], 63);
  expect_refusal(command + "n/4", {"--steps", "7.5", "floor"});
  expect_refusal(command + "63.00000000000001", {"--steps"});
}

TEST_F(RunCommand, ATargetErrorEndsThoughNoSampleFinishesAStatistic) {
  const Outcome outcome =
      shell("timeout -s KILL 60 foata run markov --example cyclic --steps 1 --target-error 5%");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("return_time: every sample is unfinished"));
  EXPECT_THAT(outcome.out, HasSubstr("equal"));
}

// Hard case 7. A uniform of 24 bits would give 22.75.
TEST_F(RunCommand, LateRecordsOfALongPermutationComeAtTheirRate) {
  const Json records = json_of(
      kRun + "--n 1e8 --theta 1 --stats records --samples 48 --seed 1")["statistics"]["records"];
  EXPECT_NEAR(records["exact"]["mean"], 18.997896, 1e-6);
  EXPECT_NEAR(records["mean"], 18.997896, 1.9);
}

// Hard case 18.
TEST_F(RunCommand, KeepsATinyVarianceBesideAHugeMean) {
  const std::string words = "--n 1e6 --theta 1e15 --stats records";
  const Json exact =
      json_of("foata exact record-biased " + words)["statistics"]["records"]["exact"];
  EXPECT_NEAR(exact["mean"], 1e6 - 4.999995e-4, 1e-9);
  EXPECT_NEAR(exact["variance"], 4.999995e-4, 1e-11);
  const Json records = json_of(
      kRun +
      "--n 1e6 --theta 1e13 --stats records --samples 200 --seed 1")["statistics"]["records"];
  const auto counts = records["histogram"]["counts"].get<std::vector<double>>();
  double mean = 0;
  double variance = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) mean += static_cast<double>(k) * counts[k] / 200;
  for (std::size_t k = 0; k < counts.size(); ++k)
    variance += std::pow(static_cast<double>(k) - mean, 2) * counts[k] / 199;
  ASSERT_GT(variance, 0);
  EXPECT_NEAR(records["variance"], variance, 1e-9 * variance);
}

// Hard case 20. The inverse has a mean first value of 11/5.
TEST_F(RunCommand, MeasuresThePermutationAndNotItsInverse) {
  const Json first =
      json_of(kRun + "--n 4 --theta 2 --samples 1e4 --seed 1")["statistics"]["first"];
  EXPECT_NEAR(first["exact"]["mean"], 2, 1e-12);
  EXPECT_NEAR(first["mean"], 2, 0.04);
}

// Hard case 10.
TEST(ProgressBar, ShowsTheTimeLeftOfAVeryLongRun) {
  EXPECT_THAT(cli::progress_bar({.samples = 1e8, .seconds = 1, .share_done = 1e-7}, "samples"),
              testing::AllOf(HasSubstr("1e+08 samples/s"), HasSubstr("116 days left")));
}

TEST_F(RunCommand, SaysWhyItHasNoGpu) {
  const std::string hidden = "CUDA_VISIBLE_DEVICES= " + kRun + "--n 100 --theta 1 --time-limit 0.7";
  expect_refusal(hidden + " --backend cuda", {"no usable GPU"});
  const Json result = json_of(hidden);
  EXPECT_EQ(result["backend"], "cpu");
  EXPECT_THAT(result["backend_reason"].get<std::string>(), HasSubstr("no usable GPU"));
}

TEST_F(RunCommand, ASignalKeepsTheFinishedSamples) {
  for (const auto& [signal, code] : {std::pair("INT", 130), {"TERM", 143}}) {
    const std::string command =
        kRun + "--n 100 --theta 50 --samples 1e15 --backend cpu -o partial.json";
    const Outcome outcome =
        shell(std::string("timeout --preserve-status -k 20 -s ") + signal + " 1 " + command);
    EXPECT_EQ(outcome.code, code);
    EXPECT_THAT(outcome.out, HasSubstr("PARTIAL"));
    const Json result = Json::parse(read("partial.json"));
    EXPECT_EQ(result["complete"], false);
    const auto counts =
        result["statistics"]["first"]["histogram"]["counts"].get<std::vector<uint64_t>>();
    EXPECT_EQ(result["samples"], std::accumulate(counts.begin(), counts.end(), uint64_t{0}));
  }
}

TEST_F(RunCommand, AFailedWriteNamesTheFileAndLosesNothing) {
  write("result.json", "earlier");
  const Outcome outcome =
      shell("(ulimit -f 1; " + kRun + "--n 100 --theta 1 --samples 1e4 -o result.json) | cat");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("result.json"));
  EXPECT_THAT(outcome.out, HasSubstr("inversions"));
  EXPECT_EQ(read("result.json"), "earlier");
  EXPECT_THAT(files(), ElementsAre("result.json"));
  EXPECT_EQ(shell(kRun + "--n 5 --theta 1 --samples 10 >/dev/full").code, 3);
  EXPECT_EQ(shell(kSample + "--n 5 --theta 1 -o /dev/full").code, 3);
}

TEST_F(RunCommand, AClosedPipeEndsIt) {
  for (const std::string& command : {kRun + "--n 100 --theta 1 --samples 1e15 | true",
                                     kSample + "--n 100 --theta 1 --samples 1e15 | head -1"}) {
    const Outcome outcome = shell("timeout -s KILL 60 " + command);
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("standard output"));
  }
}

TEST_F(SampleCommand, EveryFormatHoldsTheSamePermutations) {
  const std::string command = kSample + "--n 4 --theta 2 --seed 1 --samples 3 ";
  const std::string text = shell(command).out;
  ASSERT_EQ(text.size(), 24);
  EXPECT_EQ(shell(command + "-o p.CSV && tr , ' ' <p.CSV").out, "p1 p2 p3 p4\n" + text);
  EXPECT_EQ(shell(command + "-o p.npy && od -An -j128 -tu4 -v p.npy | tr -s ' ' | cut -c2-").out,
            text);
  EXPECT_THAT(read("p.npy"),
              HasSubstr("{'descr': '<u4', 'fortran_order': False, 'shape': (3, 4), }"));
  EXPECT_EQ(shell(kSample + "--n 4 --theta 2 --seed 1 --first-sample 2").out, text.substr(16));
}

TEST_F(SampleCommand, NamesEachColumnOfTablesAndCoordinates) {
  EXPECT_EQ(shell("foata sample reseating --start 3,1 --alpha 0.5 --theta 0 --format csv").out,
            "table1,table2,table3,table4\n3,1,0,0\n");
  EXPECT_EQ(
      shell("foata sample tsp --n 4 --algorithm two-opt --coordinates --format csv | sed -n 1p")
          .out,
      "x1,y1,x2,y2,x3,y3,x4,y4\n");
}

TEST_F(SampleCommand, LongLinesSurviveBeingCutIntoPieces) {
  EXPECT_EQ(
      shell(kSample +
            "--n 3e5 --theta 1e300 --samples 2 | cmp - <(seq -s ' ' 300000; seq -s ' ' 300000)")
          .code,
      0);
}

TEST_F(SampleCommand, PrintsLargeStatisticsAsExactIntegers) {
  const std::string command = "--n 1e6 --theta 1 --seed 3 --samples 1 --stats inversions";
  const Json inversions = json_of(kRun + command)["statistics"]["inversions"]["min"];
  EXPECT_GT(inversions, uint64_t{1} << 32);
  EXPECT_EQ(shell(kSample + command + " --format csv").out,
            "inversions\n" + inversions.dump() + '\n');
}

TEST_F(SampleCommand, AnNpyThatEndsEarlyStatesItsTrueLength) {
  ASSERT_EQ(
      shell(kSample + "--n 1e5 --theta 1 --stats records,first --time-limit 0.2 -o p.npy").code, 0);
  const std::string file = read("p.npy");
  EXPECT_THAT(file.substr(0, 128),
              HasSubstr("(" + std::to_string((file.size() - 128) / 16) + ", 2)"));
}

TEST_F(SampleCommand, WritesAStateThatWasNotReachedAsMissing) {
  EXPECT_EQ(shell("foata sample birth-death --blocks 50,50 --time 20 --events 3").out, "NA NA\n");
  EXPECT_EQ(shell("foata sample multinomial --n 2^32-1 --k 1 --check 1").out, "4294967295\n");
}

TEST_F(SampleCommand, NamesTheWeightsAndTheBinsOfAPacking) {
  EXPECT_EQ(shell("foata sample bin-packing --weights 0.5,0.75 --format csv").out,
            "weight1,weight2,bin1,bin2\n0.5,0.75,1,2\n");
}

TEST_F(SampleCommand, DrawsNoPictureOfOneNumber) {
  expect_refusal("foata sample besq --dimension 1 --time 1 --plot one.svg", {"--path"});
}

// Hard case 41.
TEST_F(SampleCommand, FindsBothSequencesOfTwoKindsThatMustAlternate) {
  std::string pairs;
  for (int k = 1; k < 500; ++k) pairs += "1 2 ";
  EXPECT_EQ(shell("foata sample no-repeat --counts 500,500 --samples 30 --seed 1 | sort -u").out,
            pairs + "1 2\n2 " + pairs + "1\n");
}

// Hard case 42.
TEST_F(ProgramTest, EquallyLikelySequencesAreNotFlatOverThePositions) {
  const Json exact = json_of("foata exact no-repeat --counts A=1,B=2,C=2");
  EXPECT_EQ(exact["sequences"]["count"], "12");
  EXPECT_THAT(exact["series"]["kind_A"]["exact"].get<std::vector<double>>(),
              testing::Pointwise(testing::DoubleNear(1e-12),
                                 {1.0 / 6, 1.0 / 6, 1.0 / 3, 1.0 / 6, 1.0 / 6}));
}

TEST_F(ProgramTest, ExactTakesAllStatisticsThatApplyAndSaysWhenItKnowsNone) {
  for (const std::string words : {"markov --example mixing --steps 5", "crp --n 5 --theta 1"})
    EXPECT_GT(json_of("foata exact " + words + " --stats all")["statistics"].size(), 1);
  EXPECT_THAT(shell("foata exact tsp --n 8").out, HasSubstr("foata run"));
}

TEST_F(ProgramTest, ExactAnswersBeyondWhatCanBeSampled) {
  const Json statistics = json_of("foata exact record-biased --n 2^32+1 --theta 1")["statistics"];
  EXPECT_NEAR(statistics["records"]["exact"]["mean"], 22.757925, 1e-6);
  EXPECT_DOUBLE_EQ(statistics["inversions"]["exact"]["mean"], 4611686019501129728.0);
  EXPECT_FALSE(statistics["records"].contains("mean"));
  const Json million = json_of("foata exact record-biased --n 1e6 --theta 1")["statistics"];
  EXPECT_NEAR(million["inversions"]["exact"]["excess_kurtosis"], -2.16e-6, 1e-8);
}

TEST_F(ProgramTest, ListsWhatExists) {
  EXPECT_THAT(shell("foata models").out, HasSubstr("record-biased"));
  EXPECT_EQ(json_of("foata models record-biased")["models"][0]["parameters"][1]["name"], "theta");
  EXPECT_EQ(json_of("foata devices")["cuda"]["usable"], survey_gpus().obstacle.empty());
  EXPECT_THAT(shell(kRun + "--help").out,
              testing::AllOf(HasSubstr("--theta"), HasSubstr("Examples")));
}

TEST_F(ProgramTest, BenchNeverLabelsACpuTimeAsGpu) {
  const Json report = json_of("CUDA_VISIBLE_DEVICES= foata bench --seconds 0.001");
  ASSERT_FALSE(report["cases"].empty());
  for (const Json& each : report["cases"]) {
    EXPECT_FALSE(each["backends"].contains("cuda"));
    EXPECT_GT(each["backends"]["cpu"]["elements_per_second"], 0);
  }
}

}  // namespace
}  // namespace foata::test
