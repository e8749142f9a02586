#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "host/io/read/labels.hpp"
#include "tests/host/io/read/sample_file.hpp"

namespace foata {
namespace {

std::string labels_from(std::string_view bytes, const TableOptions& options = {},
                        std::string_view extension = "txt") {
  return outcome(SampleFile(bytes, extension), [&](const std::string& path) {
    const LabelSequences found = read_labels(path, options);
    std::string text = fmt::format("{}", fmt::join(found.labels, "|"));
    for (std::size_t i = 0; i < found.size(); ++i) {
      text += fmt::format("({})", fmt::join(found[i], " "));
    }
    return text;
  });
}

TEST(ReadLabels, ReadsOneSequenceHoweverItIsSaved) {
  for (const std::string_view text : {
           "wet dry wet wet\n",
           "wet, dry, wet, wet,\r\n",
           "wet\ndry\n\nwet\nwet",
           "State\nwet\ndry\nwet\nwet\n",
           "A wet week\n\nstate\nwet\ndry\nwet\nwet\n",
           "\"\",\"x\"\n\"1\",\"wet\"\n\"2\",\"dry\"\n\"3\",\"wet\"\n\"4\",\"wet\"\n",
           "\"sky\"\n\"1\" \"wet\"\n\"2\" \"dry\"\n\"3\" \"wet\"\n\"4\" \"wet\"\n",
           ",0\n0,wet\n1,dry\n2,wet\n3,wet\n",
           "day;sky\n1;wet\n2;dry\n3;wet\n4;wet\n",
           "['wet', 'dry', 'wet', 'wet']",
           "[1] \"wet\" \"dry\" \"wet\"\n[4] \"wet\"\n",
       }) {
    EXPECT_EQ(labels_from(text), "dry|wet(1 0 1 1)") << text;
  }
}

TEST(ReadLabels, ReadsOneSequenceALine) {
  EXPECT_EQ(labels_from("a b a b\nb\nc a\n"), "a|b|c(0 1 0 1)(1)(2 0)");
  EXPECT_EQ(labels_from("t0,t1,t2\na,b,a\nb,b,\n"), "a|b(0 1 0)(1 1)");
  EXPECT_EQ(labels_from("s1,s2\ns2,s1\n"), "s1|s2(0 1)(1 0)");
}

TEST(ReadLabels, SortsNaturally) {
  EXPECT_EQ(labels_from("s10,10,s2,-1,2.5,\"a \"\"b\"\"\"\n"),
            "-1|2.5|10|a \"b\"|s2|s10(5 2 4 0 1 3)");
}

TEST(ReadLabels, PicksAColumn) {
  constexpr std::string_view table = "date,sky\nmon,wet\ntue,dry\nwed,wet\n";
  EXPECT_EQ(labels_from(table, {.column = "Sky"}), "dry|wet(1 0 1)");
  EXPECT_EQ(labels_from(table, {.column = "2"}), "dry|wet(1 0 1)");
  EXPECT_TRUE(is_refusal(labels_from(table), "--column"));
  EXPECT_TRUE(is_refusal(labels_from("state,note\nwet,seen\ndry,seen\nwet,seen\n"), "--column"));
}

TEST(ReadLabels, PointsOutLabelsThatLookAlike) {
  const SampleFile file("wet dry WET wet\n");
  EXPECT_EQ(read_labels(file.path()).notes,
            std::vector<std::string>{"'WET' and 'wet' are read as different states"});
}

TEST(ReadLabels, AsksAboutAFirstLabelThatNeverReturns) {
  constexpr std::string_view text = "start\na\nb\na\n";
  EXPECT_TRUE(is_refusal(labels_from(text), "line 1: 'start' could be a header or data"));
  EXPECT_EQ(labels_from(text, {.header = true}), "a|b(0 1 0)");
  EXPECT_EQ(labels_from(text, {.header = false}), "a|b|start(2 0 1 0)");
  EXPECT_EQ(labels_from("queue\n3\n1\n1\n"), "1|3(1 0 0)");
}

TEST(ReadLabels, KeepsSpacesInAColumnOfPhrases) {
  constexpr std::string_view text = "sun\nlight rain\nsun\n";
  EXPECT_TRUE(is_refusal(labels_from(text), "--column 1"));
  EXPECT_EQ(labels_from(text, {.column = "1"}), "light rain|sun(1 0 1)");
  EXPECT_EQ(labels_from(text, {}, "csv"), "light rain|sun(1 0 1)");
}

TEST(ReadLabels, RefusesGaps) {
  EXPECT_TRUE(is_refusal(labels_from("a\nNA\na\n"), "line 2: column 1: 'NA' is a missing value"));
  EXPECT_TRUE(is_refusal(labels_from("NA\n1\n2\n"), "line 1: column 1: 'NA'"));
  EXPECT_TRUE(is_refusal(labels_from("a,,a\n"), "column 2"));
  EXPECT_TRUE(is_refusal(labels_from("\n"), "no data"));
}

}  // namespace
}  // namespace foata
