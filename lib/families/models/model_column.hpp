#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace overfit::models {

/// A column under construction, packed as in `ErrorMatrix::bits`.
struct Column {
  std::vector<std::uint64_t> words;

  explicit Column(long objects) : words((objects + 63) / 64) {}

  [[nodiscard]] bool errs(long object) const {
    return (words[object / 64] >> object % 64 & 1) != 0;
  }
  void flip(long object) { words[object / 64] ^= std::uint64_t{1} << object % 64; }
  void flip_range(long first, long count) {
    for (long object = first; object < first + count; ++object) flip(object);
  }
};

/// Calls `visit` with each set of `size` of the `count` objects from `first` flipped, and leaves
/// the column as it was.
void for_each_flip(Column& column, long first, long count, long size,
                   const std::function<void()>& visit);

}  // namespace overfit::models
