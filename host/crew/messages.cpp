#include "host/crew/messages.hpp"

#include <fmt/format.h>

#include <cstring>
#include <type_traits>
#include <utility>

#include "foata/core/error.hpp"

namespace foata {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

// Each message lists its members once, in `carry`, for both directions. All ranks run one build.
struct Encoder {
  std::string bytes;

  template <Plain T>
  void operator()(T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void operator()(std::string& text) {
    uint64_t size = text.size();
    (*this)(size);
    bytes += text;
  }
};

struct Decoder {
  std::string_view bytes;

  std::string_view take(uint64_t size) {
    if (size > bytes.size()) throw Fault("the ranks run different builds of foata");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  }
  template <Plain T>
  void operator()(T& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void operator()(std::string& text) {
    uint64_t size = 0;
    (*this)(size);
    text = take(size);
  }
};

template <class Coder, class T>
void carry(Coder& coder, std::vector<T>& list) {
  uint64_t size = list.size();
  coder(size);
  list.resize(size);
  for (T& element : list) coder(element);
}

template <class Coder>
void carry(Coder& coder, std::map<std::string, std::string>& map) {
  std::vector<std::string> flat;
  for (const auto& [name, text] : map) flat.insert(flat.end(), {name, text});
  carry(coder, flat);
  for (std::size_t k = 0; k + 1 < flat.size(); k += 2) map[flat[k]] = flat[k + 1];
}

enum class FailureKind : uint32_t { none, bad_input, check_failed, fault };

std::pair<FailureKind, std::string> describe(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
    return {};
  } catch (const BadInput& error) {
    return {FailureKind::bad_input, error.what()};
  } catch (const CheckFailed& error) {
    return {FailureKind::check_failed, error.what()};
  } catch (const std::bad_alloc&) {
    return {FailureKind::fault, "out of memory"};
  } catch (const std::exception& error) {
    return {FailureKind::fault, error.what()};
  } catch (...) {
    return {FailureKind::fault, "it was stopped"};
  }
}

template <class Coder>
void carry(Coder& coder, ReportMessage& message) {
  WorkerReport& report = message.report;
  Sampling& sampling = report.sampling;
  auto [kind, cause] = describe(report.failure);
  const auto all = [&](auto&... members) { (coder(members), ...); };
  all(message.job, report.worker, kind, cause, report.range, report.cells, report.seconds,
      report.granule, report.best_batch, sampling.backend, sampling.hardware, sampling.seconds);
  if (kind == FailureKind::none) return;
  cause = fmt::format("rank {}: {}", report.worker, cause);
  report.failure = kind == FailureKind::bad_input      ? std::make_exception_ptr(BadInput(cause))
                   : kind == FailureKind::check_failed ? std::make_exception_ptr(CheckFailed(cause))
                                                       : std::make_exception_ptr(Fault(cause));
}

template <class Coder>
void carry(Coder& coder, JobMessage& message) {
  Request& request = message.request;
  const auto all = [&](auto&... members) { (coder(members), ...); };
  all(message.job, message.assignment, request.model, request.covariances, request.samples,
      request.first_sample, request.seed, request.execution);
  for (auto* map : {&request.parameters, &request.estimator, &request.versus, &message.inputs})
    carry(coder, *map);
  carry(coder, request.statistics);
  carry(coder, message.bins);
}

template <class Coder, Plain T>
void carry(Coder& coder, T& message) {
  coder(message);
}

}  // namespace

std::string encode(AnyMessage message) {
  Encoder encoder;
  uint64_t index = message.index();
  encoder(index);
  std::visit([&](auto& held) { carry(encoder, held); }, message);
  return std::move(encoder.bytes);
}

AnyMessage decode(const std::string& bytes) {
  Decoder decoder{bytes};
  uint64_t index = 0;
  decoder(index);
  AnyMessage message =
      std::array<AnyMessage, 4>{JobMessage{}, OrderMessage{}, ReportMessage{}, SignalMessage{}}.at(
          index);
  std::visit([&](auto& held) { carry(decoder, held); }, message);
  return message;
}

}  // namespace foata
