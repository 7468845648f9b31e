// The work and the memory that both the dry run and the run count. An operation is a nanosecond.
#pragma once

#include <cstddef>
#include <cstdint>

#include "counting/sweep/table.hpp"

namespace overfit::sweep {

/// To look up one child.
[[nodiscard]] constexpr std::uint64_t lookup_operations(std::size_t entries) {
  return 60 + entries / 2;
}

/// To make one table from its terms, of which there are two on average.
[[nodiscard]] inline std::uint64_t table_operations(const Table& table, std::size_t limbs) {
  return 60 + 30 * table.scores.size() + 3 * std::uint64_t{table.cells} * limbs / 2;
}

/// Allows for the unused ends of blocks.
[[nodiscard]] constexpr std::size_t with_slack(std::size_t bytes) { return bytes + bytes / 8; }

}  // namespace overfit::sweep
