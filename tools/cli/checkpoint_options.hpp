#pragma once

#include <memory>

#include "cli/command.hpp"

namespace overfit::cli {

[[nodiscard]] Options checkpoint_options();
/// Null without --checkpoint. The first call opens the file.
[[nodiscard]] std::shared_ptr<Checkpoint> chosen_checkpoint(const Arguments& arguments,
                                                            Console& console);

}  // namespace overfit::cli
