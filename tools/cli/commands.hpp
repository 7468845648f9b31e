#pragma once

#include <vector>

#include "cli/command.hpp"

namespace overfit::cli {

// Each is defined in the file of its name in commands/.
Command tail_command();

[[nodiscard]] inline std::vector<Command> all_commands() {
  return {
      tail_command(),
  };
}

}  // namespace overfit::cli
