#pragma once

#include <string_view>

namespace overfit {

/// The library's version, as MAJOR.MINOR.PATCH.
[[nodiscard]] std::string_view version();

}  // namespace overfit
