#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/io/read/source.hpp"
#include "host/plot/documents.hpp"

namespace foata::plot {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1} << 28;
constexpr std::size_t kMostValues = 20'000'000;
constexpr std::size_t kMostMembers = 20'000;  // of one object, which is searched from its start
constexpr std::size_t kMostDepth = 32;

// Refuses a document that is malformed or out of all proportion, before any of it is built.
class Inspector final : public nlohmann::json_sax<Json> {
 public:
  explicit Inspector(const Source& source) : source_(source) {}

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& /*name*/) override {
    return at_most(++members_.back(), kMostMembers, "members in one object");
  }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    refuse(source_.name, 0,
           position > source_.bytes.size()
               ? "the document is cut short"
               : fmt::format("not a foata document: the JSON breaks at byte {}", position));
  }

 private:
  bool at_most(std::size_t count, std::size_t limit, std::string_view things) const {
    if (count > limit)
      refuse(source_.name, 0, fmt::format("more than the limit of {} {}", limit, things));
    return true;
  }
  bool count() { return at_most(++values_, kMostValues, "values"); }
  bool open() {
    members_.push_back(0);
    return count() && at_most(members_.size(), kMostDepth, "levels of nesting");
  }
  bool close() {
    members_.pop_back();
    return true;
  }

  const Source& source_;
  std::size_t values_ = 0;
  std::vector<std::size_t> members_;  // by open object or array
};

}  // namespace

Json read_document(const std::string& path) {
  const auto require_size = [&](std::size_t bytes) {
    if (bytes > kMostBytes)
      refuse(path, 0, fmt::format("larger than the limit of {} MiB", kMostBytes >> 20));
  };
  if (std::error_code unknown; std::filesystem::is_regular_file(path, unknown))
    require_size(std::filesystem::file_size(path));
  const Source source = read_source(path);
  require_size(source.bytes.size());
  if (source.bytes.empty()) refuse(source.name, 0, "the file is empty");

  Inspector inspector(source);
  Json::sax_parse(source.bytes, &inspector);
  Json document = Json::parse(source.bytes);
  const Json format = document.is_object() ? document.value("format", Json()) : Json();
  if (!format.is_string() || !format.get<std::string>().starts_with("foata-"))
    refuse(source.name, 0, "not a foata document; save one with -o FILE or --json");
  return document;
}

}  // namespace foata::plot
