// Amounts of work and memory against their limits, and in words.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

inline constexpr long operations_per_second = 1'000'000'000;

/// "45 s", "12 min", "3.5 h", "2.1e12 years".
[[nodiscard]] std::string duration_text(const Integer& seconds);

/// A count in full if it is short, and otherwise as "1.01e29".
[[nodiscard]] std::string count_text(const Integer& count);

[[nodiscard]] bool within_work_limit(const Integer& operations, long max_work_seconds);

/// Throws LimitError, starting with `what`, unless the operations are within the limit.
void check_work(const Integer& operations, long max_work_seconds, std::string_view what);

/// Counts the operations of a job, or of one step of it, against a limit. Threads may share it.
class WorkMeter {
 public:
  /// `what` starts the refusal.
  WorkMeter(long max_work_seconds, std::string what);
  /// For a step that has a part of a job's operations.
  explicit WorkMeter(const Integer& operations);

  /// For work that is done in any case.
  void spend(const Integer& operations);
  /// Spends, and throws LimitError once the sum is past the limit.
  void add(long operations);

  /// At least 0.
  [[nodiscard]] long left() const;
  /// Rounded up.
  [[nodiscard]] long max_work_seconds() const;

 private:
  long limit_;
  std::string what_;
  std::atomic<long> spent_ = 0;
};

/// Spends on the run's meter, if it has one.
void spend_work(const RunControl& run, const Integer& operations);

/// The bytes that a job may plan to hold: the least of `option` and what the process's limits, its
/// container and the machine leave beside the program itself.
[[nodiscard]] long usable_memory(long option = Limits::none);

/// Throws LimitError, starting with `what`, unless the bytes are within `usable_memory(option)`.
void check_memory(const Integer& bytes, std::string_view what, long option = Limits::none);

}  // namespace overfit
