#include "overfit/io/write_matrix.hpp"

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "io/write/escape.hpp"

namespace overfit {

void write_matrix(std::ostream& out, const ErrorMatrix& matrix) {
  const std::size_t columns = matrix.classifiers();
  const auto& ids = matrix.object_ids();
  for (std::size_t column = 0; column < columns; ++column) {
    out << (column > 0 || !ids.empty() ? "," : "") << escape_csv(matrix.name(column));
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
    if (!ids.empty()) out << escape_csv(ids[object]) << ',';
    out << row;
  }
}

}  // namespace overfit
