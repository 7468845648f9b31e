#include "cli/amounts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <map>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::cli {
namespace {

long parse_amount(const std::string& text, const std::map<std::string, long>& units,
                  const char* examples) {
  constexpr long unlimited = std::numeric_limits<long>::max();
  if (text == "none") return unlimited;
  const std::size_t digits = text.find_last_of("0123456789") + 1;
  std::string unit = text.substr(digits);
  std::erase(unit, ' ');
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  if (digits == 0 || !units.contains(unit)) {
    throw InputError(fmt::format("{} is not an amount such as {}", quote(text), examples));
  }
  const Integer amount = ceil(parse_rational(text.substr(0, digits)) * units.at(unit));
  if (amount <= 0) throw InputError(fmt::format("{} is not positive", quote(text)));
  return amount.fits_slong_p() ? amount.get_si() : unlimited;
}

std::map<std::string, long> time_units(long second) {
  return {{"", second},         {"s", second},        {"m", 60 * second},
          {"min", 60 * second}, {"h", 3600 * second}, {"d", 86400 * second}};
}

}  // namespace

long parse_seconds(const std::string& text) {
  return parse_amount(text, time_units(1), "90s, 20m, 8h or 3d");
}

long parse_milliseconds(const std::string& text) {
  std::map<std::string, long> units = time_units(1000);
  units["ms"] = 1;
  return parse_amount(text, units, "500ms, 30s, 10m or 1h");
}

long parse_bytes(const std::string& text) {
  std::map<std::string, long> units;
  long size = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    size *= 1024;
    units[letter] = units[letter + "b"] = units[letter + "ib"] = size;
  }
  return parse_amount(text, units, "500M or 4G");
}

}  // namespace overfit::cli
