#pragma once

#include "cli/command.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit::cli {

/// The positional DATA, --label, --features, and the options that say how to read it.
[[nodiscard]] Options data_options();

/// Reads DATA, and notes what was read.
[[nodiscard]] DataSet chosen_data(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
