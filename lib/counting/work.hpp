// Amounts of work in words, for refusals and progress.
#pragma once

#include <string>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// "45 s", "12 min", "3.5 h", "2.1e12 years".
[[nodiscard]] std::string duration_text(const Integer& seconds);

/// A count in full if it is short, and otherwise as "1.01e29".
[[nodiscard]] std::string count_text(const Integer& count);

}  // namespace overfit
