#include "verify/extremal/family_tree.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace overfit::verify {
namespace {

/// Whether the new column comes after column a, by its errors in the blocks from before a.
bool follows(const TreeFamily& parent, const NewColumn& column, long a) {
  const ColumnBytes earlier = in_column(a, 1) - 1;
  const std::vector<RowBlock>& blocks = parent.blocks;
  long lead = 0;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    lead += column.in_block[b] - of_column(a, blocks[b].row) * blocks[b].size;
    const bool ends =
        b + 1 == blocks.size() || ((blocks[b].row ^ blocks[b + 1].row) & earlier) != 0;
    if (ends && lead != 0) return lead < 0;
  }
  return true;
}

}  // namespace

FoundFamily better_of(const FoundFamily& known, const TreeFamily& family, Split split) {
  Rational value = ratio(as_integer(family.overfitting), split.partitions());
  if (value <= known.value) return known;
  DigitColumns columns(family.errors.size());
  for (long a = 0; a < std::ssize(columns); ++a) {
    for (const auto& [row, size] : family.blocks) {
      columns[a].append(size, of_column(a, row) == 0 ? '0' : '1');
    }
  }
  return {std::move(columns), std::move(value)};
}

FamilyTree::FamilyTree(const ExtremalProblem& problem, std::function<void(std::uint64_t)> pause)
    : problem_(problem),
      objects_(problem.split.objects()),
      counter_(objects_, problem.split.train(), pause),
      table_counter_(objects_, problem.split.train(),
                     [pause = std::move(pause)](std::uint64_t) { pause(0); }),
      partitions_(as_wide_word(problem.split.partitions())),
      gains_((objects_ + 1) * (objects_ + 1)) {
  for (long m = 0; m <= objects_; ++m) {
    const std::array<RowBlock, 2> blocks{{{1, m}, {0, objects_ - m}}};
    tails_.push_back(table_counter_.count(blocks, {&problem_.thresholds[m], 1}));
    largest_tails_.push_back(std::max(tails_[m], m == 0 ? 0 : largest_tails_.back()));
  }
}

WideWord FamilyTree::most_gain(long earlier, long m, long shared) {
  std::vector<std::optional<WideWord>>& row = gains_[earlier * (objects_ + 1) + m];
  row.resize(m + 1);
  if (!row[shared]) {
    const ColumnBytes a = in_column(0, 1);
    const ColumnBytes b = in_column(1, 1);
    const std::array<RowBlock, 2> one{{{a, earlier}, {0, objects_ - earlier}}};
    const std::array<RowBlock, 4> both{{{a + b, shared},
                                        {a, earlier - shared},
                                        {b, m - shared},
                                        {0, objects_ - earlier - m + shared}}};
    const std::array thresholds{problem_.thresholds[m], problem_.thresholds[m]};
    row[shared] = table_counter_.count(both, thresholds) -
                  table_counter_.count(one, std::span(thresholds).first(1));
  }
  return *row[shared];
}

std::optional<NewColumn> FamilyTree::begin(const TreeFamily& parent, long m, WideWord best) {
  const long size = std::ssize(parent.errors);
  if (size == problem_.columns || best == partitions_) return std::nullopt;
  if (size > 0 && m > parent.errors.back()) return std::nullopt;
  const WideWord others = parent.overfitting + (problem_.columns - size - 1) * largest_tails_[m];
  if (others + tails_[m] <= best) return std::nullopt;
  ColumnBytes shared = 0;
  for (long a = 0; a < size; ++a) {
    const long earlier = parent.errors[a];
    const long least = std::max(0L, earlier + m - objects_);
    // Bisects for the first overlap that is too large. Equal columns always share too much.
    long too_many = earlier == m ? m : m + 1;
    for (long low = others > best ? too_many : least; low < too_many;) {
      const long middle = (low + too_many) / 2;
      if (others + most_gain(earlier, m, middle) > best) {
        low = middle + 1;
      } else {
        too_many = middle;
      }
    }
    if (too_many <= least) return std::nullopt;
    shared += alarm_above(a, too_many - 1);
  }
  return NewColumn{m, m, objects_, shared};
}

std::pair<long, long> FamilyTree::choices(const TreeFamily& parent, const NewColumn& column) {
  const RowBlock& block = parent.blocks[column.blocks_done];
  const long least = std::max(0L, column.errors_left - (column.objects_left - block.size));
  const auto too_many = [&](long errors) {
    return ((column.shared + block.row * static_cast<std::uint64_t>(errors)) &
            alarms(most_block_columns)) != 0;
  };
  long most = std::min(column.errors_left, block.size);
  while (most >= least && too_many(most)) --most;
  return {least, most};
}

void FamilyTree::choose(const TreeFamily& parent, NewColumn& column, long errors) {
  const RowBlock& block = parent.blocks[column.blocks_done];
  column.in_block[column.blocks_done++] = errors;
  column.errors_left -= errors;
  column.objects_left -= block.size;
  column.shared += block.row * static_cast<std::uint64_t>(errors);
}

bool FamilyTree::finish(const TreeFamily& parent, const NewColumn& column, TreeFamily& child) {
  const long size = std::ssize(parent.errors);
  for (long a = size - 1; a >= 0 && parent.errors[a] == column.errors; --a) {
    if (!follows(parent, column, a)) return false;
  }
  child.errors = parent.errors;
  child.errors.push_back(column.errors);
  child.blocks.clear();
  for (std::size_t b = 0; b < parent.blocks.size(); ++b) {
    const auto& [row, objects] = parent.blocks[b];
    const long errors = column.in_block[b];
    if (errors > 0) child.blocks.push_back({row + in_column(size, 1), errors});
    if (errors < objects) child.blocks.push_back({row, objects - errors});
  }
  return true;
}

void FamilyTree::count(TreeFamily& family) {
  std::array<long, most_block_columns> thresholds{};
  std::ranges::transform(family.errors, thresholds.begin(),
                         [&](long m) { return problem_.thresholds[m]; });
  family.overfitting = counter_.count(family.blocks, {thresholds.data(), family.errors.size()});
}

bool FamilyTree::is_promising(const TreeFamily& family, WideWord best) {
  return std::ranges::any_of(problem_.useful_errors,
                             [&](long m) { return begin(family, m, best).has_value(); });
}

}  // namespace overfit::verify
