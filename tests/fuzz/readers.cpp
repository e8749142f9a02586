// Feeds each of the project's readers whatever libFuzzer makes up; tests/fuzz/run builds it. A
// reader may refuse its input with BadInput, and do nothing else.
#include <array>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/io/read/chain.hpp"
#include "host/io/read/cities.hpp"
#include "host/io/read/item_list.hpp"
#include "host/io/read/labels.hpp"
#include "host/io/read/permutations.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/cell_text.hpp"
#include "host/ledger/checksum.hpp"
#include "host/verify/stored_rulings.hpp"

namespace foata {
namespace {

constexpr const char* kFile = "<fuzz>";

// The checksum would turn nearly every input away at the door, so it is put right.
std::string with_checksum(const std::string& bytes) {
  Json document = Json::parse(bytes, nullptr, false);
  if (!document.contains("ledger") || !document["ledger"].is_object()) return bytes;
  Json& ledger = document["ledger"];
  ledger.erase("checksum");
  ledger["checksum"] = checksum_of({ledger.dump()});
  return document.dump();
}

void read_ledger() {
  const LentSources lent({{kFile, with_checksum(read_source(kFile).bytes)}});
  const Account account = read_account(kFile).account;
  for (const auto& [index, rows] : account.findings.by_claim) ruling_of(rows);
  for (const auto& [key, run] : account.runs) {
    describe_ranges(run.gaps());
    merge_cell_texts(run.cells, run.cells, 2 * run.bins.size());
    const TallyLayout layout(run.bins, false, 0);
    Tally tally(layout);
    add_cell_text(layout, run.cells, tally);
  }
}

constexpr std::array<void (*)(), 9> kReaders{
    read_ledger,
    [] { read_chain(kFile, {.normalize = true}); },
    [] { read_permutations(kFile); },
    [] { read_permutations(kFile, {.raw = true}); },
    [] { read_labels(kFile); },
    [] { read_items(kFile); },
    [] { read_word_lengths(kFile, {}); },
    [] { tsp::read_cities(kFile); },
    [] {
      const LentSources lent({{"square", "a b 1\nb c 1\nc d 1\nd a 1\n"}, read_source(kFile)});
      tsp::read_tour(kFile, tsp::read_cities("square"));
    }};

}  // namespace
}  // namespace foata

// The first byte picks the reader.
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  using namespace foata;
  if (size == 0) return 0;
  const LentSources lent({{kFile, std::string(data + 1, data + size)}});
  try {
    kReaders[static_cast<unsigned>(data[0] - '0') % kReaders.size()]();
  } catch (const BadInput&) {
    return 0;
  }
  return 0;
}
