#pragma once

#include <string>
#include <string_view>

namespace overfit {

/// A user's text with control characters and bytes that are not UTF-8 written as \xNN.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text, fit for a one-line message: printable, cut short if long, in single quotes.
[[nodiscard]] std::string quote(std::string_view text);

// Characters of a user's text that must not reach a terminal, by ICU.

[[nodiscard]] bool is_utf8(std::string_view text);

enum class Escape {
  all,    ///< Each byte as \xNN, and so too the bytes that are not UTF-8.
  table,  ///< As \xNN, but tabs, line ends and the bytes that are not UTF-8 stay.
  json,   ///< As \uNNNN, in text that is JSON already.
};

/// Controls are the characters that move the cursor or turn the text around, and those that Unicode
/// keeps out of any text.
[[nodiscard]] std::string with_controls_escaped(std::string_view text, Escape escape);

}  // namespace overfit
