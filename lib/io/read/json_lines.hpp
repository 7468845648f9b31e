#pragma once

#include <array>
#include <string>

#include "io/read/source.hpp"

namespace overfit::reading {

/// The values of three keys in a line that is one JSON object; "a.b" is the key b inside a. Numbers
/// keep their digits, and null is empty. Throws InputError for bad JSON, and for a key that is
/// absent or repeated, or holds a list or an object.
[[nodiscard]] std::array<std::string, 3> json_fields(const Source& source, const Line& line,
                                                     const std::array<std::string, 3>& keys);

}  // namespace overfit::reading
