// The options that MATRIX and DATA share.
#pragma once

#include "cli/command.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit::cli {

/// --header, --ids, --separator and --skip.
[[nodiscard]] Options layout_options();

/// Reads those, and --decimal if the command has it.
[[nodiscard]] TableLayout chosen_layout(const Arguments& arguments);

/// Reads --missing.
[[nodiscard]] Missing chosen_missing(const Arguments& arguments);

}  // namespace overfit::cli
