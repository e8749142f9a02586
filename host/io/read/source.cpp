#include "host/io/read/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "foata/core/error.hpp"

namespace foata {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

void require_within_byte_limit(const Source& source, std::size_t size) {
  if (size > max_input_bytes) {
    refuse(source.name, 0, fmt::format("larger than the limit of {} GiB", max_input_bytes >> 30));
  }
}

void append_stream(std::FILE* stream, Source& source) {
  std::array<char, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    require_within_byte_limit(source, source.bytes.size() + count);
    source.bytes.append(block.data(), count);
  }
  if (std::ferror(stream) != 0) refuse(source.name, 0, std::strerror(errno));
}

thread_local std::vector<Source> lent_sources;
thread_local SourceWatch::Viewer current_viewer;

Source load_file(const std::string& path) {
  const auto lent = std::ranges::find(lent_sources, path, &Source::name);
  if (lent != lent_sources.end()) return *lent;
  Source source{path == "-" ? "standard input" : path, {}};
  if (path == "-") {
    append_stream(stdin, source);
    return source;
  }
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(path, 0, std::strerror(errno));
  std::error_code has_no_size;  // as a pipe
  const std::size_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) {
    require_within_byte_limit(source, size);
    source.bytes.reserve(size);
  }
  append_stream(file.get(), source);
  return source;
}

}  // namespace

LentSources::LentSources(std::vector<Source> sources)
    : outer_(std::exchange(lent_sources, std::move(sources))) {}

LentSources::~LentSources() { lent_sources = std::move(outer_); }

SourceWatch::SourceWatch(Viewer viewer)
    : outer_(std::exchange(current_viewer, std::move(viewer))) {}

SourceWatch::~SourceWatch() { current_viewer = std::move(outer_); }

Source read_source(const std::string& path) {
  Source source = load_file(path);
  if (current_viewer) current_viewer(source);
  return source;
}

void refuse(std::string_view file, std::size_t line, std::string_view cause) {
  if (file.empty()) throw BadInput(std::string(cause));
  if (line == 0) throw BadInput(fmt::format("{}: {}", file, cause));
  throw BadInput(fmt::format("{}, line {}: {}", file, line, cause));
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  const auto splits_a_character = [&] { return (text[length] & 0xC0) == 0x80; };
  while (length > 0 && length < text.size() && splits_a_character()) --length;
  std::string shown(text.substr(0, length));
  for (char& c : shown) {
    if (static_cast<unsigned char>(c) < ' ') c = '?';
  }
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace foata
