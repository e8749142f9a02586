// Figures are checked as SVG, whose text and shapes can be read.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host/plot/result_panels.hpp"
#include "host/plot/sample_picture.hpp"
#include "host/plot/scale.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

const std::string kSmallRun = "foata run record-biased --n 30 --samples 2000 --seed 1 ";

class Plot : public ProgramTest {
 protected:
  // Runs a command that draws figure.svg.
  void expect_texts(const std::string& command, std::initializer_list<std::string> texts) const {
    const Outcome outcome = shell(command);
    ASSERT_EQ(outcome.code, 0) << command << '\n' << outcome.err;
    const std::string figure = read("figure.svg");
    for (const std::string& text : texts)
      EXPECT_NE(figure.find('>' + text + '<'), std::string::npos) << command << '\n' << text;
  }

  void write_series(const std::string& file, const std::string& method, const Json& series) const {
    const Json result{
        {"format", "foata-result"},           {"version", 1},  {"model", "other"},
        {"parameters", {{"method", method}}}, {"samples", 10}, {"series", {{"course", series}}}};
    write(file, result.dump());
  }
};

TEST_F(Plot, WritesEachFormat) {
  for (const auto& [file, start] :
       {std::pair("a.png", "\x89PNG"), {"a.svg", "<?xml"}, {"a.PDF", "%PDF"}}) {
    EXPECT_EQ(shell(kSmallRun + "--theta 5 --grid 4 --plot " + file).code, 0);
    EXPECT_TRUE(read(file).starts_with(start)) << file;
  }
  EXPECT_EQ(files().size(), 3U);
}

TEST_F(Plot, SavedResultDrawsAsTheFreshOne) {
  expect_texts(
      kSmallRun + "--theta 5 -o a.json --plot figure.svg && foata plot a.json --plot again.svg",
      {"record-biased, n = 30, θ = 5, 2000 samples", "samples", "exact law", "inversions"});
  EXPECT_EQ(read("figure.svg"), read("again.svg"));
}

TEST_F(Plot, ResultsShareAxesAndPanelsCanBeChosen) {
  expect_texts(kSmallRun + "--theta 1 -o a.json && " + kSmallRun +
                   "--theta 50 -o b.json && "
                   "foata plot a.json b.json --stats first --log --title Mine -o figure.svg",
               {"θ = 1", "θ = 50", "first", "Mine", "0.01"});
  EXPECT_EQ(read("figure.svg").find("records"), std::string::npos);
  expect_refusal("foata plot a.json --stats recrods -o b.svg", {"recrods", "records, descents"});
}

TEST_F(Plot, DrawsEachKindOfFigure) {
  expect_texts(kSmallRun + "--theta n --grid 10 --plot figure.svg",
               {"limit curve", "sampled − exact"});
  expect_texts("foata exact record-biased --n 50 --theta n --grid 5 --plot figure.svg",
               {"exact − limit"});
  expect_texts("foata exact record-biased --n 1e12 --theta 2 --plot figure.svg", {"limit law"});
  expect_texts("foata sample record-biased --n 50 --theta 9 --plot figure.svg", {"position"});
  expect_texts(
      "foata sample record-biased --n 50 --theta 9 --samples 99 --plot figure.svg -o a.txt",
      {"position / n"});
  EXPECT_EQ(shell("wc -l < a.txt").out, "99\n");
  write("bench.json", R"({"format": "foata-bench", "cases": [{"name": "theta=2", "backends": {
      "cuda": {"hardware": "G", "elements_per_second": 1e12},
      "cpu": {"hardware": "C", "elements_per_second": 1e9}}}]})");
  expect_texts("foata plot bench.json -o figure.svg", {"θ=2", "cuda: G", "cpu: C", "10¹²"});
}

TEST_F(Plot, SaysWhatToAddToExactMeans) {
  const std::string command = "foata exact up-down --blocks 2,3,5 --steps 50 --plot figure.svg";
  EXPECT_THAT(shell(command).err, testing::HasSubstr("add --observe 20"));
  expect_texts(command + " --observe 20", {"Mean heterozygosity"});
  EXPECT_THAT(shell("foata exact tsp --n 9 --algorithm two-opt --plot figure.svg").err,
              testing::HasSubstr("; use `foata run tsp"));
}

