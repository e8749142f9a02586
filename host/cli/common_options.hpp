// The options that several commands share, and what they mean.
#pragma once

#include <initializer_list>
#include <span>

#include "host/cli/command.hpp"
#include "host/request/request.hpp"

namespace foata::cli {

// Picks from: samples, stats, covariance, seed, first-sample, time-limit, target-error, backend,
// threads, simd, check, json, output, plot. Then come the command's own.
std::vector<Option> options(std::initializer_list<std::string_view> common,
                            const std::vector<Option>& own = {});

// Adds those of variance reduction, of which `versus` is repeatable.
std::vector<Option> with_estimators(std::vector<Option> options);

// Throws BadInput.
Request make_request(const Arguments& arguments);

// Such as 30, 5m or 2h. Throws BadInput.
double parse_seconds(std::string_view option, std::string text);

// The index of an option's text among `names`, or BadInput.
std::size_t parse_choice(std::string_view option, const std::string& text,
                         std::span<const std::string_view> names);

}  // namespace foata::cli
