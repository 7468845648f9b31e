#pragma once

#include <ostream>
#include <string_view>

#include "io/write/table.hpp"

namespace overfit {

/// As `write_captioned`, but small. One with many columns spans both of a two-column page.
inline void write_paper_table(std::ostream& out, const Table& table, std::string_view caption) {
  const char* kind = table.headings.size() <= 5 ? "table" : "table*";
  out << "\\begin{" << kind << "}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n";
  write_table(out, table, Format::latex);
  out << "\\caption{" << caption << "}\n\\end{" << kind << "}\n";
}

}  // namespace overfit
