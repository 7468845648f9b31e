// The library's one way to use threads: numbered chunks, handed out on demand.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "overfit/core/run_control.hpp"

namespace overfit {

/// Threads that keep the first exception of any of them. It waits for them when it is destroyed.
class ThreadPool {
 public:
  using Work = std::function<void(std::size_t worker)>;

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { join(); }

  /// Runs each worker from `first` up to `end` on a thread of its own, as far as the system gives
  /// threads. Returns how many started.
  std::size_t start(std::size_t first, std::size_t end, const Work& work);
  /// Runs one on the calling thread.
  void run(std::size_t worker, const Work& work);
  void join();

  [[nodiscard]] bool has_failed() const { return failure_is_set_; }
  void throw_failure() const {
    if (failure_is_set_) std::rethrow_exception(failure_);
  }

 private:
  std::atomic<bool> failure_is_claimed_ = false;
  std::atomic<bool> failure_is_set_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

/// Throws Interrupted if a stop was requested.
void check_stop(const RunControl& run);

/// Checks for a stop, then reports progress. Only for the thread that entered the library.
void report_progress(const RunControl& run, std::string_view stage, double done);

/// Hands a note to the run, and returns its line for a result's `notes`. For that thread too.
std::string tell(const RunControl& run, const Note& note);

/// How many threads `for_each_chunk` uses for this many chunks: at least 1.
[[nodiscard]] std::size_t worker_count(const RunControl& run, std::uint64_t chunks);

/// Calls work(worker, chunk) once for each chunk below `chunks`, with worker < worker_count(). One
/// worker's calls never overlap, and worker 0 is the calling thread. Stops and progress are seen
/// between chunks, so a chunk should take milliseconds or call `check_stop` itself. The first
/// exception ends the run, and is thrown here.
void for_each_chunk(const RunControl& run, std::string_view stage, std::uint64_t chunks,
                    const std::function<void(std::size_t, std::uint64_t)>& work);

}  // namespace overfit
