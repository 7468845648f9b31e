// One rank's chunks, which a pool of threads works through while the calling thread stays free to
// write checkpoints and to answer other ranks.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "core/parallel.hpp"
#include "core/runs/chunk_set.hpp"
#include "core/runs/chunks.hpp"

namespace overfit::runs {

class ChunkQueue {
 public:
  struct Status {
    std::uint64_t queued = 0;
    std::uint64_t worked = 0;
    /// Threads without a chunk.
    std::size_t idle = 0;
    /// Threads that have not come to the end of the queue.
    std::size_t running = 0;
  };

  /// Results reach the sum in good time for checkpoints that far apart; 0 if there are none.
  ChunkQueue(const ChunkedWork& work, std::chrono::milliseconds save_interval);
  ChunkQueue(const ChunkQueue&) = delete;
  ChunkQueue& operator=(const ChunkQueue&) = delete;
  ~ChunkQueue() { halt(); }

  void start(std::size_t threads);
  void give(const ChunkSet& chunks);
  [[nodiscard]] ChunkSet take_back(std::uint64_t count);
  /// The threads end once the queue is empty.
  void close();
  /// Stops the threads, and waits for them.
  void halt();

  /// After waiting up to `patience` for the threads to end. Throws what a chunk threw.
  [[nodiscard]] Status status(std::chrono::milliseconds patience = {});

  /// A *record* is a set of chunks, then the sum of their results.
  void add_record(ByteReader& in);
  /// Absent if a failure has left the sum half changed.
  [[nodiscard]] std::optional<std::string> record();
  /// The same, and starts again from nothing.
  [[nodiscard]] std::optional<std::string> take_record();
  [[nodiscard]] ChunkSet summed();

 private:
  using Clock = std::chrono::steady_clock;

  void work_on_thread();
  std::optional<std::uint64_t> next_chunk(bool after_another);
  void flush(ChunkWorker& worker, ChunkSet& chunks);
  std::optional<std::string> record_unlocked() const;

  const ChunkedWork& work_;
  std::chrono::milliseconds save_interval_;
  StopSource stop_;
  RunControl control_{.threads = 1, .stop = stop_.get_token()};

  std::mutex queue_mutex_;
  std::condition_variable queue_changed_;
  std::condition_variable thread_ended_;
  ChunkSet queue_;
  Status status_;
  bool closed_ = false;

  std::mutex sum_mutex_;
  ChunkSet summed_;
  bool sum_is_spoilt_ = false;

  ThreadPool threads_;
};

}  // namespace overfit::runs
