// What the system grants this process. All that is particular to Linux is behind this header.
#pragma once

#include <cstddef>

namespace overfit {

[[nodiscard]] std::size_t usable_cores();

/// In bytes: the least of the machine's memory, the process's limits and its container's.
[[nodiscard]] long system_memory();

}  // namespace overfit
