#include "counting/sweep/arena.hpp"

#include <new>
#include <utility>

namespace overfit::sweep {

Block BlockPool::take() {
  const std::scoped_lock lock(mutex_);
  if (spare_.empty()) return Block(new std::byte[block_bytes]);
  Block block = std::move(spare_.back());
  spare_.pop_back();
  return block;
}

void BlockPool::give(std::vector<Block>& blocks) {
  const std::scoped_lock lock(mutex_);
  try {
    for (Block& block : blocks) spare_.push_back(std::move(block));
  } catch (const std::bad_alloc&) {
    // Destructors call this. The blocks that are left go back to the system.
  }
  blocks.clear();
}

std::byte* Arena::allocate_elsewhere(std::size_t bytes) {
  // No more than an eighth of a block is ever left unused.
  if (bytes > BlockPool::block_bytes / 8) {
    large_.push_back(Block(new std::byte[bytes]));
    return large_.back().get();
  }
  blocks_.push_back(pool_->take());
  next_ = blocks_.back().get() + bytes;
  left_ = BlockPool::block_bytes - bytes;
  return blocks_.back().get();
}

}  // namespace overfit::sweep
