// Numbered chunks whose results add up: on threads, over ranks, and across a checkpoint.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "core/runs/task.hpp"

namespace overfit::runs {

/// The sum of some chunks' results. It must not depend on the order in which they are added.
class ChunkSum {
 public:
  virtual ~ChunkSum() = default;
  virtual void write(ByteWriter& out) const = 0;
  /// Adds a sum that was written.
  virtual void add(ByteReader& in) = 0;
  virtual void clear() = 0;
};

/// One thread's working memory. A chunk's result must depend on its number and the task alone.
class ChunkWorker {
 public:
  virtual ~ChunkWorker() = default;
  /// If it throws, all that was not flushed is dropped.
  virtual void work(std::uint64_t chunk) = 0;
  /// Adds the results since the last call to the sum, and forgets them. Nothing else touches the
  /// sum meanwhile.
  virtual void flush() = 0;
};

struct ChunkedWork {
  std::string stage;  ///< Its name in progress reports.
  std::uint64_t chunks;
  /// Empty at the start.
  ChunkSum& sum;
  /// Is called on the worker's thread. The RunControl outlives the worker, and is the one that a
  /// long chunk should check for a stop.
  std::function<std::unique_ptr<ChunkWorker>(const RunControl&)> new_worker;
};

/// Adds each chunk's result to the sum once. The task's layout must be settled. On a helper it does
/// that rank's share, and the sum is of no use.
void run_chunks(const RunControl& run, const Task& task, const ChunkedWork& work);

}  // namespace overfit::runs
