#include "graph/cells.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "graph/bit_table.hpp"

namespace overfit {
namespace {

/// Each object's row, complemented where the first column errs, so that complements become equal.
BitTable rows_against_first_column(const ErrorMatrix& matrix, const RunControl& run) {
  BitTable rows(matrix.objects(), matrix.classifiers());
  const BitSpan first = matrix.bits(0);
  for_each_chunk(run, "transposing", first.size(), [&](std::size_t, std::uint64_t w) {
    for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
      const Word differs = matrix.bits(column)[w] ^ first[w];
      for_each_bit({&differs, 1},
                   [&](std::size_t bit) { set_bit(rows[w * word_bits + bit], column); });
    }
  });
  return rows;
}

}  // namespace

DistinctRows::DistinctRows(const ErrorMatrix& matrix, const RunControl& run)
    : columns_(matrix.classifiers()) {
  const BitTable rows = rows_against_first_column(matrix, run);
  std::vector<std::size_t> smaller_side(matrix.objects());
  for (long object = 0; object < matrix.objects(); ++object) {
    const std::size_t ones = count_bits(rows[object]);
    smaller_side[object] = std::min(ones, columns_ - ones);
    if (ones > 0) objects_.push_back(object);
  }
  std::ranges::stable_sort(objects_, [&](long x, long y) {
    return std::ranges::lexicographical_compare(rows[x], rows[y]);
  });
  const auto copies = std::ranges::unique(
      objects_, [&](long x, long y) { return std::ranges::equal(rows[x], rows[y]); });
  objects_.erase(copies.begin(), copies.end());
  check_stop(run);
  std::ranges::sort(objects_, {}, [&](long object) {
    return std::pair(columns_ - smaller_side[object], object);
  });
  for (const long object : objects_) smaller_sides_.push_back(smaller_side[object]);

  bands_.resize(words() * columns_);
  for_each_chunk(run, "dropping repeated rows", words(), [&](std::size_t, std::uint64_t w) {
    for (std::size_t row = w * word_bits; row < std::min(size(), (w + 1) * word_bits); ++row) {
      for_each_bit(rows[objects_[row]], [&](std::size_t column) {
        bands_[w * columns_ + column] |= Word{1} << row % word_bits;
      });
    }
  });
}

std::size_t DistinctRows::rows_with_both_sides(std::size_t least) const {
  const auto enough = [&](std::size_t side) { return side >= least; };
  return std::ranges::partition_point(smaller_sides_, enough) - smaller_sides_.begin();
}

}  // namespace overfit
