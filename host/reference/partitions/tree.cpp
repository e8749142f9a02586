#include "host/reference/partitions/tree.hpp"

#include <algorithm>
#include <vector>

#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {

Tree::Tree(const Stream<Solo>& stream, uint32_t leaves, bool is_comb) {
  for (uint32_t k = 1; k < leaves; ++k) {
    sprout(is_comb ? 1 : draw_sprouting_edge(k, fraction_at(stream, kSpareFractions + k)));
  }
}

uint32_t Tree::node_below(uint32_t edge) const {
  return edge == 1 ? root_ : nodes_.at(edge - edge % 2).children.at(edge % 2);
}

void Tree::replace(uint32_t old_node, uint32_t new_node) {
  const uint32_t parent = nodes_[new_node].parent = nodes_.at(old_node).parent;
  if (parent == kNone) {
    root_ = new_node;
  } else {
    std::ranges::replace(nodes_.at(parent).children, old_node, new_node);
  }
}

uint32_t Tree::detach(uint32_t leaf) {
  const uint32_t branch = nodes_.at(leaf).parent;
  const auto [left, right] = nodes_.at(branch).children;
  replace(branch, left == leaf ? right : left);
  return branch;
}

void Tree::attach(uint32_t branch, uint32_t leaf, uint32_t edge) {
  const uint32_t sibling = node_below(edge);
  replace(sibling, branch);
  nodes_.at(sibling).parent = branch;
  for (uint32_t& child : nodes_.at(branch).children) {
    if (child != leaf) child = sibling;
  }
}

void Tree::renumber(uint32_t old_node, uint32_t new_node) {
  if (old_node != new_node) {
    nodes_[new_node] = nodes_.at(old_node);
    replace(old_node, new_node);
    for (const uint32_t child : nodes_.at(new_node).children) {
      if (child != kNone) nodes_.at(child).parent = new_node;
    }
  }
  nodes_.erase(old_node);
}

void Tree::sprout(uint32_t edge) {
  const uint32_t branch = 2 * leaves();
  nodes_[branch] = {.children = {kNone, branch + 1}};
  nodes_[branch + 1] = {.parent = branch};
  attach(branch, branch + 1, edge);
}

void Tree::move(uint32_t leaf, uint32_t target) {
  const uint32_t branch = detach(leaf);
  attach(branch, leaf, target < branch ? target : target + 2);
}

void Tree::prune(uint32_t leaf) {
  if (leaves() == 1) return nodes_.clear();
  const uint32_t last_leaf = 2 * leaves() - 1;
  const uint32_t branch = detach(leaf);
  renumber(last_leaf, leaf);
  renumber(last_leaf - 1, branch);
}

TreeShape Tree::shape() const {
  TreeShape shape;
  std::vector<uint64_t> leaves_under(nodes_.size() + 1);
  for (uint32_t leaf = 1; leaf <= nodes_.size(); leaf += 2) {
    uint32_t depth = 0;
    for (uint32_t node = leaf; node != root_; node = nodes_.at(node).parent) {
      interruption_point(shape.sackin++);
      ++leaves_under[node];
      ++depth;
    }
    shape.height = std::max(shape.height, depth);
  }
  for (uint32_t branch = 2; branch <= nodes_.size(); branch += 2) {
    const uint64_t left = leaves_under[node_below(branch)];
    const uint64_t right = leaves_under[node_below(branch + 1)];
    shape.cherries += left == 1 && right == 1;
    shape.balanced_quartets += Uint128{left} * (left - 1) * right * (right - 1) / 4;
    if (branch == root_) shape.smaller_side = low(std::min(left, right));
  }
  return shape;
}

void Tree::write(std::span<uint32_t> parents) const {
  std::map<uint32_t, uint32_t> numbers;
  for (const uint32_t first : {1, 2}) {
    for (uint32_t node = first; node <= nodes_.size(); node += 2) {
      numbers.emplace(node, numbers.size() + 1);
    }
  }
  std::ranges::fill(parents, 0);
  for (const auto& [node, links] : nodes_) {
    parents[numbers.at(node) - 1] = numbers.at(node == root_ ? node : links.parent);
  }
}

}  // namespace foata::reference
