#include <algorithm>
#include <array>
#include <bit>

#include "counting/sweep/duel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/sweep/duel_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::sweep::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
bool settle_duel(const Duel& /*duel*/) { return false; }
#else
namespace {

using Bytes = hn::CappedTag<std::uint8_t, duel_block>;
constexpr std::size_t most_nibbles = most_rest_in_bytes / 4;
/// Challengers are taken this many at a time, to bound the stack.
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
  std::array<std::uint8_t, 2 * duel_block> steps{};
  std::fill_n(steps.begin(), duel_block, 255);
  return steps;
}();

/// A contender of the minority.
struct Challenger {
  std::int32_t place;
  std::uint8_t potential;
  /// For each nibble, where its row of `nibble_distances` starts.
  std::array<std::uint8_t, most_nibbles> rows;
};

/// One vector of contenders. Their potentials allow for the object and for a margin of one, so as
/// to compare directly with a challenger's. Those of the minority can neither win nor lose.
struct alignas(duel_block) Field {
  std::array<std::uint8_t, duel_block> as_winner;
  std::array<std::uint8_t, duel_block> as_loser;
  /// All 255, or all 0 under random ties.
  std::array<std::uint8_t, duel_block> by_priority;
  std::array<std::array<std::uint8_t, duel_block>, most_nibbles> nibbles;
  std::int32_t first;
};

void load_challenger(const Duel& duel, std::uint32_t place, std::int32_t base, Challenger& to) {
  to.place = static_cast<std::int32_t>(place);
  to.potential = static_cast<std::uint8_t>(duel.potentials[place] - base);
  for (std::size_t w = 0; w * lane_bits < duel.rest_objects; ++w) {
    // Spreads the eight nibbles to the high halves of eight bytes.
    std::uint64_t rows = duel.rest[w * duel.stride + place];
    rows = (rows | rows << 16U) & 0x0000FFFF0000FFFF;
    rows = (rows | rows << 8U) & 0x00FF00FF00FF00FF;
    rows = (rows << 4U | rows << 8U) & 0xF0F0F0F0F0F0F0F0;
    hwy::CopyBytes<sizeof rows>(&rows, &to.rows[8 * w]);
  }
}

