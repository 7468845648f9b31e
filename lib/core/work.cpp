#include "core/work.hpp"

#include <fmt/core.h>

#include <limits>

#include "overfit/exact/error.hpp"

namespace overfit {

std::string duration_text(const Integer& seconds) {
  constexpr long minute = 60;
  constexpr long hour = 60 * minute;
  constexpr long day = 24 * hour;
  constexpr long year = 365 * day;
  if (seconds < 2 * minute) return seconds.get_str() + " s";
  if (seconds < 99 * minute) return to_decimal(ratio(seconds, minute), 2) + " min";
  if (seconds < 3 * day) return to_decimal(ratio(seconds, hour), 2) + " h";
  if (seconds < 2 * year) return to_decimal(ratio(seconds, day), 3) + " days";
  return to_decimal(ratio(seconds, year), 3) + " years";
}

std::string count_text(const Integer& count) {
  return count < 1'000'000'000'000 ? count.get_str() : to_decimal(count, 3);
}

bool within_work_limit(const Integer& operations, long max_work_seconds) {
  return max_work_seconds == std::numeric_limits<long>::max() ||
         operations <= Integer(max_work_seconds) * operations_per_second;
}

std::string excess_work_text(const Integer& operations, long max_work_seconds) {
  return fmt::format("would take about {} of one core, past the limit of {} (--max-work lifts it)",
                     duration_text(ceil(ratio(operations, operations_per_second))),
                     duration_text(max_work_seconds));
}

void check_work(const Integer& operations, long max_work_seconds, std::string_view what) {
  if (within_work_limit(operations, max_work_seconds)) return;
  throw LimitError(fmt::format("{} {}", what, excess_work_text(operations, max_work_seconds)));
}

}  // namespace overfit
