#include "host/theory/markov/elimination.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <string>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/markov/dense_elimination.hpp"

namespace foata::markov {
namespace {

// The core counts as dense once its cheapest state touches one entry in this many.
constexpr std::uint64_t kDenseAdvantage = 64;

[[noreturn]] void refuse_as_too_entangled(std::uint64_t states_left) {
  throw BadInput("the chain is too large to solve exactly: " + std::to_string(states_left) +
                 " states remain, with no prospect of keeping to " + std::to_string(kMostFill) +
                 " new entries and " + std::to_string(kMostSparseWork) +
                 " multiply-adds, and at most " + std::to_string(kLargestCore) +
                 " can be solved as a dense matrix; simulate it instead");
}

Magnitude weighted_sum(std::span<const Link> links, const std::vector<Magnitude>& values) {
  Magnitude sum;
  for (const Link& link : links) sum.add_product(link.weight, values[link.state]);
  return sum;
}

void spread(Magnitude amount, std::span<const Link> links, std::vector<Magnitude>& values) {
  if (amount.is_zero()) return;
  for (const Link& link : links) values[link.state].add_product(link.weight, amount);
}

}  // namespace

// The chain watched only on the states not yet eliminated, without its loops.
class Elimination::Remainder {
 public:
  Remainder(const Chain& chain, const std::vector<bool>& inside)
      : present_(inside),
        rows_(chain.size()),
        columns_(chain.size()),
        queued_cost_(chain.size(), kNotQueued) {
    for (std::uint32_t state = 0; state < chain.size(); ++state) {
      if (!inside[state]) continue;
      ++size_;
      rows_[state].reserve(chain.row(state).size());
      for (const Transition& step : chain.row(state)) {
        add(state, inside[step.to] ? step.to : outside(), Magnitude(step.probability));
      }
    }
    fill_ = 0;
    for (const std::uint32_t state : states()) enqueue(state);
  }

  std::vector<std::uint32_t> states() const {
    std::vector<std::uint32_t> states;
    for (std::uint32_t state = 0; state < outside(); ++state) {
      if (present_[state]) states.push_back(state);
    }
    return states;
  }

  std::vector<Link> take_row(std::uint32_t state) { return rows_[state].take_all(); }

  // Eliminates states until the rest are better treated as dense.
  void thin_out(Elimination& elimination) {
    while (size_ > 0) {
      const auto [queued_cost, state] = queue_.top();
      queue_.pop();
      if (!present_[state] || queued_cost != queued_cost_[state]) continue;
      if (queued_cost < cost(state)) {
        queued_cost_[state] = kNotQueued;
        enqueue(state);
        continue;
      }
      work_ += queued_cost;
      const bool exhausted = work_ > kMostSparseWork || fill_ > kMostFill;
      if (size_ > kLargestCore && (exhausted || is_hopeless(queued_cost))) {
        refuse_as_too_entangled(size_);
      }
      if (size_ <= kLargestCore && (exhausted || queued_cost * kDenseAdvantage >= size_ * size_)) {
        return;
      }
      eliminate(state, elimination);
    }
  }

 private:
  struct Column {
    std::vector<std::uint32_t> sources;  // some may have been eliminated
    std::uint32_t size = 0;
  };
  static constexpr std::uint64_t kNotQueued = std::numeric_limits<std::uint64_t>::max();
  using Candidate = std::pair<std::uint64_t, std::uint32_t>;

  std::uint32_t outside() const { return static_cast<std::uint32_t>(rows_.size()); }

  std::uint64_t cost(std::uint32_t state) const {
    return std::uint64_t{columns_[state].size} * rows_[state].size();
  }

  // The least cost tends to rise, so it foretells the work of coming down to the core.
  bool is_hopeless(std::uint64_t least_cost) const {
    return least_cost > (kMostSparseWork - work_) / (size_ - kLargestCore);
  }

  void enqueue(std::uint32_t state) {
    if (cost(state) >= queued_cost_[state]) return;
    queued_cost_[state] = cost(state);
    queue_.emplace(cost(state), state);
  }

  void add(std::uint32_t from, std::uint32_t to, Magnitude weight) {
    if (from == to || !rows_[from].add(to, weight) || to == outside()) return;
    columns_[to].sources.push_back(from);
    ++columns_[to].size;
    ++fill_;
  }

