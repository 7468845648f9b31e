// Text in another encoding as UTF-8, by ICU.
#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <string>
#include <string_view>

namespace overfit::reading {

/// The form of Unicode that a byte-order mark shows, or "". Takes the mark off.
[[nodiscard]] std::string take_unicode_mark(std::string& start);

/// "UTF-16LE" or "UTF-16BE" if a text without a mark looks so, or "".
[[nodiscard]] std::string unmarked_utf16(const std::string& start);

class Decoder {
 public:
  /// Throws InputError for a name that ICU does not know.
  explicit Decoder(const std::string& encoding);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// A character may span two calls. False for bytes that are not of the encoding.
  [[nodiscard]] bool append(std::string_view bytes, bool is_last, std::string& text);

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_start_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
};

}  // namespace overfit::reading
