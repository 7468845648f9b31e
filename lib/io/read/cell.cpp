#include "io/read/cell.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <new>
#include <utility>

#include "exact/quote.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reading {
namespace {

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool take_sign(std::string_view& text) {
  const bool typographic = text.starts_with("\u2212");
  const bool minus = typographic || text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(typographic ? 3 : 1);
  return minus;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits =
      text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// The value of "e-05" or of nothing, clamped far beyond the length of any line.
std::optional<long> written_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (lower_letter(text[0]) != 'e') return std::nullopt;
  text.remove_prefix(1);
  const bool minus = take_sign(text);
  if (!is_digits(text)) return std::nullopt;
  const long size = std::min(*whole_number(text), std::size_t{1} << 40U);
  return minus ? -size : size;
}

std::optional<CellKind> kind_of_decimal(std::string_view text) {
  const bool minus = take_sign(text);
  const std::string_view all = text;
  const long point = std::ssize(take_digits(text));
  long digits = point;
  if (text.starts_with('.') || text.starts_with(',')) {
    text.remove_prefix(1);
    digits += std::ssize(take_digits(text));
  }
  const auto exponent = written_exponent(text);
  if (digits == 0 || !exponent) return std::nullopt;

  const std::string_view mantissa = all.substr(0, all.size() - text.size());
  const auto significant = [](char c) { return c > '0'; };  // Both marks come before '0'.
  const auto lead = std::ranges::find_if(mantissa, significant);
  if (lead == mantissa.end()) return CellKind::zero;
  if (minus) return CellKind::number;
  const long at = lead - mantissa.begin();
  const long power = *exponent + point - at - (at < point ? 1 : 0);
  if (power < 0) return CellKind::fraction;
  const bool alone = std::none_of(lead + 1, mantissa.end(), significant);
  return power == 0 && *lead == '1' && alone ? CellKind::one : CellKind::number;
}

/// Text that is ASCII, or no UTF-8, stays as it is.
std::string normalised(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return std::string(text);
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form(status);
  if (normaliser == nullptr) throw std::bad_alloc();
  normaliser->normalizeUTF8(0, {text.data(), static_cast<int>(text.size())}, sink, nullptr, status);
  return result;
}

}  // namespace

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::equal(text, word, {}, lower_letter);
  });
}

CellKind kind_of_longer(std::string_view text) {
  text = trimmed(text);
  if (const auto kind = kind_of_decimal(text)) return *kind;
  if (is_one_of(text, {"false", "no"})) return CellKind::zero;
  if (is_one_of(text, {"true", "yes"})) return CellKind::one;
  const bool missing = is_one_of(
      text, {"", "na", "nan", "-nan", "n/a", "#n/a", "<na>", "null", "none", "?", "-", "."});
  return missing ? CellKind::missing : CellKind::word;
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t number = SIZE_MAX;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return is_digits(text) ? std::optional(number) : std::nullopt;
}

bool starts_with_letter(std::string_view text) {
  if (text.empty()) return false;
  const auto lead = static_cast<unsigned char>(lower_letter(text[0]));
  // In UTF-8, E2 leads signs and currencies, and EF the byte-order mark and full-width digits.
  return (lead >= 'a' && lead <= 'z') ||
         (lead > 0xC2 && lead <= 0xF4 && lead != 0xE2 && lead != 0xEF);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break = "\u00A0";
  while (text.starts_with(' ') || text.starts_with('\t') || text.starts_with(no_break)) {
    text.remove_prefix(text.starts_with(no_break) ? 2 : 1);
  }
  while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(no_break)) {
    text.remove_suffix(text.ends_with(no_break) ? 2 : 1);
  }
  return text;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower_letter);
  return result;
}

std::string composed(std::string_view text) {
  return normalised(text, icu::Normalizer2::getNFCInstance);
}

bool is_missing_label(Cell cell) {
  const std::string_view text = trimmed(cell.text);
  if (cell.absent || cell.declared) return cell.absent;
  // SciPy gives ARFF's missing value as bytes.
  return text == "b'?'" ||
         (kind_of(text) == CellKind::missing && !is_one_of(text, {"-", ".", "none"}));
}

std::string plain_label(std::string_view text) {
  text = trimmed(text);
  std::string label = composed(text);
  if (text.size() < 2 || text.size() > 40 || starts_with_letter(text) || !is_value(kind_of(text))) {
    return label;
  }
  // "007" and "1e234" are codes: a program writes an exponent as "e+02".
  const std::string_view exponent = text.substr(std::min(text.find_first_of("eE"), text.size()));
  const bool written = exponent.empty() || (exponent.size() <= 4 && !is_digit(exponent[1]));
  if (is_digits(text) || !written) return label;
  std::string number = label;
  std::ranges::replace(number, ',', '.');
  if (number.starts_with("\u2212")) number.replace(0, 3, "-");
  const Rational value = parse_rational(number);
  return value.get_den() == 1 ? value.get_str() : label;
}

std::string class_key(std::string_view text) {
  const CellKind kind = kind_of(text);
  if (!is_bit(kind)) return plain_label(text);
  return kind == CellKind::one ? "1" : "0";
}

std::string likeness(std::string_view text) {
  if (text.size() > 2 && text.starts_with('\'') && text.ends_with('\''))
    text = text.substr(1, text.size() - 2);
  const std::string key =
      lowered(normalised(class_key(text), icu::Normalizer2::getNFKCCasefoldInstance));
  if (is_digits(key)) return key.substr(std::min(key.find_first_not_of('0'), key.size() - 1));
  std::string like;
  for (std::size_t at = 0; at < key.size(); ++at) {
    const bool is_inside = at > 0 && at + 1 < key.size();
    const bool parts_words = is_inside && std::string_view(" _-").find(key[at]) != key.npos &&
                             !(is_digit(key[at - 1]) && is_digit(key[at + 1]));
    if (!parts_words) like += key[at];
  }
  if (like.ends_with('.')) like.pop_back();
  return like;
}

Note cell_note(std::string code, std::string_view text, std::string_view pattern,
               std::vector<Note::Value> values) {
  values.emplace_back("text", text.empty() ? "an empty cell" : quote(text));
  return {std::move(code), fmt::format("{{text}} {}", pattern), values};
}

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace overfit::reading
