#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "counting/sample/scores.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/sample/scores_simd.cpp"
#include <hwy/foreach_target.h>
// Highway requires this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, ScoreTable::column_block>;
using ScoreTag = hn::CappedTag<std::int32_t, ScoreTable::column_block / 4>;

/// A byte holds the points of this many groups.
constexpr std::size_t groups_per_pass = 63;

/// Entry 16 x + y is the number of bits that x and y share.
alignas(16) constexpr auto shared_bits = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned i = 0; i < counts.size(); ++i) counts[i] = std::popcount(i / 16 & i % 16);
  return counts;
}();

HWY_INLINE hn::Vec<ByteTag> points_of(ChosenGroup group, const std::uint8_t* marks) {
  const ByteTag bytes;
  const std::uint8_t* counts = &shared_bits[group % 16 * 16];
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(bytes, counts[*marks]);
#else
  return hn::TableLookupBytes(hn::LoadDup128(bytes, counts), hn::LoadU(bytes, marks));
#endif
}

/// Counts the points of one vector of columns, or of four, and returns the number of columns.
HWY_INLINE std::size_t count_points(const ScoreTable& table, std::span<const ChosenGroup> pass,
                                    std::size_t column, std::uint8_t* points) {
  const ByteTag bytes;
  const std::size_t lanes = hn::Lanes(bytes);
  const std::size_t stride = table.index(1, column) - table.index(0, column);
  const std::uint8_t* marks = &table.marks[table.index(0, column)];
  auto first = hn::Zero(bytes);
  if (column + 4 * lanes > table.columns) {
    for (const ChosenGroup group : pass) {
      first = hn::Add(first, points_of(group, marks + group / 16 * stride));
    }
    hn::StoreU(first, bytes, points);
    return lanes;
  }
  auto second = first;
  auto third = first;
  auto fourth = first;
  for (const ChosenGroup group : pass) {
    const std::uint8_t* row = marks + group / 16 * stride;
    first = hn::Add(first, points_of(group, row));
    second = hn::Add(second, points_of(group, row + lanes));
    third = hn::Add(third, points_of(group, row + 2 * lanes));
    fourth = hn::Add(fourth, points_of(group, row + 3 * lanes));
  }
  hn::StoreU(first, bytes, points);
  hn::StoreU(second, bytes, points + lanes);
  hn::StoreU(third, bytes, points + 2 * lanes);
  hn::StoreU(fourth, bytes, points + 3 * lanes);
  return 4 * lanes;
}

/// Sets `scores` to `before` plus the points of the pass, and returns the least.
std::int32_t add_pass(const ScoreTable& table, std::span<const ChosenGroup> pass,
                      const std::int32_t* before, std::int32_t* scores) {
  const ScoreTag wide;
  const hn::Rebind<std::uint8_t, ScoreTag> narrow;
  auto least = hn::Set(wide, std::numeric_limits<std::int32_t>::max());
  std::array<std::uint8_t, ScoreTable::panel> points;
  for (std::size_t column = 0; column < table.columns;) {
    const std::size_t counted = count_points(table, pass, column, points.data());
    for (std::size_t at = 0; at < counted; at += hn::Lanes(wide)) {
      const auto sum = hn::Add(hn::LoadU(wide, before + column + at),
                               hn::PromoteTo(wide, hn::LoadU(narrow, &points[at])));
      hn::StoreU(sum, wide, scores + column + at);
      least = hn::Min(least, sum);
    }
    column += counted;
  }
  return hn::GetLane(hn::MinOfLanes(wide, least));
}

std::size_t best_column_on_target(const ScoreTable& table, std::span<const ChosenGroup> chosen,
                                  RandomStream* ties, std::int32_t* scores) {
  std::int32_t least = 0;
  for (std::size_t done = 0; done < chosen.size(); done += groups_per_pass) {
    least = add_pass(table, chosen.subspan(done, std::min(groups_per_pass, chosen.size() - done)),
                     done == 0 ? table.start.data() : scores, scores);
  }
  const ScoreTag wide;
  const std::size_t lanes = hn::Lanes(wide);
  const auto wanted = hn::Set(wide, least);
  std::size_t to_skip = 0;
  if (ties != nullptr) {
    std::size_t tied = 0;
    for (std::size_t column = 0; column < table.columns; column += lanes) {
      tied += hn::CountTrue(wide, hn::Eq(hn::LoadU(wide, scores + column), wanted));
    }
    to_skip = ties->below(tied);
  }
  std::size_t column = 0;
  for (;; column += lanes) {
    const std::size_t tied = hn::CountTrue(wide, hn::Eq(hn::LoadU(wide, scores + column), wanted));
    if (tied > to_skip) break;
    to_skip -= tied;
  }
  while (scores[column] != least || to_skip-- > 0) ++column;
  return column;
}

}  // namespace
}  // namespace overfit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit {

HWY_EXPORT(best_column_on_target);

std::size_t best_column(const ScoreTable& table, std::span<const ChosenGroup> chosen,
                        RandomStream* ties, std::int32_t* scores) {
  return HWY_DYNAMIC_DISPATCH(best_column_on_target)(table, chosen, ties, scores);
}

}  // namespace overfit
#endif
