#pragma once

#include <string_view>

namespace overfit {

/// The first key of a saved result. Its value is the version of the format.
inline constexpr const char* result_format_key = "overfit_result";

/// Whether a file that starts with these bytes is meant as a saved result.
[[nodiscard]] bool starts_like_result(std::string_view start);

}  // namespace overfit
