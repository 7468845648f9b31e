// A look at the first rows of a text, which settles its separator and where its table starts.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

struct TextSample {
  char separator = ',';
  std::vector<SampleRow> rows;
  /// The commonest number of cells.
  std::size_t width = 1;
};

/// Reads the rows after the first `skip` lines, and leaves the source rewound. Without a separator
/// or a line "sep=;", takes the one that yields the most numbers, and then the most even rows.
[[nodiscard]] TextSample take_sample(Source& source, std::optional<char> separator, long skip);

struct TableStart {
  /// The first row of the table among those of the sample. The rows before it are titles.
  std::size_t row = 0;
  /// It is a header with no cell above the ids, as R's write.table leaves it.
  bool short_header = false;
};

/// A row that could be a damaged part of the table is never taken for a title.
[[nodiscard]] TableStart find_table_start(const TextSample& sample, const TableLayout& layout);

}  // namespace overfit::reading
