#include "host/models/tsp/graphs.hpp"

#include <lemon/dijkstra.h>
#include <lemon/euler.h>
#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>

namespace foata::tsp {
namespace {

using std::int64_t;
using std::uint32_t;
using Graph = lemon::SmartGraph;
using Weights = Graph::EdgeMap<int64_t>;
using Matching = lemon::MaxWeightedPerfectMatching<Graph, Weights>;

Graph::Node node(uint32_t number) { return Graph::nodeFromId(static_cast<int>(number)); }
uint32_t number_of(Graph::Node node) { return static_cast<uint32_t>(Graph::id(node)); }

void build(Graph& graph, uint32_t n, const std::vector<Edge>& edges) {
  for (uint32_t city = 0; city < n; ++city) graph.addNode();
  for (const auto& [one, other] : edges) graph.addEdge(node(one), node(other));
}

void make_distinct(std::vector<Edge>& edges) {
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
}

// Each node's lightest edges, and enough others for some perfect matching to exist.
std::vector<Edge> likely_edges(uint32_t n, const Weight& weight) {
  const uint32_t neighbours = std::min(n - 1, 6U);
  std::vector<Edge> edges;
  std::vector<std::pair<uint32_t, uint32_t>> row(n - 1);
  for (uint32_t one = 0; one < n; ++one) {
    // Ties go to the next nodes round a ring, so that they do not all fall on the first few.
    for (uint32_t gap = 1; gap < n; ++gap)
      row[gap - 1] = {weight(one, one + gap < n ? one + gap : one + gap - n), gap};
    std::partial_sort(row.begin(), row.begin() + neighbours, row.end());
    for (uint32_t k = 0; k < neighbours; ++k) {
      const uint32_t other = (one + row[k].second) % n;
      edges.emplace_back(std::minmax(one, other));
    }
    if (one % 2 == 1) edges.emplace_back(one - 1, one);
  }
  return edges;
}

// For each node, the edge that breaks the matching's dual solution most. With no such edge, the
// matching is optimal in the complete graph too.
std::vector<Edge> violated_edges(uint32_t n, const Weight& weight, const Matching& matching) {
  std::vector<std::vector<int>> blossoms_of(n);  // from the innermost out
  for (int blossom = 0; blossom < matching.blossomNum(); ++blossom) {
    for (Matching::BlossomIt member(matching, blossom); member != lemon::INVALID; ++member) {
      blossoms_of[number_of(member)].push_back(blossom);
    }
  }
  std::vector<Edge> edges;
  for (uint32_t one = 0; one < n; ++one) {
    std::pair<int64_t, uint32_t> worst{0, one};
    for (uint32_t other = one + 1; other < n; ++other) {
      int64_t slack = matching.nodeValue(node(one)) + matching.nodeValue(node(other)) +
                      Matching::dualScale * int64_t{weight(one, other)};
      for (auto own = blossoms_of[one].rbegin(), theirs = blossoms_of[other].rbegin();
           slack < 0 && own != blossoms_of[one].rend() && theirs != blossoms_of[other].rend() &&
           *own == *theirs;
           ++own, ++theirs) {
        slack += matching.blossomValue(*own);
      }
      worst = std::min(worst, {slack, other});
    }
    if (worst.first < 0) edges.emplace_back(one, worst.second);
  }
  return edges;
}

}  // namespace

std::vector<Edge> minimum_matching(uint32_t n, const Weight& weight) {
  for (std::vector<Edge> edges = likely_edges(n, weight);;) {
    make_distinct(edges);
    Graph graph;
    build(graph, n, edges);
    Weights profits(graph);
    for (Graph::EdgeIt edge(graph); edge != lemon::INVALID; ++edge) {
      profits[edge] = -int64_t{weight(number_of(graph.u(edge)), number_of(graph.v(edge)))};
    }
    Matching matching(graph, profits);
    matching.run();
    const std::vector<Edge> violated = violated_edges(n, weight, matching);
    edges.insert(edges.end(), violated.begin(), violated.end());
    if (!violated.empty()) continue;

    std::vector<Edge> pairs;
    for (uint32_t one = 0; one < n; ++one) {
      const uint32_t mate = number_of(matching.mate(node(one)));
      if (one < mate) pairs.emplace_back(one, mate);
    }
    return pairs;
  }
}

std::vector<uint32_t> shortcut_circuit(uint32_t n, const std::vector<Edge>& edges) {
  Graph graph;
  build(graph, n, edges);
  std::vector<uint32_t> tour;
  std::vector<bool> is_met(n);
  for (lemon::EulerIt<Graph> arc(graph, node(0)); arc != lemon::INVALID; ++arc) {
    const uint32_t city = number_of(graph.source(arc));
    if (!is_met[city]) tour.push_back(city);
    is_met[city] = true;
  }
  return tour;
}

void for_each_shortest_paths(
    uint32_t n, const std::vector<Edge>& edges, const std::vector<double>& weights,
    const std::function<void(uint32_t, const std::vector<double>&)>& visit) {
  Graph graph;
  build(graph, n, edges);
  Graph::EdgeMap<double> lengths(graph);
  for (Graph::EdgeIt edge(graph); edge != lemon::INVALID; ++edge) {
    lengths[edge] = weights[static_cast<std::size_t>(Graph::id(edge))];
  }
  lemon::Dijkstra<Graph, Graph::EdgeMap<double>> search(graph, lengths);
  std::vector<double> distances(n);
  for (uint32_t source = 0; source < n; ++source) {
    search.run(node(source));
    for (uint32_t city = 0; city < n; ++city) {
      distances[city] = search.reached(node(city)) ? search.dist(node(city)) : -1;
    }
    visit(source, distances);
  }
}

}  // namespace foata::tsp
