// Every part of a shattered set is shattered, so sets grow one row at a time, and a row that fails
// to extend a set is not tried on any larger one. With r rows to go, every cell needs 2^r columns.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "core/parallel.hpp"
#include "graph/capacity_search.hpp"

namespace overfit {
namespace {

using ShatteringAnswer = Shattering::Answer;

/// A depth-first search among the sets that start with one row.
class ShatteringSearch {
 public:
  /// Asked now and then with the work so far.
  using GoOn = std::function<bool(std::uint64_t)>;

  /// Only the first `usable` rows take part.
  ShatteringSearch(const DistinctRows& rows, std::size_t size, std::size_t usable, GoOn go_on)
      : order_(rows), levels_(size), go_on_(std::move(go_on)) {
    for (Level& level : levels_) level.candidates.resize(words_for(usable));
    levels_[0].cells = {order_.whole()};
    for (std::size_t w = 0; w < words_for(usable); ++w) {
      levels_[0].candidates[w] = low_bits(usable - w * word_bits);
    }
    order_.add_work(rows.columns() + size * words_for(usable));
  }

  Shattering starting_with(std::size_t row) {
    Shattering result{.answer = extend(0, row)};
    result.work = order_.work();
    result.rows = std::move(found_);
    return result;
  }

 private:
  struct Level {
    std::vector<ColumnCell> cells;
    /// The later rows that split every cell. Words before that of the last row taken are stale.
    std::vector<Word> candidates;
  };

  ShatteringAnswer extend(std::size_t taken, std::size_t row) {
    if (order_.work() >= next_poll_) {
      if (!go_on_(order_.work())) return ShatteringAnswer::out_of_work;
      next_poll_ = order_.work() + 100'000;
    }
    const std::size_t to_go = levels_.size() - taken - 1;
    Level& level = levels_[taken + 1];
    std::size_t left = take(levels_[taken], row, to_go, level);
    for (std::size_t w = row / word_bits; left >= to_go; ++w) {
      for (Word rest = level.candidates[w]; rest != 0 && left >= to_go; rest &= rest - 1, --left) {
        const std::size_t next = w * word_bits + std::countr_zero(rest);
        if (to_go == 1) {
          found_ = {next, row};
          return ShatteringAnswer::found;
        }
        const ShatteringAnswer answer = extend(taken + 1, next);
        if (answer == ShatteringAnswer::found) found_.push_back(row);
        if (answer != ShatteringAnswer::none) return answer;
      }
    }
    return ShatteringAnswer::none;
  }

  /// Fills `to` and counts its candidates; 0 as soon as `to_go` more rows are out of reach.
  std::size_t take(const Level& from, std::size_t row, std::size_t to_go, Level& to) {
    const std::size_t first = row / word_bits;
    std::copy(from.candidates.begin() + first, from.candidates.end(),
              to.candidates.begin() + first);
    to.candidates[first] &= ~low_bits(row % word_bits + 1);
    to.cells.clear();
    std::size_t left = 0;
    for (const ColumnCell cell : from.cells) {
      order_.add_work(to.candidates.size() - first);
      auto [small, large] = order_.split(cell, row);
      if (small.size() > large.size()) std::swap(small, large);
      if (small.size() >> to_go == 0) return 0;
      left = 0;
      for (std::size_t w = first; w < to.candidates.size(); ++w) {
        Word& word = to.candidates[w];
        if (word != 0) word = order_.splitting_rows(small, w, word);
        if (word != 0) word = order_.splitting_rows(large, w, word);
        left += std::popcount(word);
      }
      if (left < to_go) return 0;
      to.cells.push_back(small);
      to.cells.push_back(large);
    }
    // Small cells are the quickest to test and the likeliest to fail. Ties have a fixed order, so
    // that the work is the same with any standard library.
    std::ranges::sort(to.cells, {},
                      [](ColumnCell cell) { return cell.size() << 32U | cell.begin; });
    order_.add_work(6 * to.cells.size() * std::bit_width(to.cells.size()));
    return left;
  }

  ColumnOrder order_;
  std::vector<Level> levels_;
  GoOn go_on_;
  std::uint64_t next_poll_ = 0;
  std::vector<std::size_t> found_;
};

/// Adds up the searches in the order of their first rows, whichever ends first. A thread may run
/// past the limit before the earlier work is known, but what it finds there does not count.
class ShatteringLedger {
 public:
  explicit ShatteringLedger(std::uint64_t max_work) : max_work_(max_work) {}

  [[nodiscard]] bool closed() const { return closed_; }

  /// At most the work that comes before any search still running.
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

  void enter(std::size_t first_row, Shattering search) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(first_row, std::move(search));
    while (!closed_ && waiting_.contains(next_row_)) {
      total_ = std::move(waiting_.extract(next_row_++).mapped());
      total_.work = spent_ += total_.work;
      if (total_.work > max_work_) total_ = {ShatteringAnswer::out_of_work, {}, max_work_};
      closed_ = total_.answer != ShatteringAnswer::none;
    }
  }

  [[nodiscard]] const Shattering& total() const { return total_; }

 private:
  std::uint64_t max_work_;
  std::mutex mutex_;
  std::map<std::size_t, Shattering> waiting_;
  std::size_t next_row_ = 0;
  Shattering total_;
  std::atomic<std::uint64_t> spent_ = 0;
  std::atomic<bool> closed_ = false;
};

}  // namespace

Shattering find_shattered(const DistinctRows& rows, std::size_t size, std::uint64_t max_work,
                          const RunControl& run) {
  const std::size_t usable = rows.rows_with_both_sides(std::size_t{1} << (size - 1));
  if (usable < size) return {};
  const std::size_t starts = usable - size + 1;
  const std::string stage = fmt::format("looking for {} shattered objects", size);
  ShatteringLedger ledger(max_work);
  // Progress is the share of the starts or of the limit, whichever is nearer its end.
  const RunControl unreported{.threads = run.threads, .stop = run.stop};
  for_each_chunk(unreported, stage, starts, [&](std::size_t worker, std::uint64_t first_row) {
    if (ledger.closed()) return;
    const auto go_on = [&](std::uint64_t work) {
      const std::uint64_t spent = ledger.spent() + work;
      if (ledger.closed() || spent > max_work) return false;
      check_stop(run);
      if (worker == 0) {
        report_progress(run, stage,
                        std::max(static_cast<double>(first_row) / static_cast<double>(starts),
                                 static_cast<double>(spent) / static_cast<double>(max_work)));
      }
      return true;
    };
    ledger.enter(first_row, ShatteringSearch(rows, size, usable, go_on).starting_with(first_row));
  });
  return ledger.total();
}

}  // namespace overfit
