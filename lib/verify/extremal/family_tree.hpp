// All families of few columns as a tree, in which a child has one more column.
//
// A new column says how many objects of each block of equal rows it errs on, so the order of the
// objects never counts. Nor does that of the columns: each is the greatest of those still to come,
// by m and then by its errors in the blocks so far. Pessimistic ties thus go to the first column.
//
// Where a new column b makes a partition overfit that did not before, s(b) <= T(b) < s(a) for every
// earlier column a, with T for the threshold. So b adds at most H(b) to R, and at most the chance
// of that event for any one a, which falls as a and b share more errors.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "verify/extremal/problem.hpp"
#include "verify/extremal/row_blocks.hpp"

namespace overfit::verify {

struct TreeFamily {
  std::vector<RowBlock> blocks;
  /// m of each column.
  std::vector<long> errors;
  /// The partitions on which it overfits.
  WideWord overfitting = 0;
};

/// A column on its way to a family, block by block.
struct NewColumn {
  long errors = 0;
  /// Of its errors, and of the objects, those in the blocks still to come.
  long errors_left = 0;
  long objects_left = 0;
  /// The errors that it shares with each column, plus the alarm for too many.
  ColumnBytes shared = 0;
  long blocks_done = 0;
  std::array<std::uint8_t, most_block_objects> in_block{};
};

/// For one thread.
class FamilyTree {
 public:
  FamilyTree(const ExtremalProblem& problem, std::function<void(std::uint64_t)> pause);

  [[nodiscard]] TreeFamily root() const { return {{{0, objects_}}}; }
  [[nodiscard]] BlockCounter& counter() { return counter_; }

  /// The start of a column of m errors, unless no family through it can pass `best`.
  [[nodiscard]] std::optional<NewColumn> begin(const TreeFamily& parent, long m, WideWord best);
  /// The least and the most errors that the column may have in its next block.
  [[nodiscard]] static std::pair<long, long> choices(const TreeFamily& parent,
                                                     const NewColumn& column);
  /// Gives it that many.
  static void choose(const TreeFamily& parent, NewColumn& column, long errors);
  /// Writes the child but for its count. False if it is not in the tree's order.
  static bool finish(const TreeFamily& parent, const NewColumn& column, TreeFamily& child);
  void count(TreeFamily& family);
  /// Whether a family that starts with this one may pass `best`.
  [[nodiscard]] bool is_promising(const TreeFamily& family, WideWord best);
  /// H(m), as a count.
  [[nodiscard]] WideWord tail(long m) const { return tails_[m]; }

 private:
  [[nodiscard]] WideWord most_gain(long earlier, long m, long shared);

  const ExtremalProblem& problem_;
  long objects_;
  BlockCounter counter_;
  /// Its steps are left out of the work, since they depend on what a thread has met before.
  BlockCounter table_counter_;
  WideWord partitions_;
  /// By m: H, and the largest H up to m.
  std::vector<WideWord> tails_;
  std::vector<WideWord> largest_tails_;
  /// By both values of m, and then by the shared errors.
  std::vector<std::vector<std::optional<WideWord>>> gains_;
};

/// The better of the two; `known` if they are as good.
[[nodiscard]] FoundFamily better_of(const FoundFamily& known, const TreeFamily& family,
                                    Split split);

}  // namespace overfit::verify
