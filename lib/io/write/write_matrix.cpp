#include "overfit/io/write.hpp"

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "exact/quote.hpp"
#include "io/read/doubts.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// A cell that reads back as this name. Quotes mark whatever could pass for a value, a comment or
/// another format; the ids stand under an empty cell, so a bare number will do for them.
std::string matrix_name_cell(std::string_view name, bool of_row) {
  if (name.find('\0') != std::string_view::npos) {
    throw InputError(Note("nul_in_name",
                          "the name {name} has a NUL byte, which a text file cannot hold",
                          {{"name", quote(name)}}));
  }
  std::string cell = reading::needs_guard(name, of_row) ? "'" : "";
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  const bool word = reading::starts_with_letter(cell) && !cell.starts_with("sep=") &&
                    reading::kind_of(cell) == reading::CellKind::word &&
                    reading::trimmed(cell) == cell;
  const bool plain = (word || (of_row && reading::is_digits(cell))) &&
                     cell.find_first_of(",;\"\t\r\n #%") == std::string::npos;
  return plain ? cell : '"' + cell + '"';
}

}  // namespace

void write_matrix(std::ostream& out, const ErrorMatrix& matrix) {
  const std::size_t columns = matrix.classifiers();
  const auto& ids = matrix.object_ids();
  if (reading::would_be_doubted(matrix)) out << reading::own_matrix_line << '\n';
  for (std::size_t column = 0; column < columns; ++column) {
    out << (column > 0 || !ids.empty() ? "," : "") << matrix_name_cell(matrix.name(column), false);
  }
  out << '\n';

  std::string row(2 * columns, ',');
  row.back() = '\n';
  std::vector<Word> band(columns);  // One word of each column: the next 64 rows.
  for (std::size_t object = 0; std::cmp_less(object, matrix.objects()) && out; ++object) {
    const std::size_t bit = object % word_bits;
    for (std::size_t column = 0; column < columns; ++column) {
      if (bit == 0) band[column] = matrix.bits(column)[object / word_bits];
      row[2 * column] = static_cast<char>('0' + (band[column] >> bit & 1U));
    }
    if (!ids.empty()) out << matrix_name_cell(ids[object], true) << ',';
    out << row;
  }
}

}  // namespace overfit
