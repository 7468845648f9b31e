#include <algorithm>
#include <array>

#include "counting/sample/walk/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/sample/walk/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// Highway requires this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::graph_walk::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using ScoreTag = hn::CappedTag<std::int32_t, 16>;

/// A signed byte holds the sum of this many rows.
constexpr std::size_t flips_per_pass = 127;

void spread_rows_on_target(std::span<const Row> training, std::span<Row> rows) {
  const ByteTag bytes;
  for (std::size_t object = 0; object < 8 * training.size(); ++object) {
    const auto bit = hn::Set(bytes, 1U << object % 8);
    for (std::size_t at = 0; at < lane_count; at += hn::Lanes(bytes)) {
      const auto group = hn::Load(bytes, &training[object / 8].lanes[at]);
      const auto minus_one = hn::VecFromMask(bytes, hn::TestBit(group, bit));
      hn::Store(minus_one, bytes, &rows[row_of(object, false)].lanes[at]);
      hn::Store(hn::Sub(hn::Zero(bytes), minus_one), bytes, &rows[row_of(object, true)].lanes[at]);
    }
  }
}

HWY_NOINLINE void add_flips(std::span<const std::uint32_t> flips, const Row* rows,
                            LaneScores& core) {
  const ByteTag bytes;
  const std::size_t lanes = hn::Lanes(bytes);
  Row sum;
  for (std::size_t at = 0; at < lane_count; at += 4 * lanes) {
    auto first = hn::Zero(bytes);
    auto second = first;
    auto third = first;
    auto fourth = first;
    HWY_UNROLL(4)
    for (const std::uint32_t flip : flips) {
      const std::uint8_t* row = &rows[flip].lanes[at];
      first = hn::Add(first, hn::Load(bytes, row));
      second = hn::Add(second, hn::Load(bytes, row + lanes));
      third = hn::Add(third, hn::Load(bytes, row + 2 * lanes));
      fourth = hn::Add(fourth, hn::Load(bytes, row + 3 * lanes));
    }
    hn::Store(first, bytes, &sum.lanes[at]);
    hn::Store(second, bytes, &sum.lanes[at + lanes]);
    hn::Store(third, bytes, &sum.lanes[at + 2 * lanes]);
    hn::Store(fourth, bytes, &sum.lanes[at + 3 * lanes]);
  }
  const ScoreTag wide;
  const hn::Rebind<std::int8_t, ScoreTag> narrow;
  const auto* changes = reinterpret_cast<const std::int8_t*>(sum.lanes.data());
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(wide)) {
    const auto change = hn::PromoteTo(wide, hn::Load(narrow, changes + at));
    hn::StoreU(hn::Add(hn::LoadU(wide, &core[at]), change), wide, &core[at]);
  }
}

HWY_INLINE bool is_beaten(const Walk::Block& block, const LaneScores& core,
                          const LaneScores& least) {
  const ScoreTag wide;
  auto gap = hn::Sub(hn::LoadU(wide, core.data()), hn::LoadU(wide, least.data()));
  for (std::size_t at = hn::Lanes(wide); at < lane_count; at += hn::Lanes(wide)) {
    gap = hn::Min(gap, hn::Sub(hn::LoadU(wide, &core[at]), hn::LoadU(wide, &least[at])));
  }
  return hn::AllTrue(wide, hn::Gt(gap, hn::Set(wide, -block.handicap)));
}

