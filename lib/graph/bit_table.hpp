#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/bits.hpp"

namespace overfit {

/// Sets of one width, empty at first, each packed as in ErrorMatrix::bits.
class BitTable {
 public:
  BitTable() = default;
  BitTable(std::size_t sets, std::size_t width) : words_(words_for(width)), cells_(sets * words_) {}

  [[nodiscard]] BitSpan operator[](std::size_t set) const {
    return {cells_.data() + set * words_, words_};
  }
  [[nodiscard]] std::span<Word> operator[](std::size_t set) {
    return {cells_.data() + set * words_, words_};
  }

 private:
  std::size_t words_ = 0;
  std::vector<Word> cells_;
};

/// Whether a is inside b, or equal to it.
[[nodiscard]] inline bool lies_within(BitSpan a, BitSpan b) {
  for (std::size_t w = 0; w < a.size(); ++w) {
    if ((a[w] & ~b[w]) != 0) return false;
  }
  return true;
}

}  // namespace overfit
