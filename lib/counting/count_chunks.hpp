// Runs an engine whose work falls into numbered chunks with tallies that add up.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "counting/count_task.hpp"
#include "counting/engine.hpp"

namespace overfit {

/// One thread's working memory. What a chunk adds must depend on its number alone.
class ChunkCounter {
 public:
  virtual ~ChunkCounter() = default;
  virtual void count(std::uint64_t chunk) = 0;
  /// Adds what was counted since the last call to `tally`, and forgets it.
  virtual void flush(Tally& tally) = 0;
};

/// A long chunk checks this RunControl for a stop. It outlives the counter.
using NewChunkCounter = std::function<std::unique_ptr<ChunkCounter>(const RunControl&)>;

/// The run with no more threads than fit in `bytes`, if each holds `bytes_of_a_thread`.
[[nodiscard]] RunControl with_threads_that_fit(RunControl run, const Integer& bytes_of_a_thread,
                                               long bytes);

/// The chunks must follow from the subject and the layout of `task`, which is from `count_task`.
[[nodiscard]] Tally count_chunks(const CountProblem& problem, const RunControl& run,
                                 const runs::Task& task, std::uint64_t chunks,
                                 const NewChunkCounter& new_counter);

}  // namespace overfit
