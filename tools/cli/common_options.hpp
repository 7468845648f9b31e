// Options that several commands share, each beside the function that reads it.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "overfit/io/format.hpp"

namespace overfit::cli {

using Formats = std::vector<Format>;

/// Text, JSON, CSV and LaTeX.
[[nodiscard]] Formats table_formats();

[[nodiscard]] Options format_option(const Formats& formats = table_formats());
/// Call it before the work, so that a wrong form costs nothing.
[[nodiscard]] Format chosen_format(const Arguments& arguments,
                                   const Formats& formats = table_formats());

[[nodiscard]] Options threads_option();
/// With the checkpoint, for a command that has `checkpoint_options`.
[[nodiscard]] RunControl chosen_run_control(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
