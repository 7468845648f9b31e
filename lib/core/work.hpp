// Amounts of work and memory against their limits, and in words.
#pragma once

#include <limits>
#include <string>
#include <string_view>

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

/// The bytes that a job may plan to hold: the least of `option` and what the process's limits, its
/// container and the machine leave beside the program itself.
[[nodiscard]] long usable_memory(long option = std::numeric_limits<long>::max());

/// Throws LimitError, starting with `what`, unless the bytes are within `usable_memory(option)`.
void check_memory(const Integer& bytes, std::string_view what,
                  long option = std::numeric_limits<long>::max());

}  // namespace overfit
