#pragma once

#include <cstddef>

#include "io/read/sample.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit::reading {

struct TableStart {
  /// The first row of the table among those of the sample. The rows before it are titles.
  std::size_t row = 0;
  /// It is a header with no cell above the ids, as R's write.table leaves it.
  bool short_header = false;
};

/// A row that could be a damaged part of the table is never taken for a title.
[[nodiscard]] TableStart find_table_start(const Sample& sample, const TableLayout& layout);

}  // namespace overfit::reading
