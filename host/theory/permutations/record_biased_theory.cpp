#include "host/theory/permutations/record_biased_moments.hpp"
#include "host/theory/permutations/theories.hpp"

namespace foata {
namespace {

class RecordBiasedTheory final : public Theory {
 public:
  RecordBiasedTheory(std::uint64_t n, double theta) : n_(n), theta_(theta) {}

  std::optional<Moments> moments(std::string_view statistic) const override {
    if (statistic == "records") return record_biased::records(n_, theta_);
    if (statistic == "descents") return record_biased::descents(n_, theta_);
    if (statistic == "inversions") return record_biased::inversions(n_, theta_);
    if (statistic == "first") return record_biased::first(n_, theta_);
    return std::nullopt;
  }

 private:
  std::uint64_t n_;
  double theta_;
};

}  // namespace

std::unique_ptr<Theory> record_biased_theory(std::uint64_t n, double theta) {
  return std::make_unique<RecordBiasedTheory>(n, theta);
}

}  // namespace foata
