#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "counting/enumerate/board.hpp"
#include "counting/enumerate/claim.hpp"

namespace overfit::enumeration {

/// Bit r of a row says whether the j-subset of rank r holds at most so many of a contender's marks.
/// One row serves every block with that j. Most are never needed, so each is built on first use.
class Rows {
 public:
  Rows(const Board& board, std::size_t budget_bytes);

  /// Valid until the next call of `keep_to_budget`. Requires 0 <= most.
  [[nodiscard]] const Line* at_most(long j, std::uint32_t contender, long most) {
    if (most >= j) return full_.data();
    const auto& built = built_[j * (j - 1) / 2 + most];
    const Line* row = built.empty() ? nullptr : built[contender];
    return row != nullptr ? row : build(j, contender, most);
  }

  [[nodiscard]] const Line* empty() const { return empty_.data(); }

  /// The length of the longest row, in lines.
  [[nodiscard]] std::size_t longest() const { return empty_.size(); }

  /// Forgets all rows if they have outgrown the budget.
  void keep_to_budget() {
    if (pages_used_ > page_budget_) forget();
  }

 private:
  const Line* build(long j, std::uint32_t contender, long most);
  Line* allocate(std::size_t lines);
  void forget();

  const Board& board_;
  std::vector<Line> empty_;
  std::vector<Line> full_;
  /// By (j, most), then by contender.
  std::vector<std::vector<const Line*>> built_;
  std::vector<std::unique_ptr<Line[]>> pages_;
  std::size_t page_lines_;
  std::size_t page_budget_;
  std::size_t pages_used_ = 0;
  std::size_t lines_left_ = 0;
};

}  // namespace overfit::enumeration
