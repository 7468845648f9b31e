#include "io/read/decoder.hpp"

#include <unicode/ucsdet.h>

#include <algorithm>
#include <cstdint>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {

std::string take_unicode_mark(std::string& start) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(start.data(), std::ssize(start), &mark, &status);
  start.erase(0, mark);
  return marked != nullptr ? marked : "";
}

std::string unmarked_utf16(const std::string& start) {
  if (std::ranges::count(start, '\0') < 2) return "";

  // ICU judges by the first few characters, and knows UTF-16 by the Latin ones.
  const std::size_t latin = start.find('\0') / 2 * 2;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), &start[latin], std::ssize(start) - latin, &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (std::int32_t i = 0; i < count && ucsdet_getConfidence(matches[i], &status) > 10; ++i) {
    std::string name = ucsdet_getName(matches[i], &status);
    if (name.starts_with("UTF-16")) return name;
  }
  return "";
}

Decoder::Decoder(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  from_.adoptInstead(ucnv_open(encoding.c_str(), &status));
  to_.adoptInstead(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (status > U_ZERO_ERROR || encoding.empty()) {
    throw InputError(
        Note("unknown_encoding", "the encoding {name} is not known", {{"name", quote(encoding)}}));
  }
}

bool Decoder::append(std::string_view bytes, bool is_last, std::string& text) {
  const char* next = bytes.data();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  for (std::array<char, 4096> piece{}; status == U_BUFFER_OVERFLOW_ERROR;) {
    status = U_ZERO_ERROR;
    char* end = piece.data();
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &end, piece.data() + piece.size(), &next,
                   bytes.data() + bytes.size(), pivot_.data(), &pivot_start_, &pivot_end_,
                   pivot_.data() + pivot_.size(), 0, static_cast<UBool>(is_last), &status);
    text.append(piece.data(), end);
  }
  return status <= U_ZERO_ERROR;
}

}  // namespace overfit::reading
