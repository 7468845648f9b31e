#include "exact/quote.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include "exact/unicode.hpp"

namespace overfit {

std::string printable(std::string_view text) { return with_controls_escaped(text, Escape::all); }

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return fmt::format("'{}'", printable(text));
  std::size_t cut = longest;
  while (cut > longest - 3 && U8_IS_TRAIL(text[cut])) --cut;
  return fmt::format("'{}...'", printable(text.substr(0, cut)));
}

}  // namespace overfit