void load_field(const Duel& duel, std::size_t first, std::int32_t base, Field& field) {
  const Bytes d;
  const std::size_t lanes = hn::Lanes(d);
  field.first = static_cast<std::int32_t>(first);
  const std::int32_t* HWY_RESTRICT potentials = duel.potentials + first;
  for (std::size_t i = 0; i < lanes; ++i) {
    field.as_winner[i] = static_cast<std::uint8_t>(potentials[i] - base);
  }
  const std::uint8_t errs = 1 - duel.errs[duel.minority[0]];
  const auto plays = hn::And(hn::FirstN(d, std::min(lanes, duel.size - first)),
                             hn::Eq(hn::LoadU(d, duel.errs + first), hn::Set(d, errs)));
  // Of two that differ on the object, the one that errs can lose only if it is taken, which adds 2
  // to its potential. The other can lose only if it is skipped.
  const auto potential =
      hn::Add(hn::Load(d, field.as_winner.data()), hn::Set(d, errs != 0 ? 1 : 255));
  hn::Store(hn::IfThenElse(plays, potential, hn::Set(d, out_of_reach)), d, field.as_winner.data());
  hn::Store(hn::IfThenElseZero(plays, potential), d, field.as_loser.data());
  hn::Store(hn::Set(d, duel.random_ties ? 0 : 255), d, field.by_priority.data());

  for (std::size_t w = 0; w * lane_bits < duel.rest_objects; ++w) {
    hn::Vec<Bytes> b0;
    hn::Vec<Bytes> b1;
    hn::Vec<Bytes> b2;
    hn::Vec<Bytes> b3;
    hn::LoadInterleaved4(d,
                         reinterpret_cast<const std::uint8_t*>(duel.rest + w * duel.stride + first),
                         b0, b1, b2, b3);
    const auto low = hn::Set(d, 15);
    auto* const to = &field.nibbles[8 * w];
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

HWY_INLINE hn::Vec<Bytes> nibble_distance(const Challenger& one, const Field& field,
                                          std::size_t n) {
  const Bytes d;
  return hn::TableLookupBytes(hn::LoadDup128(d, &nibble_distances[one.rows[n]]),
                              hn::Load(d, field.nibbles[n].data()));
}

/// Lowers `best` to what the challenger holds against each lane, and marks it if a lane beats it.
HWY_INLINE void compare(const Duel& duel, const Challenger& challenger, const Field& field,
                        hn::Vec<Bytes> distance, hn::Vec<Bytes>& best) {
  const Bytes d;
  // A lane is -1 where the tie goes to the field, which then needs no margin of one.
  const std::int32_t ahead =
      std::clamp<std::int32_t>(challenger.place - field.first, 0, duel_block);
  const auto tie_lost = hn::LoadU(d, &tie_steps[duel_block - ahead]);
  const auto tie_won = hn::Not(tie_lost);
  const auto by_priority = hn::Load(d, field.by_priority.data());
  const auto own = hn::Set(d, challenger.potential);
  best = hn::Min(best, hn::SaturatedAdd(hn::Add(own, hn::And(tie_won, by_priority)), distance));
  const auto threat = hn::SaturatedAdd(
      hn::Add(hn::Load(d, field.as_winner.data()), hn::And(tie_lost, by_priority)), distance);
  duel.beaten[challenger.place] |= hn::AllFalse(d, hn::Eq(hn::Min(threat, own), threat)) ? 0 : 1;
}

void challenge(const Duel& duel, std::span<const Challenger> challengers, const Field& field) {
  const Bytes d;
  const std::size_t nibbles = (duel.rest_objects + 3) / 4;
  auto best = hn::Set(d, out_of_reach);
  const Challenger* next = challengers.data();
  for (const Challenger* const end = next + challengers.size() / 4 * 4; next != end; next += 4) {
    auto sum0 = hn::Zero(d);
    auto sum1 = sum0;
    auto sum2 = sum0;
    auto sum3 = sum0;
    for (std::size_t n = 0; n < nibbles; ++n) {
      sum0 = hn::SaturatedAdd(sum0, nibble_distance(next[0], field, n));
      sum1 = hn::SaturatedAdd(sum1, nibble_distance(next[1], field, n));
      sum2 = hn::SaturatedAdd(sum2, nibble_distance(next[2], field, n));
      sum3 = hn::SaturatedAdd(sum3, nibble_distance(next[3], field, n));
    }
    compare(duel, next[0], field, sum0, best);
    compare(duel, next[1], field, sum1, best);
    compare(duel, next[2], field, sum2, best);
    compare(duel, next[3], field, sum3, best);
  }
  for (; next != challengers.data() + challengers.size(); ++next) {
    auto sum = hn::Zero(d);
    for (std::size_t n = 0; n < nibbles; ++n) {
      sum = hn::SaturatedAdd(sum, nibble_distance(*next, field, n));
    }
    compare(duel, *next, field, sum, best);
  }
  const auto lose = hn::Eq(hn::Min(best, hn::Load(d, field.as_loser.data())), best);
  std::uint8_t* const beaten = duel.beaten + field.first;
  hn::StoreU(hn::Or(hn::LoadU(d, beaten), hn::IfThenElseZero(lose, hn::Set(d, 1))), d, beaten);
}

}  // namespace

bool settle_duel(const Duel& duel) {
  const hn::CappedTag<std::int32_t, duel_block> d;
  auto lows = hn::Set(d, duel.potentials[0]);
  auto highs = lows;
  for (std::size_t i = 0; i < duel.size; i += hn::Lanes(d)) {
    const auto given =
        hn::IfThenElse(hn::FirstN(d, std::min(hn::Lanes(d), duel.size - i)),
                       hn::LoadU(d, duel.potentials + i), hn::Set(d, duel.potentials[0]));
    lows = hn::Min(lows, given);
    highs = hn::Max(highs, given);
  }
  const std::int32_t least = hn::GetLane(hn::MinOfLanes(d, lows));
  const std::int32_t most = hn::GetLane(hn::MaxOfLanes(d, highs));
  // Leaves room on both sides for the margins, and for those that can neither win nor lose.
  const std::int32_t base = least - 2;
  if (duel.rest_objects > most_rest_in_bytes || most - base + 2 >= out_of_reach) return false;

  std::array<Challenger, batch> challengers;
  Field field;
  for (std::size_t done = 0; done < duel.minority.size(); done += batch) {
    const std::size_t count = std::min(batch, duel.minority.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      load_challenger(duel, duel.minority[done + i], base, challengers[i]);
    }
    for (std::size_t first = 0; first < duel.size; first += hn::Lanes(Bytes())) {
      load_field(duel, first, base, field);
      challenge(duel, {challengers.data(), count}, field);
    }
  }
  return true;
}
#endif

}  // namespace overfit::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::sweep {

HWY_EXPORT(settle_duel);

bool duel_in_bytes(const Duel& duel) { return HWY_DYNAMIC_DISPATCH(settle_duel)(duel); }

}  // namespace overfit::sweep
#endif
