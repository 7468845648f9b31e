// Characters of a user's text that must not reach a terminal, by ICU.
#pragma once

#include <string>
#include <string_view>

namespace overfit {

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
