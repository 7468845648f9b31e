#pragma once

#include <stop_token>

namespace overfit::cli {

/// Turns SIGINT and SIGTERM into a stop request. If the program has not ended a moment later,
/// because it is reading or inside one long GMP call, it is ended from here. Call this before any
/// thread starts.
[[nodiscard]] std::stop_token stop_on_interrupt();

}  // namespace overfit::cli
