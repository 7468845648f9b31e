#include "io/read/labels.hpp"

#include <algorithm>

#include "exact/quote.hpp"
#include "io/read/cell.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reading {

bool is_missing_label(std::string_view text) {
  text = trimmed(text);
  return kind_of(text) == CellKind::missing && text != "-" && text != "." &&
         lowered(text) != "none";
}

std::string plain_label(std::string_view text) {
  text = trimmed(text);
  std::string label(text);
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

Note missing_truth(std::string_view text) {
  return Note("missing_cell", "the true class {text} is missing", {{"text", quote(text)}})
      .advise("`missing=drop` leaves its object out");
}

std::string label_likeness(std::string_view label) {
  if (label.ends_with('.')) label.remove_suffix(1);
  return lowered(label);
}

}  // namespace overfit::reading
