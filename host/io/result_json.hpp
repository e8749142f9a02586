// The result format, which docs/results.md describes.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "host/models/result.hpp"

namespace foata {

using Json = nlohmann::ordered_json;

inline constexpr int kResultVersion = 1;

Json to_json(const Result& result);
// An integer where the statistic is one.
Json value_json(uint64_t reported, const ValueRange& range);

Json to_json(const Parameters& parameters);

Json ranges_json(const std::vector<SampleRange>& ranges);

// null if empty, and the string "Infinity" if infinite.
Json number_json(std::optional<double> value);

// The members that open every document: format, version and program.
Json document_header(std::string_view format, int version);

// Indented, but with each array of plain values on one line. NaN and infinity become null.
std::string to_text(const Json& document);

std::string_view program_version();

}  // namespace foata
