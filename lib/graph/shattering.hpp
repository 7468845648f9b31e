#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/cells.hpp"

namespace overfit {

struct Shattering {
  enum class Answer { found, none, out_of_work };

  Answer answer = Answer::none;
  /// The set, if one was found.
  std::vector<std::size_t> rows;
  std::uint64_t work = 0;
};

/// The lexicographically first shattered set of `size` rows, if `max_work` operations reach it. The
/// result, with its work, is that of one thread. Requires 2 <= size and 2^size <= D.
[[nodiscard]] Shattering find_shattered(const DistinctRows& rows, std::size_t size,
                                        std::uint64_t max_work, const RunControl& run);

}  // namespace overfit
