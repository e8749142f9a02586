#include <fmt/ranges.h>

#include "host/io/read/item_list.hpp"
#include "tests/host/io/read/sample_file.hpp"

namespace foata {
namespace {

std::string text_of(const ItemList& list) {
  return fmt::format("{} in {}", fmt::join(list.weights, " "), list.capacity);
}

std::string items(std::string_view bytes, const ItemOptions& options = {}) {
  return outcome(SampleFile(bytes),
                 [&](const std::string& path) { return text_of(read_items(path, options)); });
}

std::string words(std::string_view bytes, std::optional<double> capacity = {}) {
  return outcome(SampleFile(bytes), [&](const std::string& path) {
    return text_of(read_word_lengths(path, capacity));
  });
}

TEST(ReadItems, APlainListIsExactHoweverItIsSaved) {
  for (const char* bytes :
       {"0.56\n0.34\n0.10\n", "0.56, 0.34, 0.1",
        "\xEF\xBB\xBFMy items\r\n\r\nweight\r\n.56\r\n.34\r\n.1\r\n", "[0.56, 0.34, 0.1]",
        "0,56;0,34;0,1", "56%\n34%\n10%\n", "name,weight\na,0.56\nb,0.34\nc,0.1\n",
        "5.600000000000000533e-01\n3.400000000000000244e-01\n1.000000000000000056e-01\n",
        "0.56\n0\n0.34\n0.1\n"}) {
    EXPECT_EQ(items(bytes), "56 34 10 in 100") << bytes;
  }
  EXPECT_EQ(items("id,size,price\n1,4,9\n2,6,8\n", {.capacity = 7.5, .table = {"size"}}),
            "40 60 in 75");
  EXPECT_EQ(items(npy_bytes("<f8", "(2,)", std::vector{0.25, 0.7})), "25 70 in 100");
}

TEST(ReadItems, FractionsAndLargeNumbersStayExact) {
  EXPECT_EQ(items("1/6 5/6 1/7 0.5"), "70 350 60 210 in 420");
  EXPECT_EQ(items("9007199254740993\n1\n", {.capacity = 1e16}),
            "9007199254740993 1 in 10000000000000000");
  EXPECT_EQ(items("0.5488135039273248"), "5488135039273248 in 10000000000000000");
}

TEST(ReadItems, SaysWhenItMustRound) {
  const SampleFile file("0.00012345678901234567\n1e-30\n1\n");
  const ItemList list = read_items(file.path());
  EXPECT_EQ(text_of(list), "123456789012346 1 1000000000000000000 in 1000000000000000000");
  EXPECT_EQ(list.notes, std::vector<std::string>{"weights are rounded to 18 decimal places"});
}

TEST(ReadItems, RefusesWhatCannotBePacked) {
  EXPECT_TRUE(
      is_refusal(items("0.5\n1.01\n"), "line 2: the weight 1.01 is above the capacity of 1"));
  EXPECT_TRUE(is_refusal(items("1.01\n"), "--capacity"));
  EXPECT_TRUE(is_refusal(items("0.5\n-0.1\n"), "line 2: the weight -0.1 is negative"));
  EXPECT_TRUE(is_refusal(items("0.5\ninf\n"), "line 2"));
  EXPECT_TRUE(is_refusal(items("0.5\n0.4x\n"), "line 2"));
  EXPECT_TRUE(is_refusal(items("0.5 0.2\n0.4 0.1\n"), "--column"));
  EXPECT_EQ(items("0.5 0.2\n0.4\n", {.layout = ItemLayout::list}), "5 2 4 in 10");
  EXPECT_TRUE(is_refusal(items("0.5\n", {.instance = "a"}), "--instance"));
  EXPECT_TRUE(is_refusal(items(""), "no data"));
}

TEST(ReadItems, Bpplib) {
  for (const char* bytes :
       {"3\n100\n70\n30\n30\n", "3\r\n100\r\n70\r\n30\r\n30", "3 100\n70\n30\n30\n",
        "3\n100\n70 30 30\n", "2\n100\n70\t1\n30\t2\n"}) {
    EXPECT_EQ(items(bytes), "70 30 30 in 100") << bytes;
    EXPECT_EQ(items(bytes, {.capacity = 100}), "70 30 30 in 100") << bytes;
  }
  for (const ItemOptions& options : {ItemOptions{}, {.capacity = 100}}) {
    EXPECT_TRUE(is_refusal(items("4\n100\n70\n30\n", options), "line 4: the file ends after 2"));
  }
  EXPECT_TRUE(is_refusal(items("2\n100\n70\n130\n"), "line 4: the weight 130"));
  EXPECT_TRUE(is_refusal(items("1\n100\n70 1e18\n"), "line 3: a demand"));
}

TEST(ReadItems, AsksWhenAListCouldBeBpplib) {
  EXPECT_EQ(items("2, 9, 4, 5", {.capacity = 10}), "2 9 4 5 in 10");
  const char* bytes = "2\n9\n4\n5\n";
  EXPECT_TRUE(is_refusal(items(bytes, {.capacity = 10}), "--layout"));
  EXPECT_EQ(items(bytes, {.capacity = 10, .layout = ItemLayout::list}), "2 9 4 5 in 10");
  EXPECT_EQ(items(bytes, {.capacity = 10, .layout = ItemLayout::bpplib}), "4 5 in 10");
}

constexpr std::string_view kTwoInstances = "2\n a\n 10 2 1\n4\n6\n B\n 10.0 3 2\n3.5\n6.5\n1\n";

TEST(ReadItems, OrLibrary) {
  EXPECT_EQ(items(kTwoInstances, {.instance = "a"}), "4 6 in 10");
  EXPECT_EQ(items(kTwoInstances, {.instance = "b"}), "35 65 10 in 100");
  EXPECT_EQ(items(kTwoInstances, {.capacity = 7, .instance = "a"}), "4 6 in 7");
  EXPECT_EQ(items("A title\n1\r\nx\r\n10,2,1\r\n4,,\r\n6,,\r\n"), "4 6 in 10");
  EXPECT_EQ(items("1\nx\n10 3 1\n4,5\n1,5\n2,5\n"), "45 15 25 in 100");
  EXPECT_EQ(items("x\n10 2 1\n4\n6\n"), "4 6 in 10");
  EXPECT_TRUE(is_refusal(items(kTwoInstances), "'a' and 'B'; choose one with --instance"));
  EXPECT_TRUE(is_refusal(items(kTwoInstances, {.instance = "c"}), "none is named 'c'"));
  EXPECT_TRUE(is_refusal(items("1\nx\n10 2 1\n4\n11\n"), "line 5: the weight 11"));
  EXPECT_TRUE(is_refusal(items("1\nx\n10 2 1\n4\n5\n6\n"), "line 6"));
  EXPECT_TRUE(is_refusal(items("2\nx\n10 2 1\n4\ny\n10 1 1\n5\n"), "line 5: 'y' stands after 1"));
}

TEST(ReadItems, RefusesOrLibraryCutAtAnyLine) {
  std::size_t line = 0;
  for (std::size_t end = 1; end < kTwoInstances.size(); ++end) {
    if (kTwoInstances[end - 1] != '\n' || ++line < 3) continue;
    EXPECT_TRUE(is_refusal(items(kTwoInstances.substr(0, end), {.instance = "a"}),
                           fmt::format("line {}: the file", line)));
  }
  EXPECT_EQ(line, 9);
}

TEST(ReadItems, WordsCountCharacters) {
  EXPECT_EQ(words("\xEF\xBB\xBF"
                  "café\r\n\r\nto be\tnaïvely"),
            "4 2 2 7 in 7");
  EXPECT_EQ(words("to be", 23), "2 2 in 23");
  EXPECT_TRUE(is_refusal(words("to\nbee\n", 2), "line 2: a word of 3"));
  EXPECT_TRUE(is_refusal(words("to\ncaf\xE9\n"), "line 2: this is not UTF-8"));
  EXPECT_TRUE(is_refusal(words(" \n"), "no words"));
}

TEST(ReadItems, FileSizesComeInTheOrderOfTheirPaths) {
  namespace fs = std::filesystem;
  const fs::path folder = fmt::format("{}sizes_{}", testing::TempDir(), getpid());
  fs::create_directories(folder / "b");
  for (const auto& [name, bytes] :
       {std::pair("c", "1"), {"a", "123"}, {"b/x", "12345"}, {"d", ""}}) {
    std::ofstream(folder / name) << bytes;
  }
  fs::create_directory_symlink(folder, folder / "loop");
  fs::create_symlink(folder / "a", folder / "link");
  EXPECT_EQ(text_of(read_file_sizes(folder, {})), "3 5 1 in 5");
  EXPECT_THROW(read_file_sizes(folder, {.capacity = 4}), BadInput);
  fs::remove_all(folder);
  EXPECT_EQ(text_of(read_file_sizes(SampleFile("2\n5000000000\n0\n7\n").path(), {})),
            "2 5000000000 7 in 5000000000");
}

}  // namespace
}  // namespace foata
