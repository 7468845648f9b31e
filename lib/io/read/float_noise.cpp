#include "io/read/float_noise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/read/cell.hpp"

namespace overfit::reading {
namespace {

constexpr int single_digits = std::numeric_limits<float>::digits10;
/// One less than a double holds, since sums and products leave more noise than printing does.
constexpr int double_digits = std::numeric_limits<double>::digits10 - 1;

std::string significant_digits(std::string_view text) {
  std::string digits(text.substr(0, text.find_first_of("eE")));
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

/// Whether these many digits are those of a float that a short decimal rounds to.
bool is_printed_single(const Rational& value, std::size_t digits) {
  if (abs(value) > std::numeric_limits<float>::max()) return false;
  const double size = std::abs(value.get_d());
  const auto single = static_cast<float>(size);
  if (!std::isnormal(single)) return false;
  const double last_place = std::pow(
      10.0, std::floor(std::log10(size)) + 1 - std::min<double>(static_cast<double>(digits), 15));
  return std::abs(size - single) <= 0.6 * last_place &&
         std::ssize(significant_digits(fmt::format("{}", single))) <= single_digits;
}

}  // namespace

void FloatNoise::observe(std::string_view text, const Rational& value) {
  constexpr std::size_t shortest = single_digits + 2;
  constexpr std::size_t enough = 1000;
  if (text.size() <= shortest || long_ones_ == enough || value.get_den() == 1 ||
      text.find('/') != text.npos)
    return;
  const std::string digits = significant_digits(text);
  if (digits.size() < shortest) return;
  ++long_ones_;
  const std::string middle = digits.size() > 15 ? digits.substr(11, 4) : "";
  const bool is_double = middle == "0000" || middle == "9999";
  if (!is_double && !is_printed_single(value, digits.size())) return;
  ++(is_double ? doubles_ : singles_);
  if (example_.empty()) example_ = text;
}

std::optional<Note> FloatNoise::doubt() const {
  if (example_.empty() || 2 * (singles_ + doubles_) < long_ones_) return std::nullopt;
  return cell_note("float_noise", example_,
                   "was read digit for digit, which can move a point off a line")
      .advise("if it stands for a shorter decimal, give `digits={digits}`",
              {{"digits", is_single() ? single_digits : double_digits}});
}

}  // namespace overfit::reading
