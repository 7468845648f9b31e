// Files that are either whole or as they were before.
#pragma once

#include <string>
#include <string_view>

namespace overfit {

/// Throws InputError, with the system's reason, if `replace_file` could not work. Changes nothing.
void check_replaceable(const std::string& path);

/// Writes a temporary file beside `path`, syncs it and renames it. A link is followed, and a device
/// or a pipe is written to as it is. Throws InputError, with the system's reason.
void replace_file(const std::string& path, std::string_view content);

}  // namespace overfit
