#pragma once

#include <filesystem>

namespace overfit::report {

/// Does nothing if it is there. Throws InputError if it cannot be made.
void make_figure_folder(const std::filesystem::path& folder);

}  // namespace overfit::report
