#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "core/parallel.hpp"
#include "overfit/core/error_matrix.hpp"

namespace overfit {

/// Cuts `count` items, each about a column's work, into chunks for the threads.
class ColumnBatches {
 public:
  ColumnBatches(const ErrorMatrix& matrix, std::size_t count)
      : count_(count), length_(std::clamp(1'000'000 / matrix.objects(), 1L, 256L)) {}

  [[nodiscard]] std::size_t size() const { return (count_ + length_ - 1) / length_; }

  /// Calls work(batch, item) for each item; in ascending order within a batch.
  template <typename Work>
  void for_each(const RunControl& run, std::string_view stage, Work work) const {
    for_each_chunk(run, stage, size(), [&](std::size_t, std::uint64_t batch) {
      const std::size_t end = std::min<std::size_t>(count_, (batch + 1) * length_);
      for (std::size_t item = batch * length_; item < end; ++item) work(batch, item);
    });
  }

 private:
  std::size_t count_;
  std::size_t length_;
};

}  // namespace overfit
