#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

#include "host/io/read/permutations.hpp"
#include "tests/host/io/read/sample_file.hpp"

namespace foata {
namespace {

using namespace std::string_view_literals;
using Cases = std::vector<std::pair<std::string_view, std::string_view>>;

std::string permutations_from(std::string_view bytes, const PermutationOptions& options = {}) {
  return outcome(SampleFile(bytes), [&](const std::string& path) {
    const Permutations found = read_permutations(path, options);
    std::string text;
    for (std::size_t i = 0; i < found.size(); ++i) {
      text += fmt::format("({})", fmt::join(found[i], " "));
    }
    if (found.counted_from_zero) text += " from 0";
    if (found.tied_entries > 0) text += fmt::format(" {} tied", found.tied_entries);
    return text;
  });
}

std::string ranks(std::string_view bytes, const std::string& column = "") {
  return permutations_from(bytes, {.table = {.column = column}, .raw = true});
}

TEST(ReadPermutations, ReadsOneALineHoweverItIsSaved) {
  for (const std::string_view text : {
           "3 1 2\n1 3 2\n",
           "p1,p2,p3\n3,1,2\n1,3,2\n",
           "\uFEFF3;1;2;\r\n\r\n1;3;2;\r\n;;;\r\n",
           "3\t1\t2\r1\t3\t2",
           "# two of them\n  3  1  2  # first\n\n  1  3  2 \n",
           "Two samples, shuffled\n\n3 1 2\n1 3 2\n",
           "sep=;\n\"3\"; \"1\"; \"2\"\n1.0;3e0;+2\n",
           ",0,1,2\n0,3,1,2\n1,1,3,2\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",3,1,2\n\"2\",1,3,2\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 3 1 2\n\"2\" 1 3 2\n",
           "sample,p1,p2,p3\n7,3,1,2\n9,1,3,2\n",
           "ann,3,1,2\nbob,1,3,2\n",
           "[3, 1, 2]\n[1, 3, 2]\n",
           "(3, 1, 2)\n(1, 3, 2)\n",
           "perms = [[3, 1, 2], [1, 3, 2]]",
           "[[3 1 2]\n [1 3 2]]\n",
           "array([[3, 1,\n  2],\n [1, 3, 2]], dtype=uint32)\n",
           "[np.int64(3), np.int64(1), np.int64(2)]\nc(1, 3, 2)\n",
           "[1] 3 1\n[3] 2\n[1] 1 3 2\n",
           "     [,1] [,2] [,3]\n[1,]    3    1    2\n[2,]    1    3    2\n",
       }) {
    EXPECT_EQ(permutations_from(text), "(3 1 2)(1 3 2)") << text;
  }
}

TEST(ReadPermutations, ReadsAColumnAsOne) {
  for (const std::string_view text :
       {"2\n3\n4\n1\n", "rank\n2\n3\n4\n1\n", "Title\n\"\"\nrank\n2\n3\n4\n1\n",
        ",0\n0,2\n1,3\n2,4\n3,1\n", "\"x\"\n\"1\" 2\n\"2\" 3\n\"3\" 4\n\"4\" 1\n",
        "t,rank\n1,2\n2,3\n3,4\n4,1\n"}) {
    EXPECT_EQ(permutations_from(text), "(2 3 4 1)") << text;
  }
}

TEST(ReadPermutations, KeepsUnevenLengthsAndLatinSquares) {
  EXPECT_EQ(permutations_from("1\n2 1\n3 1 2\n"), "(1)(2 1)(3 1 2)");
  EXPECT_EQ(permutations_from("p1,p2,p3\n2,1,\n3,1,2\n"), "(2 1)(3 1 2)");
  EXPECT_EQ(permutations_from("1,2,3\n2,3,1\n3,1,2\n"), "(1 2 3)(2 3 1)(3 1 2)");
  EXPECT_EQ(permutations_from("2,1\n1,2\n"), "(2 1)(1 2)");
  EXPECT_EQ(permutations_from("2 0 1\n0 1\n"), "(3 1 2)(1 2) from 0");
}

TEST(ReadPermutations, AsksWhetherARowThatCountsFromZeroIsAHeader) {
  constexpr std::string_view text = "0,1,2\n2,0,1\n";
  EXPECT_TRUE(is_refusal(permutations_from(text), "--header or --no-header"));
  EXPECT_EQ(permutations_from(text, {.table = {.header = true}}), "(3 1 2) from 0");
  EXPECT_EQ(permutations_from(text, {.table = {.header = false}}), "(1 2 3)(3 1 2) from 0");
  EXPECT_EQ(ranks("0,1,2\n0.5,0.1,0.3\n"), "(3 1 2)");
  EXPECT_EQ(ranks("     0    1\n0  4.5  1.5\n1  1.5  4.5\n"), "(2 1)(1 2)");
}

TEST(ReadPermutations, NamesTheLineAndTheCause) {
  for (const auto& [text, cause] : Cases{
           {"1 2 2\n", "line 1: not a permutation: 2 at position 3 is repeated; to rank"},
           {"1 2 3\n\n1 2 4\n", "line 3: not a permutation: 4 at position 3 is outside 1 to 3"},
           {"x\n1\n2.5\n3\n", "line 3: not a permutation: 2.5 at position 2 is not a whole"},
           {"1 2\n1 0\n", "line 2: this permutation counts from 0"},
           {"1 NaN 2\n", "line 1: column 2: 'NaN' is a missing value"},
           {"NA\n1\n2\n", "line 1: column 1: 'NA'"},
           {"1,,2\n", "column 2: the cell is empty"},
           {"x\n1\n\"\"\n2\n", "line 3"},
           {"3x\n1\n2\n", "line 1: column 1: '3x' is not a number"},
           {"l 2 3\n1 2 3\n", "line 1: column 1: 'l'"},
           {"rank\nabout\n1\n2\n", "line 2: column 1: 'about'"},
           {"p2,p1\n1,2\n", "out of order"},
           {"", "no data"},
           {"(1 3 2)\n", "cycles"},
           {"(1, 3)(2, 4)\n", "cycles"},
           {"[1 2 ... 9]\n", "not printed"},
           {"[[1, 2], [2, 1]\n", "brackets"},
           {"1,2\n\"2,1\n", "line 2: a quote"},
           {"0,3,1,2\n1,1,3,2\n2,1,2,3\n", "counts the rows"},
           {"\xFF\xFE\x31\0\n\0"sv, "UTF-8"},
       }) {
    EXPECT_TRUE(is_refusal(permutations_from(text), cause)) << text;
  }
  EXPECT_THROW(read_permutations(testing::TempDir()), BadInput);
  EXPECT_THROW(read_permutations(testing::TempDir() + "absent/file"), BadInput);
}

TEST(ReadRanks, BreaksTiesByPositionAndCountsThem) {
  EXPECT_EQ(ranks("1 2 2\n"), "(1 2 3) 2 tied");
  EXPECT_EQ(ranks("5 0.1 5.0 1/10 -inf 5\n"), "(4 2 5 3 1 6) 5 tied");
  EXPECT_EQ(ranks("2,5;\u22121,25;2,25\n"), "(3 1 2)");
}

TEST(ReadRanks, OrdersWideIntegersExactly) {
  EXPECT_EQ(ranks("18446744073709551615 18446744073709551614 1700000000000000001 "
                  "1700000000000000000 -9223372036854775807 -9223372036854775808 0.5"),
            "(7 6 5 4 2 1 3)");
  EXPECT_EQ(ranks(npy_bytes<std::int64_t>("<i8", "(2,)", {(1LL << 62) + 1, 1LL << 62})), "(2 1)");
}

TEST(ReadRanks, PicksAColumn) {
  constexpr std::string_view table =
      "Prices\n\nday,\"note, if any\",Price\n"
      "mon,\"a\nb\",2.5\ntue,,-1\nwed,c,2\n";
  EXPECT_EQ(ranks(table, "price"), "(3 1 2)");
  EXPECT_EQ(ranks(table, "3"), "(3 1 2)");
  EXPECT_EQ(ranks("\"a\" \"b\"\n\"1\" 1 9\n\"2\" 2 8\n", "b"), "(2 1)");
  EXPECT_TRUE(is_refusal(ranks(table, "cost"), "no column is named 'cost'"));
  EXPECT_TRUE(is_refusal(ranks(std::string(table) + "thu,d,\n", "price"), "line 8: no value"));
  EXPECT_TRUE(is_refusal(ranks(std::string(table) + "Total,,3.5\n", "price"), "totals"));
  EXPECT_TRUE(is_refusal(ranks(std::string(table) + "thu,d,1,5\n", "price"), "4 cells"));
}

TEST(ReadRanks, RefusesAmbiguousNumbers) {
  for (const auto& [text, cause] : Cases{{"price\n1,5\n2,25\n3\n", "could mark decimals"},
                                         {"1.234;2,5\n", "one decimal mark"},
                                         {"1,234\t987\n", "decimals or thousands"},
                                         {"1 7.5\n2 3.5\n3 9\n", "counts the rows"},
                                         {"1 1e999\n", "not a number"}}) {
    EXPECT_TRUE(is_refusal(ranks(text), cause)) << text;
  }
}

TEST(ReadNpy, ReadsEachLayout) {
  for (const std::string& bytes : {
           npy_bytes<std::uint32_t>("<u4", "(2, 3)", {3, 1, 2, 1, 3, 2}),
           npy_bytes<std::int8_t>("|i1", "(2, 3)", {3, 1, 1, 3, 2, 2}, true, 2),
           npy_bytes<std::uint16_t>(">i2", "(2, 3)", {768, 256, 512, 256, 768, 512}, false, 3),
           npy_bytes<float>("<f4", "(2, 3)", {3, 1, 2, 1, 3, 2}),
           npy_bytes<std::uint16_t>("<f2", "(2, 3)",
                                    {0x4200, 0x3C00, 0x4000, 0x3C00, 0x4200, 0x4000}),
       }) {
    EXPECT_EQ(permutations_from(bytes), "(3 1 2)(1 3 2)");
  }
  EXPECT_EQ(permutations_from(npy_bytes<double>("<f8", "(3,)", {2, 0, 1})), "(3 1 2) from 0");
  EXPECT_EQ(ranks(npy_bytes<double>("<f8", "(2, 2)", {1, 9, 2, 8}), "2"), "(2 1)");
}

TEST(ReadNpy, RefusesWhatItCannotTrust) {
  const std::string whole = npy_bytes<std::uint32_t>("<u4", "(2,)", {2, 1});
  for (std::size_t size = 6; size < whole.size(); ++size) {
    EXPECT_TRUE(is_refusal(permutations_from(whole.substr(0, size)), "cut short"));
  }
  EXPECT_TRUE(is_refusal(permutations_from(whole + "more"), "damaged"));
  EXPECT_TRUE(is_refusal(permutations_from(npy_bytes<char>("|u1", "(4294967296, 4294967296)", {})),
                         "promises"));
  EXPECT_TRUE(
      is_refusal(permutations_from(npy_bytes<char>("|u1", "(1, 1, 1)", {1})), "dimensions"));
  EXPECT_TRUE(is_refusal(permutations_from(npy_bytes<double>("<c8", "(1,)", {1})), "dtype '<c8'"));
  EXPECT_TRUE(is_refusal(ranks(npy_bytes<double>("<f8", "(2,)", {1, std::nan("")})), "row 2"));
}

}  // namespace
}  // namespace foata
