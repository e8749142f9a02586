#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "host/io/read/chain.hpp"
#include "tests/host/io/read/sample_file.hpp"

namespace foata {
namespace {

using MatrixCases = std::vector<std::pair<std::string_view, std::string_view>>;

std::string describe(const Chain& chain) {
  std::string text;
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) {
      text +=
          fmt::format("{}>{} {:.6g};", chain.names[state], chain.names[step.to], step.probability);
    }
  }
  return text;
}

std::string chain_from(std::string_view bytes, const ChainOptions& options = {}) {
  return outcome(SampleFile(bytes),
                 [&](const std::string& path) { return describe(read_chain(path, options)); });
}

std::string sample_chain(std::string_view first, std::string_view second) {
  return fmt::format("{0}>{0} 0.25;{0}>{1} 0.75;{1}>{0} 1;", first, second);
}

TEST(ReadChain, NumbersUnnamedStates) {
  for (const std::string_view text : {
           "0.25,0.75\n1,0\n",
           "A small chain, for a test\n\n1/4 3/4\n1 0\n",
           "25%;75 %\r\n100%;\r\n",
           "0,25;0,75;\n1;0;\n",
           "0,25\t0,75\n1\t0\n",
           "P = np.array([[0.25, 0.75],\n [1., 0.]])",
           "     [,1] [,2]\n[1,] 0.25 0.75\n[2,] 1.00 0.00\n",
           "\"\",\"V1\",\"V2\"\n\"1\",0.25,0.75\n\"2\",1,0\n",
           "\"1\" \"2\"\n\"1\" 0.25 0.75\n\"2\" 1 0\n",
           "state,1,2\n1,0.25,0.75\n2,1,0\n",
           "%%MatrixMarket matrix coordinate real general\n%\"\n2 2 3\n2 1 1\n1 2 .75\n1 1 .25\n",
           "%%MatrixMarket matrix array real general\n%\n2 2\n0.25\n1\n0.75\n0\n",
       }) {
    EXPECT_EQ(chain_from(text), sample_chain("1", "2")) << text;
  }
  EXPECT_EQ(chain_from(npy_bytes<double>("<f8", "(2, 2)", {0.25, 1, 0.75, 0}, true)),
            sample_chain("1", "2"));
}

TEST(ReadChain, FindsNames) {
  for (const std::string_view text : {
           "a,b\n0.25,0.75\n1,0\n",
           "a,0.25,0.75\nb,1,0\n",
           "Weather\n\n,a,b\na,0.25,0.75\nb,1,\n",
           ",A,B\na,0.25,0.75\nb,1,0\n",
           "from/to,b,a\na,0.75,0.25\nb,,1\n",
           "\"a\" \"b\"\n\"a\" 0.25 0.75\n\"b\" 1 0\n",
           ",a,b\n0,0.25,0.75\n1,1,0\n",
           ",0,1\na,0.25,0.75\nb,1,0\n",
           "from,to,probability\nb,a,1\na,b,3/4\na,a,0.25\n",
           "Edges\n;Weight;To;From;note\n0;1;a;b;x\n1;0,75;b;a;\n2;0,25;a;a;\n",
       }) {
    EXPECT_EQ(chain_from(text), sample_chain("a", "b")) << text;
  }
  for (const std::string_view text : {",0,1\n0,0.25,0.75\n1,1.0,0.0\n", "0,1\n0.25,0.75\n1,0\n",
                                      "0,0.25,0.75\n1,1,0\n", ",1,0\n0,0.75,0.25\n1,0,1\n"}) {
    EXPECT_EQ(chain_from(text), sample_chain("0", "1")) << text;
  }
  EXPECT_EQ(chain_from("20,5\n0.25,0.75\n1,0\n"), sample_chain("20", "5"));
  EXPECT_EQ(chain_from("20,0.25,0.75\n5,1,0\n"), sample_chain("20", "5"));
  EXPECT_EQ(chain_from(",a,A\nA,0.75,0.25\na,0,1\n"), sample_chain("A", "a"));
}

TEST(ReadChain, TellsAnEmptyCornerFromAZero) {
  EXPECT_EQ(chain_from(",1\n1,\n"), "1>2 1;2>1 1;");
  EXPECT_EQ(chain_from(",.3,.7\n.3,,.7\n.7,.3,\n"),
            "1>2 0.3;1>3 0.7;2>1 0.3;2>3 0.7;3>1 0.7;3>2 0.3;");
  EXPECT_TRUE(
      is_refusal(chain_from(",3,5\n3,,2\n5,2,\n", {.normalize = true}), "states or weights"));
}

TEST(ReadChain, MirrorsSymmetricMatrixMarket) {
  EXPECT_EQ(chain_from("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n",
                       {.normalize = true}),
            "1>1 0.5;1>2 0.5;2>1 1;");
  EXPECT_EQ(chain_from("%%MatrixMarket matrix array integer symmetric\n2 2\n1\n3\n0\n",
                       {.normalize = true}),
            sample_chain("1", "2"));
}

