#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::cli {

long parse_integer(const std::string& text) {
  const Rational value = parse_rational(text);
  if (value.get_den() != 1) throw InputError(fmt::format("{} is not a whole number", quote(text)));
  if (!value.get_num().fits_slong_p()) {
    throw LimitError(fmt::format("{} is past the limit of 2^63 - 1", quote(text)));
  }
  return value.get_num().get_si();
}

std::vector<std::string> split_list(const std::string& text) {
  std::vector<std::string> items;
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

void Arguments::set(const std::string& name, std::vector<std::string> words) {
  words_[name] = std::move(words);
}

std::vector<std::string> Arguments::words(const std::string& name) const {
  return has(name) ? words_.at(name) : std::vector<std::string>{};
}

const std::string& Arguments::text(const std::string& name) const {
  if (!has(name)) throw InputError(fmt::format("{} is required", name));
  const auto& given = words_.at(name);
  if (given.size() != 1) throw InputError(fmt::format("{} takes one value", name));
  return given.front();
}

long Arguments::integer(const std::string& name) const { return parsed(name, parse_integer); }

Rational Arguments::rational(const std::string& name) const { return parsed(name, parse_rational); }

std::vector<std::string> Arguments::list(const std::string& name) const {
  return parsed(name, split_list);
}

std::vector<Rational> Arguments::rationals(const std::string& name) const {
  return parsed(name, [](const std::string& given) {
    std::vector<Rational> values;
    for (const std::string& item : split_list(given)) {
      if (!values.empty() && item.size() > 1 && item[0] == '0' &&
          std::isdigit(static_cast<unsigned char>(item[1])) != 0) {
        throw InputError(fmt::format(
            "{} has a decimal comma; write 0.05, and part a list with commas", quote(given)));
      }
      values.push_back(parse_rational(item));
    }
    return values;
  });
}

std::optional<long> Arguments::optional_integer(const std::string& name) const {
  return has(name) ? std::optional(integer(name)) : std::nullopt;
}

}  // namespace overfit::cli
