#pragma once

#include <atomic>
#include <string>
#include <utility>

#include "core/work.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

/// Counts the operations of a job whose cost cannot be foreseen. Threads may share it.
class WorkMeter {
 public:
  WorkMeter(long max_work_seconds, std::string what)
      : seconds_(max_work_seconds), what_(std::move(what)) {}

  /// Throws LimitError once the sum is past the limit.
  void add(long operations) {
    const long done = done_ += operations;
    if (done / operations_per_second < seconds_) return;
    throw LimitError(Note("work_limit", "{job} takes more than the limit of {limit} of one core",
                          {{"job", what_}, {"limit", duration_text(seconds_)}})
                         .advise("`max_work` lifts it"));
  }

 private:
  long seconds_;
  std::string what_;
  std::atomic<long> done_ = 0;
};

}  // namespace overfit