TEST(ReadChain, ChecksSums) {
  std::string tenths;
  for (int i = 1; i <= 100; ++i) tenths += i % 10 == 0 ? "0.1\n" : "0.1,";
  EXPECT_TRUE(chain_from(tenths).starts_with("1>1 0.1;"));

  constexpr std::string_view short_row = ",a,b\na,0.1,0.9\nb,0.5,0.49999\n";
  EXPECT_TRUE(is_refusal(chain_from(short_row), "line 3: row 'b' sums to 0.99999, not 1"));
  EXPECT_TRUE(is_refusal(chain_from(short_row), "--normalize"));
  EXPECT_TRUE(chain_from(short_row, {.normalize = true}).ends_with("b>a 0.500005;b>b 0.499995;"));

  EXPECT_TRUE(
      is_refusal(chain_from("0.25,1\n0.75,0\n"), "the columns sum to 1, so use --transpose"));
  EXPECT_EQ(chain_from("0.25,1\n0.75,0\n", {.transpose = true}), sample_chain("1", "2"));
  EXPECT_EQ(chain_from("0.5e308,1.5e308\n1e-320,0\n", {.normalize = true}), sample_chain("1", "2"));
}

TEST(ReadChain, RefusesEvenWhenAskedToNormalize) {
  for (const auto& [text, cause] : MatrixCases{
           {"1,0\n1.5,-0.5\n", "line 2: row '2', column '2' is -0.5"},
           {"1,0\nNaN,1\n", "line 2: column 1: 'NaN'"},
           {"1,0\n1,inf\n", "is inf"},
           {"1,0\n0,0\n", "line 2: row '2' sums to 0"},
           {"1 0\n1\n", "line 2: 1 cells where 2"},
           {"1,0,0\n0,1,0\n", "square"},
           {",a,b\na,1,0\n", "square"},
           {"a,b\n1,0\n0,1\n1,1\n", "square"},
           {"a,b,0.5\nb,a,1\n", "from,to,probability"},
           {",a,c\na,1,0\nb,0,1\n", "line 1: column 'c' has no row"},
           {"a,a\n1,0\n0,1\n", "two states are named 'a'"},
           {",a,All\na,1,1\nAll,1,1\n", "totals"},
           {"from,to,p\na,b,1\n", "row 'b' sums to 0"},
           {"from,to,p\na,a,0.5\na,a,0.5\n", "line 3: the step from 'a' to 'a' is given twice"},
           {"%%MatrixMarket matrix coordinate complex general\n", "banner"},
           {"%%MatrixMarket matrix coordinate real general\n1 1 2\n1 1 1\n", "but 1 follow"},
           {"%%MatrixMarket matrix coordinate real general\n1 1 1\n0 1 1\n", "line 3: column 1"},
           {"%%MatrixMarket matrix array real general\n999999 999999\n", "limit"},
           {"", "no data"},
       }) {
    EXPECT_TRUE(is_refusal(chain_from(text, {.normalize = true}), cause)) << text;
  }
}

TEST(MakeChain, ChecksEntriesFromMemory) {
  EXPECT_EQ(describe(make_chain({"a", "b"}, {{1, 0, 1}, {0, 1, 0.75}, {1, 1, 0}, {0, 0, 0.25}})),
            sample_chain("a", "b"));
  EXPECT_THROW(make_chain({"a"}, {{0, 1, 1}}), BadInput);
  EXPECT_THROW(make_chain({"a"}, {{0, 0, 0.5}}), BadInput);
  EXPECT_THROW(make_chain({}, {}), BadInput);
}

TEST(ReadChain, ReadsPublishedMatrices) {
  const char* data = std::getenv("FOATA_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "FOATA_TEST_DATA is not set";
  const std::string folder = std::string(data) + "/markov/";

  const Chain rain = read_chain(folder + "alofi_rain.csv");
  EXPECT_EQ(rain.names, (std::vector<std::string>{"0", "1-5", "6+"}));
  EXPECT_NEAR(rain.row(0)[1].probability, 126.0 / 548, 1e-14);

  EXPECT_THROW(read_chain(folder + "blanden_mobility.csv"), BadInput);
  const Chain mobility = read_chain(folder + "blanden_mobility.csv", {.normalize = true});
  EXPECT_EQ(mobility.names[1], "2nd");
  EXPECT_NEAR(mobility.row(1)[0].probability, 0.25 / 1.01, 1e-15);

  EXPECT_THROW(read_chain(folder + "gre_115.mtx"), BadInput);
  const Chain grenoble = read_chain(folder + "gre_115.mtx", {.normalize = true, .transpose = true});
  EXPECT_EQ(grenoble.size(), 115U);
  EXPECT_EQ(grenoble.transitions.size(), 421U);
  EXPECT_NEAR(grenoble.row(0)[1].probability, 0.0396826, 1e-6);
}

}  // namespace
}  // namespace foata
