#include <algorithm>
#include <array>
#include <bit>

#include "counting/sweep/dominance.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/sweep/dominance_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::sweep::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
bool mark_dominated_lanes(const DominanceTest& /*test*/) { return false; }
#else
namespace {

using Bytes = hn::CappedTag<std::uint8_t, vector_block>;
constexpr std::size_t most_nibbles = most_rest_in_bytes / 4;
/// The minority is taken this many at a time, to bound the stack.
constexpr std::size_t batch = 128;
constexpr std::uint8_t out_of_reach = 255;

/// Element 16 a + b is the distance between the nibbles a and b.
alignas(16) constexpr auto nibble_distances = [] {
  std::array<std::uint8_t, 256> table{};
  for (unsigned i = 0; i < table.size(); ++i) table[i] = std::popcount(i / 16 ^ i % 16);
  return table;
}();

/// 255 for a block, then 0.
constexpr auto tie_steps = [] {
  std::array<std::uint8_t, 2 * vector_block> steps{};
  std::fill_n(steps.begin(), vector_block, 255);
  return steps;
}();

/// A contender of the minority.
struct MinorityColumn {
  std::int32_t place;
  std::uint8_t potential;
  /// For each nibble, where its row of `nibble_distances` starts.
  std::array<std::uint8_t, most_nibbles> rows;
};

/// One vector of contenders. Their potentials allow for the object and for a margin of one, so as
/// to compare directly with one of the minority. Those of the minority can neither win nor lose.
struct alignas(vector_block) ColumnVector {
  std::array<std::uint8_t, vector_block> as_winner;
  std::array<std::uint8_t, vector_block> as_loser;
  /// All 255, or all 0 under random ties.
  std::array<std::uint8_t, vector_block> by_priority;
  std::array<std::array<std::uint8_t, vector_block>, most_nibbles> nibbles;
  std::int32_t first;
};

void load_minority_column(const DominanceTest& test, std::uint32_t place, std::int32_t base,
                          MinorityColumn& to) {
  to.place = static_cast<std::int32_t>(place);
  to.potential = static_cast<std::uint8_t>(test.potentials[place] - base);
  for (std::size_t w = 0; w * lane_bits < test.rest_objects; ++w) {
    // Spreads the eight nibbles to the high halves of eight bytes.
    std::uint64_t rows = test.rest[w * test.stride + place];
    rows = (rows | rows << 16U) & 0x0000FFFF0000FFFF;
    rows = (rows | rows << 8U) & 0x00FF00FF00FF00FF;
    rows = (rows << 4U | rows << 8U) & 0xF0F0F0F0F0F0F0F0;
    hwy::CopyBytes<sizeof rows>(&rows, &to.rows[8 * w]);
  }
}

void load_column_vector(const DominanceTest& test, std::size_t first, std::int32_t base,
                        ColumnVector& others) {
  const Bytes d;
  const std::size_t lanes = hn::Lanes(d);
  others.first = static_cast<std::int32_t>(first);
  const std::int32_t* HWY_RESTRICT potentials = test.potentials + first;
  for (std::size_t i = 0; i < lanes; ++i) {
    others.as_winner[i] = static_cast<std::uint8_t>(potentials[i] - base);
  }
  const std::uint8_t errs = 1 - test.errs[test.minority[0]];
  const auto plays = hn::And(hn::FirstN(d, std::min(lanes, test.size - first)),
                             hn::Eq(hn::LoadU(d, test.errs + first), hn::Set(d, errs)));
  // Of two that differ on the object, the one that errs can lose only if it is taken, which adds 2
  // to its potential. The other can lose only if it is skipped.
  const auto potential =
      hn::Add(hn::Load(d, others.as_winner.data()), hn::Set(d, errs != 0 ? 1 : 255));
  hn::Store(hn::IfThenElse(plays, potential, hn::Set(d, out_of_reach)), d, others.as_winner.data());
  hn::Store(hn::IfThenElseZero(plays, potential), d, others.as_loser.data());
  hn::Store(hn::Set(d, test.random_ties ? 0 : 255), d, others.by_priority.data());

  for (std::size_t w = 0; w * lane_bits < test.rest_objects; ++w) {
    hn::Vec<Bytes> b0;
    hn::Vec<Bytes> b1;
    hn::Vec<Bytes> b2;
    hn::Vec<Bytes> b3;
    hn::LoadInterleaved4(d,
                         reinterpret_cast<const std::uint8_t*>(test.rest + w * test.stride + first),
                         b0, b1, b2, b3);
    const auto low = hn::Set(d, 15);
    auto* const to = &others.nibbles[8 * w];
    hn::Store(hn::And(b0, low), d, to[0].data());
    hn::Store(hn::And(b1, low), d, to[2].data());
    hn::Store(hn::And(b2, low), d, to[4].data());
    hn::Store(hn::And(b3, low), d, to[6].data());
    hn::Store(hn::ShiftRight<4>(b0), d, to[1].data());
    hn::Store(hn::ShiftRight<4>(b1), d, to[3].data());
    hn::Store(hn::ShiftRight<4>(b2), d, to[5].data());
    hn::Store(hn::ShiftRight<4>(b3), d, to[7].data());
  }
}

HWY_INLINE hn::Vec<Bytes> nibble_distance(const MinorityColumn& one, const ColumnVector& others,
                                          std::size_t n) {
  const Bytes d;
  return hn::TableLookupBytes(hn::LoadDup128(d, &nibble_distances[one.rows[n]]),
                              hn::Load(d, others.nibbles[n].data()));
}

/// Lowers `best` to what the column holds against each lane, and marks it if a lane beats it.
HWY_INLINE void compare(const DominanceTest& test, const MinorityColumn& column,
                        const ColumnVector& others, hn::Vec<Bytes> distance, hn::Vec<Bytes>& best) {
  const Bytes d;
  // A lane is -1 where the tie goes to the vector, which then needs no margin of one.
  const std::int32_t ahead = std::clamp<std::int32_t>(column.place - others.first, 0, vector_block);
  const auto tie_lost = hn::LoadU(d, &tie_steps[vector_block - ahead]);
  const auto tie_won = hn::Not(tie_lost);
  const auto by_priority = hn::Load(d, others.by_priority.data());
  const auto own = hn::Set(d, column.potential);
  best = hn::Min(best, hn::SaturatedAdd(hn::Add(own, hn::And(tie_won, by_priority)), distance));
  const auto threat = hn::SaturatedAdd(
      hn::Add(hn::Load(d, others.as_winner.data()), hn::And(tie_lost, by_priority)), distance);
  test.beaten[column.place] |= hn::AllFalse(d, hn::Eq(hn::Min(threat, own), threat)) ? 0 : 1;
}

void compare_all(const DominanceTest& test, std::span<const MinorityColumn> minority,
                 const ColumnVector& others) {
  const Bytes d;
  const std::size_t nibbles = (test.rest_objects + 3) / 4;
  auto best = hn::Set(d, out_of_reach);
  const MinorityColumn* next = minority.data();
  for (const MinorityColumn* const end = next + minority.size() / 4 * 4; next != end; next += 4) {
    auto sum0 = hn::Zero(d);
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    for (std::size_t n = 0; n < nibbles; ++n) {
      sum0 = hn::SaturatedAdd(sum0, nibble_distance(next[0], others, n));
      sum1 = hn::SaturatedAdd(sum1, nibble_distance(next[1], others, n));
      sum2 = hn::SaturatedAdd(sum2, nibble_distance(next[2], others, n));
      sum3 = hn::SaturatedAdd(sum3, nibble_distance(next[3], others, n));
    }
    compare(test, next[0], others, sum0, best);
    compare(test, next[1], others, sum1, best);
    compare(test, next[2], others, sum2, best);
    compare(test, next[3], others, sum3, best);
  }
  for (; next != minority.data() + minority.size(); ++next) {
    auto sum = hn::Zero(d);
    for (std::size_t n = 0; n < nibbles; ++n) {
      sum = hn::SaturatedAdd(sum, nibble_distance(*next, others, n));
    }
    compare(test, *next, others, sum, best);
  }
  const auto lose = hn::Eq(hn::Min(best, hn::Load(d, others.as_loser.data())), best);
  std::uint8_t* const beaten = test.beaten + others.first;
  hn::StoreU(hn::Or(hn::LoadU(d, beaten), hn::IfThenElseZero(lose, hn::Set(d, 1))), d, beaten);
}

}  // namespace

