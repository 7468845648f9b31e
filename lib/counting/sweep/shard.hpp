// A level as bytes, cut into shards by the hash of the keys: to be saved, or sent elsewhere.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "counting/sweep/level.hpp"

namespace overfit::sweep {

/// The states of the level that fall into one of `shards` shards, in the machine's byte order.
/// Equal keys fall into the same shard. The bytes hold neither the recurrence nor a checksum.
[[nodiscard]] std::string shard_bytes(const Level& level, std::size_t shard, std::size_t shards);

struct StoredState {
  Key key;
  const Table* table;
};

/// Appends the shard's states to `states`, as copies in `arena`. Throws InputError unless they
/// have the form of states of this level.
void read_shard(std::string_view bytes, const Recurrence& recurrence, long level, Arena& arena,
                std::vector<StoredState>& states);

}  // namespace overfit::sweep
