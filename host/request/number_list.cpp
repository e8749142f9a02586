#include "host/request/number_list.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace foata {

std::vector<std::string> list_entries(const std::string& text) {
  std::string list = boost::trim_copy(text);
  const bool is_tuple = list.starts_with('(') && list.find(')') + 1 == list.size();
  if (is_tuple || (list.starts_with('[') && list.ends_with(']'))) {
    list = boost::trim_copy(list.substr(1, list.size() - 2));
  }
  std::vector<std::string> entries;
  if (list.find_first_of(",;") != std::string::npos) {
    boost::split(entries, list, boost::is_any_of(",;"));
  } else if (list.find_first_not_of("0123456789. ") == std::string::npos) {
    boost::split(entries, list, boost::is_space(), boost::token_compress_on);
  } else {
    entries = {list};
  }
  for (std::string& entry : entries) boost::trim(entry);
  return entries;
}

std::vector<double> parse_reals(std::string_view option, const std::string& text,
                                const RealRange& range, const Variables& variables) {
  std::vector<double> values;
  for (const std::string& entry : list_entries(text)) {
    values.push_back(parse_real(option, entry, range, variables));
  }
  return values;
}

}  // namespace foata