bool mark_dominated_lanes(const DominanceTest& test) {
  const hn::CappedTag<std::int32_t, vector_block> d;
  auto lows = hn::Set(d, test.potentials[0]);
  auto highs = lows;
  for (std::size_t i = 0; i < test.size; i += hn::Lanes(d)) {
    const auto given =
        hn::IfThenElse(hn::FirstN(d, std::min(hn::Lanes(d), test.size - i)),
                       hn::LoadU(d, test.potentials + i), hn::Set(d, test.potentials[0]));
    lows = hn::Min(lows, given);
    highs = hn::Max(highs, given);
  }
  const std::int32_t least = hn::GetLane(hn::MinOfLanes(d, lows));
  const std::int32_t most = hn::GetLane(hn::MaxOfLanes(d, highs));
  // Leaves room on both sides for the margins, and for those that can neither win nor lose.
  const std::int32_t base = least - 2;
  if (test.rest_objects > most_rest_in_bytes || most - base + 2 >= out_of_reach) return false;

  std::array<MinorityColumn, batch> minority;
  ColumnVector others;
  for (std::size_t done = 0; done < test.minority.size(); done += batch) {
    const std::size_t count = std::min(batch, test.minority.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      load_minority_column(test, test.minority[done + i], base, minority[i]);
    }
    for (std::size_t first = 0; first < test.size; first += hn::Lanes(Bytes())) {
      load_column_vector(test, first, base, others);
      compare_all(test, {minority.data(), count}, others);
    }
  }
  return true;
}
#endif

}  // namespace overfit::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::sweep {

HWY_EXPORT(mark_dominated_lanes);

bool mark_dominated_in_bytes(const DominanceTest& test) {
  return HWY_DYNAMIC_DISPATCH(mark_dominated_lanes)(test);
}

}  // namespace overfit::sweep
#endif
