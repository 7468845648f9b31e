#include "counting/work.hpp"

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

}  // namespace overfit
