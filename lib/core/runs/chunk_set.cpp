#include "core/runs/chunk_set.hpp"

#include <algorithm>

namespace overfit::runs {

void ChunkSet::add(std::uint64_t begin, std::uint64_t end) {
  if (begin == end) return;
  const auto after = begins_.upper_bound(begin);
  require_well_formed(begin < end && (after == begins_.end() || end <= after->second));
  size_ += end - begin;
  if (const auto before = begins_.extract(begin)) begin = before.mapped();
  if (after != begins_.end() && after->second == end) {
    after->second = begin;
  } else {
    begins_.emplace_hint(after, end, begin);
  }
}

void ChunkSet::add(const ChunkSet& other) {
  for (const auto& [end, begin] : other.begins_) add(begin, end);
}

ChunkSet ChunkSet::complement(std::uint64_t chunks) const {
  ChunkSet rest;
  std::uint64_t from = 0;
  for (const auto& [end, begin] : begins_) {
    rest.add(from, begin);
    from = end;
  }
  rest.add(from, chunks);
  return rest;
}

std::uint64_t ChunkSet::take_one() {
  const auto first = begins_.begin();
  const std::uint64_t chunk = first->second++;
  if (first->second == first->first) begins_.erase(first);
  --size_;
  return chunk;
}

ChunkSet ChunkSet::take(std::uint64_t count) {
  ChunkSet taken;
  while (taken.size_ < count && !begins_.empty()) {
    auto& [end, begin] = *begins_.begin();
    const std::uint64_t length = std::min(end - begin, count - taken.size_);
    taken.add(begin, begin + length);
    begin += length;
    if (begin == end) begins_.erase(begins_.begin());
  }
  size_ -= taken.size_;
  return taken;
}

void ChunkSet::write(ByteWriter& out) const {
  out.number(begins_.size());
  for (const auto& [end, begin] : begins_) out.number(begin).number(end);
}

ChunkSet ChunkSet::read(ByteReader& in) {
  ChunkSet set;
  for (std::uint64_t left = in.number(); left > 0; --left) {
    const std::uint64_t begin = in.number();
    set.add(begin, in.number());
  }
  return set;
}

}  // namespace overfit::runs
