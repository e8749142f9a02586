#include "host/theory/markov/classes.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <limits>
#include <numeric>
#include <string>
#include <utility>

#include "foata/core/error.hpp"

namespace foata::markov {
namespace {

constexpr std::uint32_t kUnseen = std::numeric_limits<std::uint32_t>::max();

// Boost's search keeps its own stack, so long paths are safe.
std::vector<std::uint32_t> strong_component_of_each_state(const Chain& chain) {
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, std::uint32_t, std::size_t>;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  edges.reserve(chain.transitions.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) edges.emplace_back(state, step.to);
  }
  const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), chain.size());
  std::vector<std::uint32_t> component(chain.size());
  boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  return component;
}

void find_closure_and_periods(const Chain& chain, Classes& classes) {
  std::vector<std::uint32_t> depth(chain.size(), kUnseen);
  std::vector<std::uint32_t> queue;
  for (StateClass& state_class : classes.all) {
    state_class.closed = true;
    queue.assign(1, state_class.states.front());
    depth[queue.front()] = 0;
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const std::uint32_t state = queue[head];
      for (const Transition& step : chain.row(state)) {
        if (classes.index_of_state[step.to] != classes.index_of_state[state]) {
          state_class.closed = false;
        } else if (depth[step.to] == kUnseen) {
          depth[step.to] = depth[state] + 1;
          queue.push_back(step.to);
        } else if (state_class.period != 1) {
          state_class.period = std::gcd(state_class.period, depth[state] + 1 - depth[step.to]);
        }
      }
    }
  }
}

}  // namespace

std::size_t Classes::closed_count() const {
  return static_cast<std::size_t>(std::ranges::count_if(all, &StateClass::closed));
}

bool Classes::strongly_mixing() const { return all.size() == 1 && has_unique_limit(); }

bool Classes::has_unique_limit() const {
  return closed_count() == 1 && std::ranges::find_if(all, &StateClass::closed)->period == 1;
}

Classes classify(const Chain& chain) {
  Classes classes{.all = {}, .index_of_state = strong_component_of_each_state(chain)};
  std::vector<std::uint32_t> index_of_component(chain.size(), kUnseen);
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    std::uint32_t& index = index_of_component[classes.index_of_state[state]];
    if (index == kUnseen) {
      index = static_cast<std::uint32_t>(classes.all.size());
      classes.all.emplace_back();
    }
    classes.index_of_state[state] = index;
    classes.all[index].states.push_back(state);
  }
  find_closure_and_periods(chain, classes);
  return classes;
}

std::vector<Role> roles_for(const Chain& chain, std::span<const std::uint32_t> targets) {
  if (targets.empty() || std::ranges::max(targets) >= chain.size()) {
    throw BadInput("the targets must be one or more of the " + std::to_string(chain.size()) +
                   " states");
  }
  std::vector<Role> roles(chain.size(), Role::kUndecided);
  for (const std::uint32_t state : targets) roles[state] = Role::kTarget;
  const auto is_target = [&](std::uint32_t state) { return roles[state] == Role::kTarget; };
  for (const StateClass& state_class : classify(chain).all) {
    if (!state_class.closed || std::ranges::any_of(state_class.states, is_target)) continue;
    for (const std::uint32_t state : state_class.states) roles[state] = Role::kTrap;
  }
  return roles;
}

}  // namespace foata::markov
