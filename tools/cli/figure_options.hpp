#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/command.hpp"

namespace overfit::cli {

/// --figures FOLDER. `what` names the figures in the help.
[[nodiscard]] Options figures_option(const std::string& what);

/// Makes the folder, and checks that it takes files. Call it before the work.
[[nodiscard]] std::optional<std::filesystem::path> chosen_figure_folder(const Arguments& arguments);

}  // namespace overfit::cli
