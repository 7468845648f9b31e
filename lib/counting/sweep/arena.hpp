// Memory for the states of a level, which are made one by one and dropped together.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "core/bits.hpp"

namespace overfit::sweep {

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
using Block = std::unique_ptr<std::byte[]>;

/// Passes blocks from one level to the next, which saves the page faults of fresh memory.
class BlockPool {
 public:
  static constexpr std::size_t block_bytes = 112 << 10;

  [[nodiscard]] Block take();
  void give(std::vector<Block>& blocks);

 private:
  std::mutex mutex_;
  std::vector<Block> spare_;
};

/// For one thread at a time. The pool must outlive it.
class Arena {
 public:
  explicit Arena(BlockPool& pool) : pool_(&pool) {}
  Arena(Arena&&) = default;
  Arena& operator=(Arena&&) = delete;
  ~Arena() { pool_->give(blocks_); }

  /// Uninitialised, and aligned for words. Requires a multiple of the size of a word.
  [[nodiscard]] std::byte* allocate(std::size_t bytes) {
    if (bytes > left_) return allocate_elsewhere(bytes);
    left_ -= bytes;
    next_ += bytes;
    return next_ - bytes;
  }

 private:
  std::byte* allocate_elsewhere(std::size_t bytes);

  BlockPool* pool_;
  std::vector<Block> blocks_;
  std::vector<Block> large_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace overfit::sweep
