// Positive amounts with a unit. Each is rounded up to a whole number, and "none" is the largest
// long.
#pragma once

#include <string>

namespace overfit::cli {

/// "90", "90s", "20m", "1.5h" or "3d".
[[nodiscard]] long parse_seconds(const std::string& text);

/// The same, and "500ms".
[[nodiscard]] long parse_milliseconds(const std::string& text);

/// "500M", "4G" or "1T", in powers of 1024. A unit is required.
[[nodiscard]] long parse_bytes(const std::string& text);

}  // namespace overfit::cli
