// Jobs for each engine that take some tens of milliseconds. The files in samples/ are checkpoints
// of two of them, so those must never change.
#pragma once

#include <string>
#include <vector>

#include "core/bits.hpp"
#include "overfit/core/error_matrix.hpp"

namespace overfit::test {

/// Each cell is an error with probability 1/4.
inline ErrorMatrix scattered_matrix(long objects, Word columns) {
  ErrorMatrix::Builder builder(objects);
  for (Word column = 1; column <= columns; ++column) {
    const Word bits = mix_bits(column) & mix_bits(~column) & low_bits(objects);
    builder.add({&bits, 1});
  }
  return std::move(builder).build();
}

/// Thresholds on one feature, with noisy labels.
inline ErrorMatrix threshold_matrix(long objects) {
  std::string column;
  for (long i = 0; i < objects; ++i) {
    column += (2 * i < objects) == (mix_bits(i + 1) % 4 != 0) ? '1' : '0';
  }
  std::vector<std::string> columns{column};
  for (char& cell : column) {
    cell = cell == '0' ? '1' : '0';
    columns.push_back(column);
  }
  return ErrorMatrix::from_columns(columns);
}

}  // namespace overfit::test
