// The whole command line, for whatever starts it: the program, the Python package, or a user's own
// program with more models.
#pragma once

#include <string>
#include <vector>

namespace foata::cli {

// `words` follow the program's name. Returns the exit code.
int run_program(const std::vector<std::string>& words);

}  // namespace foata::cli
