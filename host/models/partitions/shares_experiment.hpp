// The host's side of the diffusions on the simplex: their parameters, clocks and statistics.
#pragma once

#include "foata/models/partitions/shares.hpp"
#include "host/models/partitions/diffusion_steps.hpp"
#include "host/theory/partitions/wright_fisher.hpp"

namespace foata {

// --start, --weights, --time, --clock, --triangle, --steps, --observe and --path.
std::vector<ParameterInfo> shares_parameters(const RealRange& weights, const std::string& own_clock,
                                             const std::string& steps_help);
std::vector<StatisticInfo> shares_statistics();

// Throws BadInput.
WrightFisherLaw wright_fisher_law(const Parameters& parameters, const RealRange& weights);

// --time, as a chain time.
double chain_time(const Parameters& parameters);

class SharesExperiment : public ProcessExperiment {
 public:
  const WrightFisherTheory& theory() const final { return theory_; }
  std::optional<std::vector<std::string>> default_statistics() const final;
  ValueRange range_of(std::string_view statistic) const final;
  uint64_t reference_bytes() const final { return 0; }
  void complete(Result& result) const override;

 protected:
  SharesExperiment(const Parameters& parameters, const WrightFisherLaw& law, const Schedule& steps);

  const Shares& shares() const { return shares_; }
  // The tables of Shares, followed by these.
  std::vector<uint32_t> tables_with(std::span<const double> more) const;

 private:
  ObjectFormat state_format() const final;

  Shares shares_;
  WrightFisherTheory theory_;
  bool draws_triangle_;
};

}  // namespace foata
