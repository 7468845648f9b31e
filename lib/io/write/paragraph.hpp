#pragma once

#include <iosfwd>
#include <string_view>

namespace overfit {

/// Writes the text in lines of at most `width` characters, broken at blanks but not around "=".
void write_paragraph(std::ostream& out, std::string_view text, std::size_t width = 80);

}  // namespace overfit
