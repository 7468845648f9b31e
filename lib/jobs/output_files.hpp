#pragma once

#include "jobs/option.hpp"

namespace overfit::jobs {

/// Throws InputError if a file that the options write is, by any name or link, one that they read
/// or another that is written, or if it cannot be written. Makes the folder that `folder_files` go
/// into.
void prepare_output_files(const Options& options, const Words& folder_files);

}  // namespace overfit::jobs
