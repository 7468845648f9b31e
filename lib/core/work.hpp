// Amounts of work against their limit, and in words.
#pragma once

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

/// "would take about 3 h of one core, past the limit of 17 min", and the option that lifts it.
[[nodiscard]] std::string excess_work_text(const Integer& operations, long max_work_seconds);

/// Throws LimitError, starting with `what`, unless the operations are within the limit.
void check_work(const Integer& operations, long max_work_seconds, std::string_view what);

}  // namespace overfit
