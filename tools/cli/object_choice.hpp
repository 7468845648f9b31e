// Which objects of a data set a command works on, and which class is positive.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit::cli {

/// --positive, --classes, and the subsample: --objects, --seed and --unbalanced.
[[nodiscard]] Options object_options();

/// The classes named, then the subsample of those, with a note of what is left.
[[nodiscard]] DataSet chosen_objects(const DataSet& data, const Arguments& arguments,
                                     Console& console);

/// --positive or, for a result of `chosen_objects` with at most two classes, a default, with a
/// note.
[[nodiscard]] std::string chosen_positive(const DataSet& data, const Arguments& arguments,
                                          Console& console);

}  // namespace overfit::cli
