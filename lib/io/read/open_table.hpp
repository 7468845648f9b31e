#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// The table in a .npy array, JSON, ARFF, KEEL or plain text. `keys` are as for JsonTable.
[[nodiscard]] std::unique_ptr<Table> open_table(Source& source, const TableLayout& layout,
                                                const std::vector<std::string>& keys = {});

}  // namespace overfit::reading
