// Which of a list of columns lie strictly inside a given one.
//
// The index is a tree. A node files each of its columns under that column's rarest error, and a
// search enters only the branches whose object it has, which prunes sparse and even columns. A leaf
// holds its columns transposed, so that one object rules out 256 at a time, which suits dense ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit {

class SubsetIndex {
 public:
  /// Requires at least one column. Throws Interrupted.
  SubsetIndex(ErrorMatrix matrix, const std::vector<std::size_t>& columns, const RunControl& run);

  /// Whether an indexed column lies strictly inside `column`.
  [[nodiscard]] bool any_inside(std::size_t column) const;

  /// Sets `core` to the intersection of `column` and all indexed columns inside it.
  void intersect_inside(std::size_t column, std::span<Word> core) const;

 private:
  static constexpr std::size_t leaf_size = 256;
  /// A bit for each column of a leaf.
  using Lanes = std::array<Word, leaf_size / word_bits>;

  /// What a search reads before it enters a node.
  struct Branch {
    std::int32_t object;  ///< One on which all its columns err, or -1.
    std::int32_t least_errors;
    std::uint32_t node;
  };

  struct Node {
    std::vector<Word> common;  ///< The intersection of its columns.
    /// By ascending `least_errors`. None for a leaf, which has the members below.
    std::vector<Branch> branches;
    /// By ascending errors.
    std::vector<const Word*> columns;
    std::vector<std::int32_t> errors;
    /// The union of its columns, and those that err on each object. Empty for a small leaf.
    std::vector<Word> used;
    std::vector<Lanes> erring;
  };

  struct Query {
    BitSpan bits;
    long errors;
    /// Empty if the first match ends the search.
    std::span<Word> core;
  };

  using Columns = std::span<const std::size_t>;

  std::uint32_t add_node(Columns columns, bool worth_filing, const RunControl& run);
  void fill_leaf(Node& leaf, Columns columns) const;
  [[nodiscard]] std::vector<Branch> file_by_rarest_error(Columns columns, const RunControl& run);

  /// True once the query is answered.
  [[nodiscard]] bool search(const Node& node, const Query& query) const;
  [[nodiscard]] static bool search_small_leaf(const Node& leaf, const Query& query);
  [[nodiscard]] static Lanes lanes_inside(const Node& leaf, const Query& query);
  static void intersect_lanes(const Node& leaf, const Lanes& lanes, std::span<Word> core);

  ErrorMatrix matrix_;
  /// The root is last.
  std::vector<Node> nodes_;
};

}  // namespace overfit
