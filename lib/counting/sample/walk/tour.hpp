#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "counting/sample/walk/patches.hpp"

namespace overfit::graph_walk {

/// Orders a patch greedily: next comes the nearest column, and of those the one that has the fewest
/// neighbours left, which would otherwise be stranded (Warnsdorff's rule).
class Tour {
 public:
  explicit Tour(std::size_t words) : words_(words), varying_(words), place_(words * word_bits) {}

  /// The tour starts at the column nearest to `position`.
  void order(Patch patch, const Word* position);

 private:
  /// Keeps of each column only the objects that vary in the patch, which usually fit one word.
  void pack(Patch patch);

  std::size_t words_;
  std::vector<Word> varying_;
  std::vector<std::uint32_t> place_;
  std::size_t width_ = 0;
  std::vector<Word> packed_;
};

}  // namespace overfit::graph_walk
