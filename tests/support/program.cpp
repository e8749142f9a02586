#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace foata::test {

namespace fs = std::filesystem;

ProgramTest::ProgramTest() {
  std::string name = fs::temp_directory_path() / "foata-test-XXXXXX";
  root_ = mkdtemp(name.data());
  fs::create_directory(root_ / "work");
}

ProgramTest::~ProgramTest() { fs::remove_all(root_); }

Outcome ProgramTest::shell(const std::string& command) const {
  write("../script", command);
  const std::string line = fmt::format(
      "cd '{}/work' && PATH='{}':\"$PATH\" bash -o pipefail ../script </dev/null >../out 2>../err",
      root_.string(), fs::read_symlink("/proc/self/exe").parent_path().string());
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

Json ProgramTest::json_of(const std::string& command) const {
  const Outcome outcome = shell(command + " --json");
  EXPECT_EQ(outcome.code, 0) << command << '\n' << outcome.err;
  return Json::parse(outcome.out);
}

void ProgramTest::expect_refusal(const std::string& command,
                                 std::initializer_list<std::string> words) const {
  const Outcome outcome = shell(command);
  SCOPED_TRACE(command + '\n' + outcome.err);
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  for (const std::string& word : words)
    EXPECT_NE(outcome.err.find(word), std::string::npos) << word;
}

std::string ProgramTest::read(const std::string& name) const {
  std::ifstream file(root_ / "work" / name, std::ios::binary);
  return {std::istreambuf_iterator(file), {}};
}

void ProgramTest::write(const std::string& name, const std::string& text) const {
  std::ofstream(root_ / "work" / name, std::ios::binary) << text;
}

std::vector<std::string> ProgramTest::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(root_ / "work"))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace foata::test
