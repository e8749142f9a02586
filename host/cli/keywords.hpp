// A command's options and a model's parameters, named as keywords of a function: burn_in for
// --burn-in.
#pragma once

#include "host/cli/command.hpp"

namespace foata::cli {

// Several texts make a list, or repeat an option that may be repeated. A flag has none.
using Keywords = std::map<std::string, std::vector<std::string>>;

// These two throw BadInput.
Command find_command(const std::string& name);
Arguments arguments_from(const Command& command, const std::string& model,
                         const Keywords& keywords);

// A line for each option of the command.
std::vector<std::string> describe_keywords(const std::string& command);

}  // namespace foata::cli
