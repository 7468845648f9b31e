// Text for figures and pages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "overfit/exact/quantity.hpp"

namespace overfit::report {

constexpr double font_size = 12;

/// A user's text as XML or HTML, safe in an element and in a quoted attribute.
[[nodiscard]] std::string escape_xml(std::string_view text);

struct Label {
  std::string markup;
  /// In pixels, and generous, since the reader's font is not known.
  double width = 0;
};

/// The program's own text, in which $x$ is italic, ^{2} raised and _{2} lowered.
[[nodiscard]] Label formula(std::string_view text);

/// The same notation, as HTML.
[[nodiscard]] std::string html_formula(std::string_view text);

/// A user's text. If it is wider than `room` it loses its middle, and keeps it as a tooltip.
[[nodiscard]] Label name_label(std::string_view name, double room);

/// The same for names that are seen together. Those that differ get labels that differ.
[[nodiscard]] std::vector<Label> name_labels(const std::vector<std::string>& names, double room);

/// A number such as "~-1.5e-170", or two with "to", in the notation of `formula`.
[[nodiscard]] std::string typeset(std::string_view number);

/// `rounded_text`, typeset.
[[nodiscard]] std::string typeset_value(const Quantity& value, int digits = 3);

/// "5,000".
[[nodiscard]] std::string grouped(std::size_t count);

/// "1 layer", "5,000 layers".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace overfit::report
