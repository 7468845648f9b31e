#include "io/read/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::reading {
namespace {

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::equal(text, word, {}, lower_letter);
  });
}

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
  long size = 0;
  for (const char digit : text) size = std::min(10 * size + (digit - '0'), 1L << 40);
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

}  // namespace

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

bool names_ids(std::string_view text) {
  const std::string name = lowered(trimmed(text));
  return name.ends_with("_id") || name.ends_with(" id") || name.ends_with(".id") ||
         is_one_of(name, {"id", "#", "idx", "index", "row", "rownames", "unnamed: 0", "name",
                          "object", "item", "instance", "sample", "task", "question"});
}

bool names_classes(std::string_view text) {
  return is_one_of(trimmed(text),
                   {"label", "labels", "class", "target", "truth", "y_true", "gold"});
}

bool names_totals(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  return is_one_of(trimmed(text), {"total", "totals", "grand total", "sum", "mean", "average",
                                   "avg", "all", "overall"});
}

bool needs_guard(std::string_view name, bool of_row) {
  name.remove_prefix(std::min(name.find_first_not_of('\''), name.size()));
  const std::size_t start = name.find_first_not_of(' ');
  if (start == std::string_view::npos) return false;
  return std::string_view("=+-@\t\r").find(name[start]) != std::string_view::npos ||
         (of_row && names_totals(name));
}

std::string_view unguarded(std::string_view text, bool of_row) {
  return text.starts_with('\'') && needs_guard(text, of_row) ? text.substr(1) : text;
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
