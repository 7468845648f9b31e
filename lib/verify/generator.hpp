#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "verify/orderly.hpp"
#include "verify/small_family.hpp"

namespace overfit::verify {

/// The families on L objects with at most D columns, each once up to renumbering, in numbered
/// chunks that depend on L and D alone.
class FamilyGenerator {
 public:
  /// Throws what `for_each_family` does for these sizes, at no cost.
  static void check_size(long objects, long max_columns);

  FamilyGenerator(long objects, long max_columns);

  /// Whether there are over about 100,000 families. A chunk then has up to 2049, and else up to 33.
  [[nodiscard]] bool crowded() const { return crowded_; }

  [[nodiscard]] std::uint64_t chunks() const { return chunks_.size(); }

  /// Threads may call it at once.
  void generate(std::uint64_t chunk, const std::function<void(const SmallFamily&)>& visit) const;

 private:
  struct Tree {
    ListShape shape;
    std::function<void(const Branch&, const VisitList&)> walk;
  };
  struct Chunk {
    Branch branch;
    std::uint8_t tree;
  };

  template <typename Key>
  void plant(ListShape shape);

  long objects_;
  bool crowded_;
  std::vector<Tree> trees_;
  std::vector<Chunk> chunks_;
};

}  // namespace overfit::verify
