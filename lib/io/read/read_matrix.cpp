#include "overfit/io/read_matrix.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "core/bits.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

MatrixFile read_matrix(std::istream& in, const std::string& name,
                       const MatrixReadOptions& /*options*/) {
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(in, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
    if (rows.back().size() != rows.front().size()) {
      throw InputError(fmt::format("{}: line {} has {} cells, not {}", name, rows.size(),
                                   rows.back().size(), rows.front().size()));
    }
  }
  if (rows.size() < 2) throw InputError(fmt::format("{}: no rows under a header", name));
  const std::size_t objects = rows.size() - 1;
  ErrorMatrix::Builder builder(static_cast<long>(objects));
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    const std::string& heading = rows.front()[column];
    if (column == 0 && (heading.empty() || heading == "id")) continue;
    std::vector<Word> bits(words_for(objects));
    for (std::size_t object = 0; object < objects; ++object) {
      const std::string& cell = rows[object + 1][column];
      if (cell != "0" && cell != "1") {
        throw InputError(
            fmt::format("{}: line {}: {} is not 0 or 1", name, object + 2, quote(cell)));
      }
      if (cell == "1") set_bit(bits, object);
    }
    builder.add(bits, heading);
  }
  return {std::move(builder).build(), {}};
}

MatrixFile read_matrix(const std::string& path, const MatrixReadOptions& options) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("{}: cannot be opened", printable(path)));
  return read_matrix(file, printable(path), options);
}

}  // namespace overfit
