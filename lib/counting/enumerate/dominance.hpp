#pragma once

#include <cstdint>
#include <vector>

#include "counting/enumerate/board.hpp"

namespace overfit::enumeration {

/// Drops contenders that win on no partition of the node (n, j), for n <= 64. A leader b beats a on
/// every completion if
///   (score(b) + min(j, |marks(b) \ marks(a)|), priority of b) < (score(a), priority of a),
/// where only the marks on the first n objects count. Under random ties the scores alone must
/// differ. The most promising `leader_count` contenders are tried as leaders.
void drop_dominated(const Board& board, std::vector<Live>& live, long n, long j,
                    std::size_t leader_count);

}  // namespace overfit::enumeration
