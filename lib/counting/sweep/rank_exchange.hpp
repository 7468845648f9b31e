// A level that is spread over the ranks of a cluster, or that one process holds alone. Every rank
// makes the same calls in the same order.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "core/runs/checkpoint.hpp"
#include "core/runs/cluster.hpp"
#include "counting/sweep/sweeper.hpp"

namespace overfit::sweep {

class RankExchange {
 public:
  /// `cluster` is null for one process. The arguments must outlive this.
  RankExchange(runs::Cluster* cluster, Sweeper& sweeper, const CountOptions& options)
      : cluster_(cluster), sweeper_(sweeper), options_(options) {}

  [[nodiscard]] std::size_t rank() const { return cluster_ == nullptr ? 0 : cluster_->rank(); }
  [[nodiscard]] std::size_t ranks() const { return cluster_ == nullptr ? 1 : cluster_->ranks(); }

  /// Every rank's letter on the leader, and none on a helper.
  [[nodiscard]] std::vector<std::string> gather(std::string letter);
  /// The leader's letter, on every rank.
  [[nodiscard]] std::string broadcast(std::string letter);

  /// Sends each state to the rank that its hash names, and adds up those that meet there. `largest`
  /// is the most bytes that any rank has.
  [[nodiscard]] Level exchange(Level level, std::size_t largest);

  /// Brings all ranks' states to the leader's sink, in blocks. No key is in two blocks.
  void save(const Level& level, const Checkpoint::BlockSink& sink);
  /// The reverse, for any number of ranks. Only the leader reads `blocks`, which ends with an empty
  /// one.
  [[nodiscard]] Level load(long number, const std::function<std::string()>& blocks);

 private:
  /// Small beside the memory of a rank.
  [[nodiscard]] std::size_t piece_bytes() const;
  /// Requires that `level` has none of the shards' keys.
  void add_shards(Level& level, const std::vector<std::string>& shards, std::size_t held_bytes);

  runs::Cluster* cluster_;
  Sweeper& sweeper_;
  const CountOptions& options_;
};

}  // namespace overfit::sweep
