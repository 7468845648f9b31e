#include "io/write/paragraph.hpp"

#include <ostream>

namespace overfit {

void write_paragraph(std::ostream& out, std::string_view text, std::size_t width) {
  while (text.size() > width) {
    std::size_t gap = text.rfind(' ', width);
    const auto in_formula = [&] { return text[gap - 1] == '=' || text.substr(gap + 1, 1) == "="; };
    while (gap != std::string_view::npos && gap > 0 && in_formula()) gap = text.rfind(' ', gap - 1);
    if (gap == std::string_view::npos) gap = text.find(' ', width);
    if (gap == std::string_view::npos) break;
    out << text.substr(0, gap) << '\n';
    text.remove_prefix(gap + 1);
  }
  out << text << '\n';
}

}  // namespace overfit
