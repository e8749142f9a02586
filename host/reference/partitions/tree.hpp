// A rooted binary tree with a parent and two children at each node, measured by definition.
//
// Nodes and edges are numbered as in foata/models/partitions/binary_tree.hpp, so that the same
// draws mean the same moves.
#pragma once

#include <map>
#include <span>

#include "foata/models/partitions/binary_tree.hpp"

namespace foata::reference {

class Tree {
 public:
  static constexpr uint64_t kBytesPerLeaf = 256;

  Tree(const Stream<Solo>& stream, uint32_t leaves, bool is_comb);

  uint32_t leaves() const { return low(nodes_.size() + 1) / 2; }

  void sprout(uint32_t edge);
  // `target` counts, from 1, the edges that remain once the leaf is taken away.
  void move(uint32_t leaf, uint32_t target);
  void prune(uint32_t leaf);

  TreeShape shape() const;
  void write(std::span<uint32_t> parents) const;

 private:
  static constexpr uint32_t kNone = 0;

  struct Node {
    uint32_t parent = kNone;
    std::array<uint32_t, 2> children{};
  };

  uint32_t node_below(uint32_t edge) const;
  void replace(uint32_t old_node, uint32_t new_node);
  // Gives the branch point that comes away with the leaf, and still has it as a child.
  uint32_t detach(uint32_t leaf);
  void attach(uint32_t branch, uint32_t leaf, uint32_t edge);
  void renumber(uint32_t old_node, uint32_t new_node);

  std::map<uint32_t, Node> nodes_{{1, {}}};
  uint32_t root_ = 1;
};

}  // namespace foata::reference