TEST_F(Plot, DrawsLawsWithNoSpread) {
  for (const std::string setting :
       {"--n 1 --theta 1", "--n 10 --theta 0", "--n 10 --theta 1e300"}) {
    for (const std::string command : {"exact record-biased ", "run record-biased --samples 1 "}) {
      expect_texts(
          fmt::format(
              "foata {}{} --grid 2 -o a.json && foata plot a.json --stats all -o figure.svg",
              command, setting),
          {"records", "position / n"});
    }
  }
}

TEST_F(Plot, OverlaysSeriesOfTheSameName) {
  const Json series = Json::parse(R"({"title": "Share", "axis": "time", "points": [1, 2, 3],
      "mean": [0.1, null, 0.3], "standard_error": [0.01, null, 0.02], "exact": [0.1, 0.2, 0.3]})");
  write_series("a.json", "one", series);
  write_series("b.json", "two", series);
  expect_texts("foata plot a.json b.json -o figure.svg",
               {"Share", "time", "method = one", "method = two", "exact"});
}

TEST_F(Plot, UsersTextStaysText) {
  const std::vector<std::string> labels{"`touch ran`",   "\"; system(\"touch ran\"); \"",
                                        "'@macro #%s%n", "x_1^{2}\\n\\",
                                        "a\n!touch ran", "θ<&"};
  write_series("a.json", labels[0],
               {{"title", labels[1]},
                {"axis", labels[4]},
                {"labels", labels},
                {"mean", {1, 2, 3, 4, 5, 6}}});
  write_series("b.json", labels[2],
               {{"title", labels[1]}, {"axis", labels[3]}, {"labels", {"z"}}, {"mean", {1}}});
  expect_texts("foata plot a.json b.json -o '|`touch ran`.svg' && mv ./*.svg figure.svg",
               {labels[0], labels[1], labels[2], labels[3], "a !touch ran", "θ&lt;&amp;",
                "method = " + labels[2]});
  EXPECT_EQ(files(), (std::vector<std::string>{"a.json", "b.json", "figure.svg"}));
}

TEST_F(Plot, RefusesAFigureBeforeTheWork) {
  const std::string endless =
      " run record-biased --n 100 --theta 1 --samples 1e15 -o a.json --plot ";
  expect_refusal("foata" + endless + "a.jpg", {".png", "a.jpg"});
  expect_refusal("foata" + endless + "missing/a.png", {"missing/a.png"});
  expect_refusal("PATH=. \"$(command -v foata)\"" + endless + "a.png", {"gnuplot"});
  expect_refusal("foata sample record-biased --n 5 --theta 1 --stats first --plot a.png",
                 {"run --plot"});
  EXPECT_TRUE(files().empty());
}

TEST_F(Plot, FailedDrawingKeepsTheResultAndTheEarlierFigure) {
  write("a.png", "earlier");
  write("gnuplot", "#!/bin/sh\necho no cairo >&2; exit 1\n");
  const Outcome outcome =
      shell("chmod +x gnuplot; PATH=.:$PATH " + kSmallRun + "--theta 1 -o a.json --plot a.png");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_NE(outcome.err.find("no cairo"), std::string::npos);
  EXPECT_EQ(read("a.png"), "earlier");
  EXPECT_EQ(Json::parse(read("a.json"))["samples"], 2000);
}

