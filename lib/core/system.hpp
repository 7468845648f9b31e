// What the system grants this process. All that is particular to Linux is behind this header.
#pragma once

#include <cstddef>
#include <filesystem>

namespace overfit {

/// Each is the largest `long` if there is no limit, as on other systems.
struct ContainerLimits {
  /// The quota of processor time, rounded up to whole cores.
  long cores;
  long memory_bytes;
};

/// The least over this process's control groups and those above them, in the files under `root`.
[[nodiscard]] ContainerLimits container_limits(const std::filesystem::path& root = "/");

/// Those that the process may run on, but no more than its container's quota.
[[nodiscard]] std::size_t usable_cores();

/// In bytes: the least of the machine's memory, the process's limits and its container's.
[[nodiscard]] long system_memory();

}  // namespace overfit