  void eliminate(std::uint32_t state, Elimination& elimination) {
    present_[state] = false;
    --size_;
    std::vector<Link> steps_out = take_row(state);
    // Filled in the order of another's slots, a hash table would cluster.
    std::ranges::sort(steps_out, {}, &Link::state);
    Magnitude moving;
    for (const Link& link : steps_out) moving += link.weight;
    for (Link& link : steps_out) link.weight = link.weight / moving;

    std::vector<Link> steps_in;
    const Column column = std::exchange(columns_[state], {});
    for (const std::uint32_t source : column.sources) {
      if (!present_[source]) continue;
      const Magnitude into = rows_[source].take(state);
      steps_in.push_back({source, into});
      for (const Link& link : steps_out) add(source, link.state, into * link.weight);
    }
    elimination.record(state, moving, steps_in, steps_out);

    for (const Link& link : steps_out) {
      if (link.state == outside()) continue;
      --columns_[link.state].size;
      enqueue(link.state);
    }
    for (const Link& link : steps_in) enqueue(link.state);
  }

  std::vector<bool> present_;
  std::vector<SparseRow> rows_;
  std::vector<Column> columns_;
  // A state is queued again as soon as its cost falls; a rise waits until it comes to the top.
  std::vector<std::uint64_t> queued_cost_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::uint64_t size_ = 0;
  std::uint64_t fill_ = 0;
  std::uint64_t work_ = 0;
};

Elimination::Elimination(const Chain& chain, const std::vector<bool>& inside)
    : outside_(chain.size()) {
  Remainder remainder(chain, inside);
  remainder.thin_out(*this);
  eliminate_core(remainder);
}

void Elimination::eliminate_core(Remainder& remainder) {
  const std::vector<std::uint32_t> core = remainder.states();
  std::vector<std::size_t> column_of(std::size_t{outside_} + 1, core.size());
  for (std::size_t k = 0; k < core.size(); ++k) column_of[core[k]] = k;
  BasicMatrix<Magnitude> steps(core.size(), core.size() + 1);
  for (std::size_t k = 0; k < core.size(); ++k) {
    for (const Link& link : remainder.take_row(core[k])) {
      steps[k][column_of[link.state]] = link.weight;
    }
  }

  const std::vector<Magnitude> moving = eliminate_dense(steps);
  links_.reserve(links_.size() + core.size() * core.size());
  for (std::size_t k = 0; k < core.size(); ++k) {
    std::vector<Link> steps_in;
    std::vector<Link> steps_out;
    for (std::size_t later = k + 1; later < core.size(); ++later) {
      steps_in.push_back({core[later], steps[later][k]});
      steps_out.push_back({core[later], steps[k][later]});
    }
    record(core[k], moving[k], steps_in, steps_out);
  }
}

void Elimination::record(std::uint32_t state, Magnitude moving, std::span<const Link> steps_in,
                         std::span<const Link> steps_out) {
  const auto append = [&](std::span<const Link> links) {
    const std::size_t first = links_.size();
    for (const Link& link : links) {
      if (link.state != outside_ && !link.weight.is_zero()) links_.push_back(link);
    }
    return first;
  };
  pivots_.push_back({state, moving, append(steps_in), append(steps_out), links_.size()});
}

std::span<const Link> Elimination::inward(const Pivot& pivot) const {
  return {links_.data() + pivot.first_inward, links_.data() + pivot.first_outward};
}

std::span<const Link> Elimination::outward(const Pivot& pivot) const {
  return {links_.data() + pivot.first_outward, links_.data() + pivot.end};
}

std::vector<Magnitude> Elimination::total_reward(std::vector<Magnitude> reward) const {
  for (const Pivot& pivot : pivots_) {
    reward[pivot.state] = reward[pivot.state] / pivot.moving;
    spread(reward[pivot.state], inward(pivot), reward);
  }
  std::vector<Magnitude> total(reward.size());
  for (std::size_t turn = pivots_.size(); turn-- > 0;) {
    const Pivot& pivot = pivots_[turn];
    total[pivot.state] = reward[pivot.state] + weighted_sum(outward(pivot), total);
  }
  return total;
}

std::vector<Magnitude> Elimination::visits(std::vector<Magnitude> start) const {
  for (const Pivot& pivot : pivots_) spread(start[pivot.state], outward(pivot), start);
  std::vector<Magnitude> total(start.size());
  for (std::size_t turn = pivots_.size(); turn-- > 0;) {
    const Pivot& pivot = pivots_[turn];
    total[pivot.state] = (start[pivot.state] + weighted_sum(inward(pivot), total)) / pivot.moving;
  }
  return total;
}

}  // namespace foata::markov
