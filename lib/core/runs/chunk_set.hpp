#pragma once

#include <cstdint>
#include <map>

#include "core/runs/bytes.hpp"

namespace overfit::runs {

/// A set of chunk numbers, held as runs.
class ChunkSet {
 public:
  /// Adds the chunks from `begin` to before `end`. Throws MalformedBytes if one is here already, so
  /// that no chunk is ever counted twice.
  void add(std::uint64_t begin, std::uint64_t end);
  void add(const ChunkSet& other);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The chunks below `chunks` that are not here. Throws MalformedBytes if a higher one is.
  [[nodiscard]] ChunkSet complement(std::uint64_t chunks) const;

  /// Removes the lowest chunk. Requires that there is one.
  [[nodiscard]] std::uint64_t take_one();
  /// Removes the lowest `count` chunks, or all if there are fewer.
  [[nodiscard]] ChunkSet take(std::uint64_t count);

  void write(ByteWriter& out) const;
  [[nodiscard]] static ChunkSet read(ByteReader& in);

 private:
  /// The beginning of each run, by its end. No two runs touch.
  std::map<std::uint64_t, std::uint64_t> begins_;
  std::uint64_t size_ = 0;
};

}  // namespace overfit::runs
