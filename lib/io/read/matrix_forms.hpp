// The forms in which a table may hold a matrix.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// In any form that the options ask for. `path` gives the name of the system under `per_file`.
[[nodiscard]] MatrixFile matrix_from(Source& source, const std::string& path,
                                     const ReadOptions& options);

/// A column of predicted classes for each classifier.
[[nodiscard]] MatrixFile matrix_of_predictions(Table& table, const ReadOptions& options);

/// Takes a table of records, and under `per_file` the name of its system.
using RecordSink = std::function<void(Table& table, std::string_view system)>;

/// A record for each answer. `feed` gives the tables to its sink. `input` stands for all of them.
[[nodiscard]] MatrixFile matrix_of_records(Input& input, const ReadOptions& options,
                                           const std::function<void(const RecordSink&)>& feed);

/// The columns that records must have: the item, the value, and perhaps the system and the class.
[[nodiscard]] std::vector<std::string> record_keys(const ReadOptions& options);

}  // namespace overfit::reading
