// The textbook steps of each chain.
#pragma once

#include <algorithm>
#include <functional>

#include "foata/models/chains/markov.hpp"
#include "host/reference/chains/trajectory.hpp"
#include "host/theory/lists/orders.hpp"
#include "host/theory/markov/classes.hpp"

namespace foata::reference {

class MarkovWalker final : public Walker {
 public:
  using Draw = std::function<uint32_t(uint32_t state, uint64_t fraction)>;
  using Roles = std::span<const markov::Role>;

  // The roles are those for hitting the targets, and for returning to the start.
  MarkovWalker(Draw draw, uint32_t start, Roles hitting, Roles returning)
      : draw_(std::move(draw)), state_(start), hitting_(hitting), returning_(returning) {}

  void step(uint64_t fraction) override {
    state_ = draw_(state_, fraction);
    has_moved_ = true;
  }

  uint32_t mark(uint32_t number) const override {
    if (number == MarkovWalk::kState) return state_ + 1;
    if (number == MarkovWalk::kReturn && !has_moved_) return 0;
    return role(number) == markov::Role::kTarget;
  }

  uint32_t place() const override { return state_; }
  bool is_hopeless(uint32_t mark) const override { return role(mark) == markov::Role::kTrap; }

 private:
  markov::Role role(uint32_t mark) const {
    return (mark == MarkovWalk::kReturn ? returning_ : hitting_)[state_];
  }

  Draw draw_;
  uint32_t state_;
  Roles hitting_;
  Roles returning_;
  bool has_moved_ = false;
};

class ListWalker final : public Walker {
 public:
  using Draw = std::function<uint32_t(uint64_t fraction)>;

  ListWalker(Draw draw, lists::Order start, bool transposes)
      : draw_(std::move(draw)), order_(std::move(start)), transposes_(transposes) {}

  void step(uint64_t fraction) override {
    const auto found = std::ranges::find(order_, draw_(fraction));
    cost_ = static_cast<uint32_t>(found - order_.begin()) + 1;
    if (cost_ > 1) std::rotate(transposes_ ? found - 1 : order_.begin(), found, found + 1);
  }

  uint32_t mark(uint32_t /*number*/) const override { return cost_; }
  uint32_t place() const override { return lists::order_rank(order_); }
  const lists::Order& order() const { return order_; }

 private:
  Draw draw_;
  lists::Order order_;
  bool transposes_;
  uint32_t cost_ = 0;
};

}  // namespace foata::reference
