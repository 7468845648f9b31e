// The vector kernel of the walk: a batch of partitions, one in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/bits.hpp"
#include "counting/sample/walk/walk.hpp"
#include "counting/sample/winners.hpp"

namespace overfit::graph_walk {

inline constexpr std::size_t lane_count = WinnerFinder::batch;

struct alignas(64) Row {
  std::array<std::uint8_t, lane_count> lanes;
};

using LaneSet = std::array<Word, words_for(lane_count)>;
using LaneScores = std::array<std::int32_t, lane_count>;

/// The lanes in which a block's least score matched or beat the least before it, and beat it.
struct Records {
  LaneSet matched;
  LaneSet beaten;
};

/// Fills the rows of `row_of`, given a byte of each training set for every eight objects.
void spread_rows(std::span<const Row> training, std::span<Row> rows);

/// Lowers `least` to each lane's least score, and writes each block's records. A block whose core
/// is above `least` in every lane is passed over.
void score_blocks(const Walk& walk, const Row* rows, LaneScores& least, Records* records);

}  // namespace overfit::graph_walk
