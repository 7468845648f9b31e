#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "exact/quote.hpp"

namespace overfit {
namespace {

/// Takes the first character off the text. Negative for bytes that are not UTF-8.
UChar32 take_character(std::string_view& text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(text, length, text.size(), code);
  text.remove_prefix(length);
  return code;
}

bool is_control(UChar32 code) {
  return (U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
         u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0 || U_IS_UNICODE_NONCHAR(code);
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) < 0) return false;
  }
  return true;
}

std::string with_controls_escaped(std::string_view text, Escape escape) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const UChar32 code = take_character(text);
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    const bool is_layout = code < 0 || code == '\t' || code == '\n' || code == '\r';
    if (is_layout ? escape != Escape::all : !is_control(code)) {
      result += bytes;
    } else if (escape != Escape::json) {
      for (const unsigned char byte : bytes) result += fmt::format("\\x{:02x}", byte);
    } else if (U_IS_BMP(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result +=
          fmt::format("\\u{:04x}\\u{:04x}", unsigned{U16_LEAD(code)}, unsigned{U16_TRAIL(code)});
    }
  }
  return result;
}

std::string printable(std::string_view text) { return with_controls_escaped(text, Escape::all); }

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return fmt::format("'{}'", printable(text));
  std::size_t cut = longest;
  while (cut > longest - 3 && U8_IS_TRAIL(text[cut])) --cut;
  return fmt::format("'{}...'", printable(text.substr(0, cut)));
}

}  // namespace overfit
