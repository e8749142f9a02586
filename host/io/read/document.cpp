#include "host/io/read/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "host/io/read/source.hpp"

namespace foata {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kNewestVersion = 1;  // of every format
constexpr std::size_t kMostValues = 40'000'000;
constexpr std::size_t kMostDepth = 32;
// An object is searched from its start for each member that it gains. This allows one of 28,000.
constexpr std::size_t kMostSearched = 400'000'000;

// Builds a document, and refuses it as soon as it is malformed or out of all proportion.
class Builder final : public nlohmann::json_sax<Json> {
 public:
  Builder(const Source& source, std::span<const std::string_view> members, Json& document)
      : source_(source), members_(members), next_(&document) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    Json* object = open_.back();
    const bool is_wanted =
        open_.size() > 1 || members_.empty() || std::ranges::count(members_, name) > 0;
    next_ = nullptr;
    if (object == nullptr || !is_wanted) return true;
    searched_ += object->size();
    if (searched_ > kMostSearched) refuse(source_.name, 0, "its objects have too many members");
    next_ = &(*object)[name];
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    refuse(source_.name, 0,
           position > source_.bytes.size()
               ? "the document is cut short"
               : fmt::format("not a foata document: the JSON breaks at byte {}", position));
  }

 private:
  void require_at_most(std::size_t count, std::size_t limit, std::string_view things) const {
    if (count > limit)
      refuse(source_.name, 0, fmt::format("more than the limit of {} {}", limit, things));
  }

  // Where the next value goes; null if it is not kept.
  Json* place() {
    require_at_most(++values_, kMostValues, "values");
    if (open_.empty()) return next_;
    Json* holder = open_.back();
    return holder == nullptr ? nullptr : holder->is_array() ? &holder->emplace_back() : next_;
  }

  template <class Value>
  bool add(const Value& value) {
    if (Json* json = place()) *json = value;
    return true;
  }

  bool open(Json::value_t type) {
    open_.push_back(place());
    require_at_most(open_.size(), kMostDepth, "levels of nesting");
    if (open_.back() != nullptr) *open_.back() = Json(type);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  const Source& source_;
  std::span<const std::string_view> members_;
  Json* next_;
  std::vector<Json*> open_;
  std::size_t values_ = 0;
  std::size_t searched_ = 0;
};

}  // namespace

Json read_document(const std::string& path, std::initializer_list<std::string_view> members) {
  const Source source = read_source(path);
  if (source.bytes.empty()) refuse(source.name, 0, "the file is empty");
  Json document;
  Builder builder(source, members, document);
  Json::sax_parse(source.bytes, &builder);
  const auto format = document.find("format");
  if (format == document.end() || !format->is_string() ||
      !format->get<std::string>().starts_with("foata-")) {
    refuse(source.name, 0, "not a foata document; save one with -o FILE or --json");
  }
  if (const Json version = document.value("version", Json(kNewestVersion));
      version != kNewestVersion) {
    refuse(source.name, 0,
           fmt::format("its format has version {}, which needs a newer foata; this one reads {}",
                       excerpt(version.dump()), kNewestVersion));
  }
  return document;
}

}  // namespace foata
