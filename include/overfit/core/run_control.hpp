// How a long call runs: its limits, threads, stop, progress and checkpoint.
#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <version>

#include "overfit/exact/error.hpp"

// std::stop_token and std::stop_source, or their like where the standard library has none: libc++
// before version 20, and so Apple's.
#ifdef __cpp_lib_jthread

#include <stop_token>

namespace overfit {

using StopToken = std::stop_token;
using StopSource = std::stop_source;

}  // namespace overfit

#else

#include <atomic>
#include <memory>

namespace overfit {

class StopToken {
 public:
  [[nodiscard]] bool stop_requested() const { return flag_ && *flag_; }

 private:
  friend class StopSource;
  std::shared_ptr<const std::atomic<bool>> flag_;
};

class StopSource {
 public:
  [[nodiscard]] StopToken get_token() const {
    StopToken token;
    token.flag_ = flag_;
    return token;
  }
  [[nodiscard]] bool stop_requested() const { return *flag_; }
  bool request_stop() const { return !flag_->exchange(true); }

 private:
  std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace overfit

#endif

namespace overfit {

class Checkpoint;
class WorkMeter;
namespace runs {
class Cluster;
}

/// What one piece of work may take. Work is counted in operations, at 10^9 to the second, so a
/// limit means the same on any machine and any number of threads.
struct Limits {
  static constexpr long none = std::numeric_limits<long>::max();

  /// Of one core.
  long max_work_seconds = 1000;
  long max_memory_bytes = 4L << 30;
};

struct Progress {
  std::string stage;  ///< What is being done, in a few words.
  double done = 0;    ///< An estimate of the share of this stage that is over, from 0 to 1.
};

/// How a long call runs. None of it changes an exact value.
struct RunControl {
  static constexpr long max_threads = 4096;

  /// 0 means one for each core that this process may use.
  long threads = 0;
  /// After a stop is requested, the call soon throws Interrupted.
  StopToken stop;
  /// Called often, and only on the thread that made the call. If it throws, the call ends with
  /// that exception.
  std::function<void(const Progress&)> progress;
  /// From `open_checkpoint`. Counts and verifications save their work in it, and resume from it.
  std::shared_ptr<Checkpoint> checkpoint;
  /// The other processes that share the work. Only the program overfit-mpi sets it.
  std::shared_ptr<runs::Cluster> cluster;
  /// Is told each note as it arises, on the thread that made the call.
  std::function<void(const Note&)> note;
  /// How the lines of text in a result name a field.
  Spelling spelling;
  /// The work that is left to a whole job, which all its calls draw on. A job with
  /// `max_work_seconds` sets it.
  std::shared_ptr<WorkMeter> meter;
  /// If it is set, a long count is preceded by a short sample, and this is told what that shows.
  std::function<void(const Note&)> estimate_so_far;
};

struct CheckpointOptions {
  /// The time from the end of one write to the next; from 1 ms to a year. If absent it is a minute,
  /// or 50 times as long as the last write took if that is more.
  std::optional<std::chrono::milliseconds> interval;
  /// Is told, on the thread that made the call, that saved work is used, that a stopped
  /// run was saved, or that a write failed and the run goes on. If this is empty, a failed write
  /// throws Error instead. The last good file stays whole in either case.
  std::function<void(const Note&)> note;
  /// Replaces a file that is no checkpoint. A damaged one, or another job's, is still refused.
  bool force = false;
};

/// A checkpoint for `RunControl::checkpoint`, which holds the file's saved work if the file exists.
/// It serves one job, which is a sequence of calls, one at a time. The first count names the job,
/// and throws InputError if the file is another job's. The file is locked until the last copy of
/// the pointer is gone, and is never removed.
///
/// Reads the file once. Throws InputError, and leaves the file as it is, if it is damaged, of a
/// newer format, in use, or cannot be written.
[[nodiscard]] std::shared_ptr<Checkpoint> open_checkpoint(const std::string& path,
                                                          const CheckpointOptions& options = {});

/// The library's version, as MAJOR.MINOR.PATCH.
[[nodiscard]] std::string_view version();

}  // namespace overfit
