#include "jobs/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <map>

#include "exact/quote.hpp"
#include "io/write/number_text.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::jobs {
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

long whole_number(const Rational& value) {
  if (value.get_den() == 1 && value.get_num().fits_slong_p()) return value.get_num().get_si();
  const std::string text = quote(exact_text(value));
  if (value.get_den() != 1) throw InputError(text + " is not a whole number");
  throw LimitError(text + " is past the limit of 2^63 - 1");
}

long parse_integer(const std::string& text) { return whole_number(parse_rational(text)); }

Words split_list(const std::string& text) {
  Words items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string item = text.substr(start, end - start);
    const std::size_t first = item.find_first_not_of(' ');
    if (first == std::string::npos) {
      throw InputError(fmt::format("the list {} has an empty item", quote(text)));
    }
    items.push_back(item.substr(first, item.find_last_not_of(' ') - first + 1));
    start = end + 1;
  }
  return items;
}

std::vector<Rational> parse_rationals(const std::string& text) {
  std::vector<Rational> values;
  for (const std::string& item : split_list(text)) {
    if (!values.empty() && item.size() > 1 && item[0] == '0' && item[1] >= '0' && item[1] <= '9') {
      throw InputError(quote(text) +
                       " has a decimal comma; write 0.05, and part a list with commas");
    }
    values.push_back(parse_rational(item));
  }
  return values;
}

void refuse_choice(const std::string& text, const Words& known) {
  throw InputError(fmt::format("{} is not one of {}", quote(text), fmt::join(known, ", ")));
}

bool parse_yes_or_no(const std::string& text) {
  return one_of<bool>({{"yes", true}, {"no", false}})(text);
}

}  // namespace overfit::jobs
