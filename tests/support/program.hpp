// Runs the foata program as a user would, in a folder of the test's own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "host/io/result_json.hpp"

namespace foata::test {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

class ProgramTest : public testing::Test {
 protected:
  ProgramTest();
  ~ProgramTest() override;

  // A bash command line, in which `foata` is the program beside the test binary.
  Outcome shell(const std::string& command) const;
  // Expects the command to succeed, and parses what it prints under --json.
  Json json_of(const std::string& command) const;
  // Expects exit code 2, no output, and one line on standard error that holds each of `words`.
  void expect_refusal(const std::string& command, std::initializer_list<std::string> words) const;

  std::string read(const std::string& name) const;
  void write(const std::string& name, const std::string& text) const;
  std::vector<std::string> files() const;

 private:
  std::filesystem::path root_;
};

}  // namespace foata::test
