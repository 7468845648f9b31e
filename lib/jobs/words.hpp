// Values as a user types them. Each function throws InputError for any other text.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "overfit/exact/numbers.hpp"

namespace overfit::jobs {

using Words = std::vector<std::string>;

/// Throws LimitError for a whole number that does not fit.
[[nodiscard]] long whole_number(const Rational& value);

/// A whole number in any exact spelling, such as "1e10".
[[nodiscard]] long parse_integer(const std::string& text);

/// The items between commas.
[[nodiscard]] Words split_list(const std::string& text);
[[nodiscard]] std::vector<Rational> parse_rationals(const std::string& text);

// Positive amounts, rounded up. "none" is the largest long.

/// "90", "90s", "20m", "1.5h" or "3d".
[[nodiscard]] long parse_seconds(const std::string& text);
/// The same, and "500ms".
[[nodiscard]] long parse_milliseconds(const std::string& text);
/// "500M", "4G" or "1T", in powers of 1024.
[[nodiscard]] long parse_bytes(const std::string& text);

[[noreturn]] void refuse_choice(const std::string& text, const Words& known);

/// A parser of these words. A character also stands for itself.
template <typename Value>
[[nodiscard]] auto one_of(std::vector<std::pair<std::string, Value>> choices) {
  return [choices = std::move(choices)](const std::string& text) {
    Words known;
    for (const auto& [word, value] : choices) {
      if (text == word) return value;
      if constexpr (std::is_same_v<Value, char>) {
        if (text == std::string(1, value)) return value;
      }
      known.push_back(word);
    }
    refuse_choice(text, known);
  };
}

/// The entry of a table that has this `name`.
template <typename Entry>
[[nodiscard]] const Entry& entry_named(const std::vector<Entry>& table, std::string_view name) {
  Words known;
  for (const Entry& entry : table) {
    if (entry.name == name) return entry;
    known.push_back(entry.name);
  }
  refuse_choice(std::string(name), known);
}

[[nodiscard]] bool parse_yes_or_no(const std::string& text);

}  // namespace overfit::jobs