TEST_F(Plot, RefusesWhatIsNotAWholeDocument) {
  ASSERT_EQ(shell(kSmallRun + "--theta 1 --grid 2 -o good.json").code, 0);
  const std::string good = read("good.json");
  const auto altered = [&](const char* member, const Json& value) {
    Json result = Json::parse(good);
    result[Json::json_pointer(member)] = value;
    return result.dump();
  };
  for (const auto& [text, reason] : {std::pair<std::string, std::string>("", "empty"),
                                     {"1,2,3\n", "not a foata document"},
                                     {R"({"format": 7})", "not a foata document"},
                                     {good.substr(0, good.size() / 2), "cut short"},
                                     {std::string(1'000'000, '['), "nesting"},
                                     {altered("/version", 99), "newer"},
                                     {altered("/grid/size", 1'000'000), "damaged"},
                                     {altered("/grid/mass/0/0", "much"), "damaged"}}) {
    write("bad.json", text);
    expect_refusal("foata plot bad.json -o a.png", {reason});
  }
  expect_refusal("truncate -s 3G bad.json; foata plot bad.json -o a.png", {"bad.json", "2 GiB"});
  expect_refusal("foata plot good.json", {"-o"});
  EXPECT_EQ(files(), (std::vector<std::string>{"bad.json", "good.json"}));
}

TEST_F(Plot, HeatMapStartsAtTheBottomLeft) {
  // A stand-in that returns the script as the image.
  write("gnuplot", "#!/bin/sh\ncat\n");
  write("a.json", R"({"format": "foata-result", "version": 1, "model": "other", "parameters": {},
      "samples": 1, "grid": {"size": 2, "mass": [[0, 0], [1, 0]]}})");
  ASSERT_EQ(shell("chmod +x gnuplot; PATH=.:$PATH foata plot a.json -o a.png").code, 0);
  // Rows run upward: the mass at late positions and low values ends the first row, and no other
  // end.
  const std::string script = read("a.png");
  const std::size_t start = script.find("<< end\n0 ");
  ASSERT_NE(start, std::string::npos);
  EXPECT_EQ(script.substr(script.find(" \n", start) - 3, 3), "500");
  EXPECT_NE(script.find(" 0 \nend\n"), std::string::npos);
}

TEST(Histogram, KeepsTheMassOfSamplesAndLawWhenBinsAreJoined) {
  Json result;
  Json& statistic = result["statistics"]["x"];
  statistic["histogram"] = {
      {"first", 10}, {"width", 2}, {"counts", std::vector(300, 3)}, {"above", 100}};
  statistic["exact"]["distribution"] = {{"first", 10}, {"probabilities", std::vector(1000, 0.001)}};
  const Json nothing;
  const plot::Panel panel = plot::histogram_panel({{&result, &nothing}}, "x");
  const plot::Trace& sampled = panel.traces.at(0);
  EXPECT_LT(sampled.x.size(), 50U);
  EXPECT_DOUBLE_EQ(sampled.x.front() - sampled.width / 2, 9.5);
  EXPECT_DOUBLE_EQ(sampled.y.front(), 0.0015);
  EXPECT_NEAR(panel.traces.at(1).y.at(1), 0.001, 1e-15);
}

TEST(SamplePicture, DrawsTheFirstPathsOverTheirLabels) {
  plot::SamplePicture picture;
  picture.begin({.object = {.words = 2, .first_column = 0, .labels = {"a", "b"}, .is_path = true}});
  const std::vector<uint32_t> words{2, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  picture.write({.range = {0, 5}, .objects = words.data()});
  const plot::Figure figure = picture.figure("");
  ASSERT_EQ(figure.panels.size(), 4U);
  EXPECT_EQ(figure.panels[0].y.categories, (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(figure.panels[0].traces.at(0).x, (std::vector<double>{0, 1, 2}));
  EXPECT_EQ(figure.panels[0].traces.at(0).y, (std::vector<double>{1, 0, 0}));
}

TEST(Scale, NamesTwoTicksAtAnyMagnitude) {
  for (const auto& values :
       {std::vector{1e-298, 2e-298}, {2.5e23, 2.5e23 + 1e17}, {7, 7}, {0, 0}}) {
    const plot::Scale scale({}, values);
    EXPECT_GT(scale.position(values[0]), 0);
    EXPECT_LT(scale.position(values[1]), 1);
    ASSERT_GE(scale.ticks().size(), 2U);
    EXPECT_NE(scale.ticks().front().text, scale.ticks().back().text);
  }
}

}  // namespace
}  // namespace foata::test
