// One rank's chunks, which a pool of threads works through while the calling thread stays free to
// write checkpoints and to answer other ranks.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "core/parallel.hpp"
#include "core/runs/bytes.hpp"
#include "core/runs/chunks.hpp"

namespace overfit::runs {

/// A set of chunk numbers, held as runs.
class ChunkSet {
 public:
  /// Adds the chunks from `begin` to before `end`. Throws MalformedBytes if one is here already, so
  /// that no chunk is ever counted twice.
  void add(std::uint64_t begin, std::uint64_t end);
  void add(const ChunkSet& other);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The chunks below `chunks` that are not here. Throws MalformedBytes if a higher one is.
  [[nodiscard]] ChunkSet complement(std::uint64_t chunks) const;

  /// Removes the lowest chunk. Requires that there is one.
  [[nodiscard]] std::uint64_t take_one();
  /// Removes the lowest `count` chunks, or all if there are fewer.
  [[nodiscard]] ChunkSet take(std::uint64_t count);

  void write(ByteWriter& out) const;
  [[nodiscard]] static ChunkSet read(ByteReader& in);

 private:
  /// The beginning of each run, by its end. No two runs touch.
  std::map<std::uint64_t, std::uint64_t> begins_;
  std::uint64_t size_ = 0;
};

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
