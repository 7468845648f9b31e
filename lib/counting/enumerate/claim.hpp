// The enumerator's kernel. A block's partitions are bits, so one vector operation serves hundreds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"

namespace overfit::enumeration {

/// A cache line of partitions.
struct alignas(64) Line {
  static constexpr std::size_t word_count = 8;
  static constexpr std::size_t bit_count = word_count * word_bits;
  std::array<Word, word_count> words;
};

[[nodiscard]] constexpr std::size_t lines_for(std::uint64_t bits) {
  return (bits + Line::bit_count - 1) / Line::bit_count;
}

/// The partitions of a block that have no winner yet.
struct OpenSet {
  std::vector<Line> bits;
  /// The lines of `bits` that are not empty.
  std::vector<std::uint32_t> lines;
};

inline constexpr std::size_t rows_per_pass = 4;

/// Each row in turn claims its open partitions: they are closed, and counted in `won`. The number
/// of rows is a multiple of `rows_per_pass`.
void claim_rows(std::span<const Line* const> rows, OpenSet& open, std::uint64_t* won);

}  // namespace overfit::enumeration
