// From the program's JSON documents to figures: the one path of --plot and of `foata plot`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "host/plot/figure.hpp"

namespace foata::plot {

using Json = nlohmann::ordered_json;

// One or more, all of one format.
using Documents = std::vector<Json>;
// The panels that the user chose by name; empty for all.
using Selection = std::vector<std::string>;

// Throws BadInput if the documents cannot be drawn, or not together.
Figure figure_of(const Documents& documents, const Selection& selection = {});

// The drawings, one for each format. They read with Json::at, and figure_of reports what is amiss.
Figure draw_results(const Documents& documents, const Selection& selection);
Figure draw_sweep(const Documents& documents, const Selection& selection);
Figure draw_exploration(const Documents& documents, const Selection& selection);
Figure draw_estimators(const Documents& documents, const Selection& selection);
Figure draw_verify(const Documents& documents, const Selection& selection);
Figure draw_bench(const Documents& documents, const Selection& selection);

// The names to draw, in order. Throws BadInput if one is selected that is not available.
std::vector<std::string> select(const std::vector<std::string>& available,
                                const Selection& selection);

// The index of `name`, which is added if it is new.
std::size_t index_of(const std::string& name, std::vector<std::string>& names);

// A null is NaN, and a member that is absent is NaN or empty.
double number_at(const Json& object, const std::string& name);
std::vector<double> numbers_at(const Json& object, const std::string& name);

// With the words theta, lambda, alpha and beta as Greek letters.
std::string with_symbols(const std::string& text);

}  // namespace foata::plot
