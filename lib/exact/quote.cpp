#include "exact/quote.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace overfit {
namespace {

/// The bytes of the printable UTF-8 character that starts `text`, or 0 if none does.
std::size_t printable_length(std::string_view text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(text, length, text.size(), code);
  return code < 0 || u_charType(code) == U_CONTROL_CHAR ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    result += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return fmt::format("'{}'", printable(text));
  std::size_t cut = longest;
  while (cut > longest - 3 && U8_IS_TRAIL(text[cut])) --cut;
  return fmt::format("'{}...'", printable(text.substr(0, cut)));
}

}  // namespace overfit
