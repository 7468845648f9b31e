// The forms in which a table may hold a matrix.
#pragma once

#include <string>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// In any form that the options ask for. `path` gives the name of the system under `per_file`.
[[nodiscard]] MatrixFile matrix_from(Source& source, const std::string& path,
                                     const ReadOptions& options);

/// A record for each answer. `path` gives the name of the system under `per_file`.
[[nodiscard]] MatrixFile matrix_of_records(Table& table, const std::string& path,
                                           const ReadOptions& options);

/// A file of records for each system.
[[nodiscard]] MatrixFile matrix_of_files(Names paths, const ReadOptions& options,
                                         const RunControl& run);

/// The columns that records must have: the item, the value, and perhaps the system and the class.
[[nodiscard]] std::vector<std::string> record_keys(const ReadOptions& options);

}  // namespace overfit::reading
