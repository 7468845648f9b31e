#include "counting/enumerate/claim.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/enumerate/claim_simd.cpp"
// The scalar target is compiled too, so that the tests can run it.
#define HWY_COMPILE_ALL_ATTAINABLE
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::enumeration::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::CappedTag<Word, Line::word_count>;
using Words = hn::Vec<WordTag>;

/// Adds the number of bits in each word of `bits` to `counts`.
HWY_INLINE Words add_bit_counts(Words counts, Words bits) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_AVX3_DL
  return hn::Add(counts, hn::PopulationCount(bits));
#else
  const hn::Repartition<std::uint8_t, WordTag> bytes;
  return hn::Add(counts, hn::SumsOf8(hn::PopulationCount(hn::BitCast(bytes, bits))));
#endif
}

HWY_INLINE void claim_words(const Word* row, Words& open, Words& counts) {
  const Words claimed = hn::And(open, hn::Load(WordTag(), row));
  open = hn::Xor(open, claimed);
  counts = add_bit_counts(counts, claimed);
}

/// One pass over the open lines for four rows. Returns how many lines stay open.
HWY_INLINE std::size_t claim_pass(const Line* const* rows, Line* HWY_RESTRICT bits,
                                  std::uint32_t* HWY_RESTRICT lines, std::size_t line_count,
                                  std::uint64_t* won) {
  static_assert(rows_per_pass == 4);
  const WordTag d;
  const Line* const row0 = rows[0];
  const Line* const row1 = rows[1];
  const Line* const row2 = rows[2];
  const Line* const row3 = rows[3];
  Words won0 = hn::Zero(d);
  Words won1 = hn::Zero(d);
  Words won2 = hn::Zero(d);
  Words won3 = hn::Zero(d);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < line_count; ++i) {
    const std::uint32_t line = lines[i];
    Words left = hn::Zero(d);
    for (std::size_t w = 0; w < Line::word_count; w += hn::Lanes(d)) {
      Words open = hn::Load(d, &bits[line].words[w]);
      claim_words(&row0[line].words[w], open, won0);
      claim_words(&row1[line].words[w], open, won1);
      claim_words(&row2[line].words[w], open, won2);
      claim_words(&row3[line].words[w], open, won3);
      hn::Store(open, d, &bits[line].words[w]);
      left = hn::Or(left, open);
    }
    lines[kept] = line;
    kept += hn::AllTrue(d, hn::Eq(left, hn::Zero(d))) ? 0 : 1;
  }
  // Two counts share a word for the sum across lanes: a block has fewer than 2^32 partitions.
  const Word first = hn::GetLane(hn::SumOfLanes(d, hn::Or(won0, hn::ShiftLeft<32>(won1))));
  const Word second = hn::GetLane(hn::SumOfLanes(d, hn::Or(won2, hn::ShiftLeft<32>(won3))));
  won[0] = first & low_bits(32);
  won[1] = first >> 32U;
  won[2] = second & low_bits(32);
  won[3] = second >> 32U;
  return kept;
}

std::size_t claim_all(const Line* const* rows, std::size_t row_count, Line* bits,
                      std::uint32_t* lines, std::size_t line_count, std::uint64_t* won) {
  for (std::size_t r = 0; r < row_count; r += rows_per_pass) {
    line_count = claim_pass(rows + r, bits, lines, line_count, won + r);
  }
  return line_count;
}

}  // namespace overfit::enumeration::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::enumeration {

HWY_EXPORT(claim_all);

void claim_rows(std::span<const Line* const> rows, OpenSet& open, std::uint64_t* won) {
  open.lines.resize(HWY_DYNAMIC_DISPATCH(claim_all)(rows.data(), rows.size(), open.bits.data(),
                                                    open.lines.data(), open.lines.size(), won));
}

}  // namespace overfit::enumeration
#endif
