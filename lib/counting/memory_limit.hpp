// What an engine says when its tables do not fit.
#pragma once

#include <string_view>

#include "overfit/exact/note.hpp"

namespace overfit {

/// "`what` needs more than the 4 GiB allowed", with the way on.
[[nodiscard]] Note past_memory(std::string_view what, long allowed_bytes);

}  // namespace overfit
