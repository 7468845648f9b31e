#pragma once

#include "cli/command.hpp"

namespace overfit::cli {

/// Runs the command line, and turns any failure into one line and an exit status.
[[nodiscard]] ExitStatus run_program(int argc, char** argv, Console& console);

}  // namespace overfit::cli
