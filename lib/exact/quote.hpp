#pragma once

#include <string>
#include <string_view>

namespace overfit {

/// A user's text with control characters and bytes that are not UTF-8 written as \xNN.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text, fit for a one-line message: printable, cut short if long, in single quotes.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace overfit
