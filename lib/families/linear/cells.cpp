#include "families/linear/cells.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include "families/linear/arithmetic.hpp"
#include "families/linear/flat_walk.hpp"

namespace overfit {
namespace {

/// One thread's walks: on machine words where they suffice.
class CellFinder {
 public:
  const ColumnSet& cells_beside(std::size_t direction, const Directions& directions,
                                const FamilyLimits& limits, const RunControl& run) {
    if (!on_flint_) {
      try {
        if (!on_words_) on_words_.emplace(directions, limits, run);
        return on_words_->cells_beside(direction);
      } catch (const WordOverflow&) {
        on_words_.reset();
        on_flint_.emplace(directions, limits, run);
      }
    }
    return on_flint_->cells_beside(direction);
  }

 private:
  std::optional<FlatWalk<WordArithmetic>> on_words_;
  std::optional<FlatWalk<FlintArithmetic>> on_flint_;
};

/// Gathers one cell of each opposite pair, and adds the other at the end.
class CellPairs {
 public:
  CellPairs(const Directions& directions, const FamilyLimits& limits)
      : limits_(limits),
        objects_(directions.objects),
        cells_(directions.words(), directions.rank()),
        opposite_(directions.words()) {}

  void add(BitSpan cell, std::span<const ColumnSet::Tag> tags) {
    const auto [index, is_new] = cells_.insert(cell);
    // A cell is met once for each first tag, in an order that depends on the threads.
    if (is_new || tags[0] > cells_.tags(index)[0]) {
      std::ranges::copy(tags, cells_.tags(index).begin());
    }
    if (!is_new) return;
    const long errors = count_bits(cell);
    for (const long count : {errors, objects_ - errors}) {
      if (count <= limits_.max_errors()) limits_.check_columns(++wanted_);
    }
  }

  ColumnSet with_opposites() && {
    const std::size_t pairs = cells_.size();
    for (std::size_t index = 0; index < pairs; ++index) {
      for (std::size_t w = 0; w < opposite_.size(); ++w) {
        opposite_[w] = ~cells_.bits(index)[w] & low_bits(objects_ - w * word_bits);
      }
      if (count_bits(opposite_) > limits_.max_errors()) continue;
      const std::size_t added = cells_.append(opposite_);
      std::ranges::copy(cells_.tags(index), cells_.tags(added).begin());
    }
    return std::move(cells_);
  }

 private:
  const FamilyLimits& limits_;
  long objects_;
  ColumnSet cells_;
  std::vector<Word> opposite_;
  std::size_t wanted_ = 0;
};

}  // namespace

ColumnSet cells_of(const Directions& directions, const FamilyLimits& limits,
                   const RunControl& run) {
  CellPairs pairs(directions, limits);
  if (directions.rank() == 1) {
    pairs.add(directions.wrong_if_positive, std::vector<ColumnSet::Tag>{0});
    return std::move(pairs).with_opposites();
  }
  const std::size_t chunks = directions.rank() == 2 ? 1 : directions.size() - directions.rank() + 1;
  std::vector<CellFinder> finders(worker_count(run, chunks));
  std::mutex gathering;
  for_each_chunk(run, "finding hyperplanes", chunks, [&](std::size_t worker, std::uint64_t chunk) {
    // The last hyperplane has the most active ones, so it starts first.
    const ColumnSet& found =
        finders[worker].cells_beside(directions.size() - 1 - chunk, directions, limits, run);
    const std::scoped_lock lock(gathering);
    for (std::size_t cell = 0; cell < found.size(); ++cell) {
      pairs.add(found.bits(cell), found.tags(cell));
    }
  });
  finders.clear();
  return std::move(pairs).with_opposites();
}

}  // namespace overfit
