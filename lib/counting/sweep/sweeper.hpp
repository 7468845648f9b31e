// Takes a level of states to the next, on all threads and within the limits.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "counting/sweep/level.hpp"
#include "overfit/counting/count_outcomes.hpp"

namespace overfit::sweep {

/// The arguments must outlive it, and it must outlive its levels.
class Sweeper {
 public:
  /// Progress is reported as the share of one call that is over.
  Sweeper(const Recurrence& recurrence, const CountOptions& options)
      : recurrence_(&recurrence), options_(&options) {}

  [[nodiscard]] Level first_level();

  /// Decides one more object. It is linear: the levels that follow the shards of a level add up to
  /// the level that follows the whole. Throws LimitError if both levels do not fit the memory.
  [[nodiscard]] Level advance(const Level& level);

  /// The sum of shards of level `number`, from `shard_bytes`. They may have keys in common.
  /// Throws InputError if one is malformed.
  [[nodiscard]] Level merge(long number, std::span<const std::string> shards);

  /// The work done so far, in the units of Forecast. It does not depend on the threads.
  [[nodiscard]] std::uint64_t operations() const { return operations_; }

 private:
  /// Calls work(worker, begin, end) for runs of the numbers below `count`, as part `half` of two.
  void for_each_run(std::size_t count, std::size_t workers, int half,
                    const std::function<void(std::size_t, std::size_t, std::size_t)>& work) const;
  void add_tables(Level& level, std::size_t held_bytes);
  void hold(std::size_t bytes, long level);

  const Recurrence* recurrence_;
  const CountOptions* options_;
  BlockPool pool_;

  std::atomic<std::uint64_t> operations_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace overfit::sweep
