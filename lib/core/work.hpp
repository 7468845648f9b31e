// Amounts of work and memory against their limits, and in words.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

inline constexpr long operations_per_second = 1'000'000'000;

/// "45 s", "12 min", "3.5 h", "2.1e12 years".
[[nodiscard]] std::string duration_text(const Integer& seconds);

/// The same for operations, rounded up to whole seconds.
[[nodiscard]] std::string work_text(const Integer& operations);

/// A count in full if it is short, and otherwise as "1.01e29".
[[nodiscard]] std::string count_text(const Integer& count);

[[nodiscard]] bool within_work_limit(const Integer& operations, long max_work_seconds);

/// Why `what` cannot take so many operations, if they are past the limit.
[[nodiscard]] std::optional<Note> work_refusal(const Integer& operations, long max_work_seconds,
                                               std::string_view what);
/// Throws that as a LimitError.
void check_work(const Integer& operations, long max_work_seconds, std::string_view what);

/// Counts the operations of a job, or of one step of it, against a limit. Threads may share it.
class WorkMeter {
 public:
  /// `what` starts the refusal.
  WorkMeter(long max_work_seconds, std::string what);
  /// For one step of a job. What it spends, `job` spends too, unless that is null.
  WorkMeter(const Integer& operations, std::shared_ptr<WorkMeter> job);

  /// For work that is done in any case.
  void spend(const Integer& operations);
  /// Spends, and throws LimitError once the sum is past the limit.
  void add(long operations);

  /// At least 0.
  [[nodiscard]] long left() const;
  /// Why `what` cannot take so many operations, if they are more than are left.
  [[nodiscard]] std::optional<Note> refusal(const Integer& operations, std::string_view what) const;

 private:
  long limit_;
  std::string what_;
  std::shared_ptr<WorkMeter> job_;
  std::atomic<long> spent_ = 0;
};

/// Spends on the run's meter, if it has one.
void spend_work(const RunControl& run, const Integer& operations);

/// The bytes that a job may plan to hold: the least of `option` and what the process's limits, its
/// container and the machine leave beside the program itself.
[[nodiscard]] long usable_memory(long option = Limits::none);

/// "`what` needs more than the 4 GiB allowed", with the way on.
[[nodiscard]] Note past_memory(std::string_view what, long allowed_bytes);

/// Why `what` cannot have so many bytes, if they are past `usable_memory(option)`.
[[nodiscard]] std::optional<Note> memory_refusal(const Integer& bytes, std::string_view what,
                                                 long option = Limits::none);
/// Throws that as a LimitError.
void check_memory(const Integer& bytes, std::string_view what, long option = Limits::none);

}  // namespace overfit
