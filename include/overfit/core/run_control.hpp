#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <string>

#include "overfit/core/stop_token.hpp"
#include "overfit/exact/note.hpp"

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

}  // namespace overfit