/// Each lane's least score in a block, above the core's.
HWY_NOINLINE void take_steps(std::span<const Walk::Step> steps, const Row* rows, Row& lowest) {
  const ByteTag bytes;
  const std::size_t lanes = hn::Lanes(bytes);
  for (std::size_t at = 0; at < lane_count; at += 4 * lanes) {
    auto first = hn::Zero(bytes);
    auto second = first;
    auto third = first;
    auto fourth = first;
    auto first_low = hn::Set(bytes, Walk::no_column);
    auto second_low = first_low;
    auto third_low = first_low;
    auto fourth_low = first_low;
    HWY_UNROLL(4)
    for (const Walk::Step& step : steps) {
      const std::uint8_t* row = &rows[step.row].lanes[at];
      const auto lift = hn::Set(bytes, step.lift);
      first = hn::Add(first, hn::Load(bytes, row));
      second = hn::Add(second, hn::Load(bytes, row + lanes));
      third = hn::Add(third, hn::Load(bytes, row + 2 * lanes));
      fourth = hn::Add(fourth, hn::Load(bytes, row + 3 * lanes));
      first_low = hn::Min(first_low, hn::SaturatedAdd(first, lift));
      second_low = hn::Min(second_low, hn::SaturatedAdd(second, lift));
      third_low = hn::Min(third_low, hn::SaturatedAdd(third, lift));
      fourth_low = hn::Min(fourth_low, hn::SaturatedAdd(fourth, lift));
    }
    hn::Store(first_low, bytes, &lowest.lanes[at]);
    hn::Store(second_low, bytes, &lowest.lanes[at + lanes]);
    hn::Store(third_low, bytes, &lowest.lanes[at + 2 * lanes]);
    hn::Store(fourth_low, bytes, &lowest.lanes[at + 3 * lanes]);
  }
}

HWY_INLINE Word bits_of(hn::Mask<ScoreTag> mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(ScoreTag(), mask, bits.data());
  return bits[0] | Word{bits[1]} << 8U;
}

HWY_INLINE void set_records(const Walk::Block& block, const LaneScores& core, const Row& lowest,
                            LaneScores& least, Records& records) {
  const ScoreTag wide;
  const hn::Rebind<std::uint8_t, ScoreTag> narrow;
  const auto handicap = hn::Set(wide, block.handicap);
  for (std::size_t w = 0; w < records.matched.size(); ++w) {
    Word above = 0;
    Word below = 0;
    for (std::size_t bit = 0; bit < word_bits; bit += hn::Lanes(wide)) {
      const std::size_t at = w * word_bits + bit;
      const auto score = hn::Add(hn::Add(hn::LoadU(wide, &core[at]), handicap),
                                 hn::PromoteTo(wide, hn::Load(narrow, &lowest.lanes[at])));
      const auto before = hn::LoadU(wide, &least[at]);
      above |= bits_of(hn::Gt(score, before)) << bit;
      below |= bits_of(hn::Lt(score, before)) << bit;
      hn::StoreU(hn::Min(score, before), wide, &least[at]);
    }
    records.matched[w] = ~above;
    records.beaten[w] = below;
  }
}

void score_blocks_on_target(const Walk& walk, const Row* rows, LaneScores& least_so_far,
                            Records* records) {
  alignas(64) LaneScores core{};
  alignas(64) LaneScores least = least_so_far;
  Row lowest;
  for (const Walk::Block& block : walk.blocks) {
    const auto flips = std::span(walk.flips).subspan(block.first_flip, block.flips);
    for (std::size_t done = 0; done < flips.size(); done += flips_per_pass) {
      add_flips(flips.subspan(done, std::min(flips_per_pass, flips.size() - done)), rows, core);
    }
    if (is_beaten(block, core, least)) {
      *records++ = {};
      continue;
    }
    take_steps(std::span(walk.steps).subspan(block.first_step, block.steps), rows, lowest);
    set_records(block, core, lowest, least, *records++);
  }
  least_so_far = least;
}

}  // namespace
}  // namespace overfit::graph_walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::graph_walk {

HWY_EXPORT(spread_rows_on_target);
HWY_EXPORT(score_blocks_on_target);

void spread_rows(std::span<const Row> training, std::span<Row> rows) {
  HWY_DYNAMIC_DISPATCH(spread_rows_on_target)(training, rows);
}

void score_blocks(const Walk& walk, const Row* rows, LaneScores& least, Records* records) {
  HWY_DYNAMIC_DISPATCH(score_blocks_on_target)(walk, rows, least, records);
}

}  // namespace overfit::graph_walk
#endif
