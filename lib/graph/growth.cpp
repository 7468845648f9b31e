#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <string>

#include "core/parallel.hpp"
#include "graph/capacity_search.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {
namespace {

/// The cells of a set of rows. One of a single column cannot split again, and is only counted.
struct OpenCells {
  std::vector<ColumnCell> open;
  std::size_t singles = 0;

  [[nodiscard]] std::size_t vectors() const { return open.size() + singles; }

  void add(ColumnCell cell) {
    if (cell.size() == 1) ++singles;
    if (cell.size() > 1) open.push_back(cell);
  }

  void refine(const OpenCells& coarse, ColumnOrder& order, std::size_t row) {
    open.clear();
    singles = coarse.singles;
    for (const ColumnCell cell : coarse.open) {
      const auto [erring, right] = order.split(cell, row);
      add(erring);
      add(right);
    }
  }

  /// No `more` rows can bring the number of vectors above this.
  [[nodiscard]] std::size_t reach(std::size_t more) const {
    const std::size_t parts = std::size_t{1} << std::min<std::size_t>(more, 31);
    std::size_t total = singles;
    for (const ColumnCell cell : open) total += std::min(cell.size(), parts);
    return total;
  }
};

struct BestSplit {
  std::size_t row = 0;
  std::size_t cells = 0;
};

/// The earliest row from `first_row` on that splits the most cells.
BestSplit best_split(const DistinctRows& rows, ColumnOrder& order, const OpenCells& cells,
                     std::size_t first_row) {
  BestSplit best;
  for (std::size_t w = first_row / word_bits; w < rows.words() && best.cells < cells.open.size();
       ++w) {
    Word leaders = low_bits(rows.size() - w * word_bits);
    if (w == first_row / word_bits) leaders &= ~low_bits(first_row % word_bits);
    // 64 counters side by side: digits[i] holds binary digit i of each.
    std::array<Word, 32> digits{};
    for (const ColumnCell cell : cells.open) {
      Word carry = order.splitting_rows(cell, w, leaders);
      for (std::size_t i = 0; carry != 0; ++i) {
        digits[i] ^= carry;
        carry &= ~digits[i];
      }
    }
    std::size_t count = 0;
    for (std::size_t i = std::bit_width(cells.open.size()); i-- > 0;) {
      if ((leaders & digits[i]) == 0) continue;
      leaders &= digits[i];
      count |= std::size_t{1} << i;
    }
    if (count > best.cells) best = {w * word_bits + std::countr_zero(leaders), count};
  }
  return best;
}

/// Branch and bound over the sets that start with one row. All last rows are tried at once.
struct GrowthSearch {
  const DistinctRows& rows;
  const RunControl& run;
  std::atomic<std::size_t>& best;
  std::size_t at_most;
  ColumnOrder order;
  /// One for each number of rows taken, short of the full size.
  std::vector<OpenCells> levels;

  void extend(std::size_t taken, std::size_t row) {
    check_stop(run);
    const std::size_t to_go = levels.size() - taken - 1;
    OpenCells& cells = levels[taken + 1];
    cells.refine(levels[taken], order, row);
    const std::size_t reach = std::min(at_most, cells.reach(to_go));
    if (to_go > 1) {
      for (std::size_t next = row + 1; next + to_go <= rows.size() && best < reach; ++next) {
        extend(taken + 1, next);
      }
    } else if (std::size_t known = best; known < reach) {
      const std::size_t vectors = cells.vectors() + best_split(rows, order, cells, row + 1).cells;
      while (known < vectors && !best.compare_exchange_weak(known, vectors)) {
      }
    }
  }
};

}  // namespace

GreedyRows greedy_rows(const DistinctRows& rows, const std::vector<std::size_t>& start,
                       std::size_t most_rows, const RunControl& run) {
  ColumnOrder order(rows);
  OpenCells cells;
  OpenCells finer;
  cells.add(order.whole());
  GreedyRows greedy{.vectors = {1}};
  for (std::size_t n = 0; n < most_rows && !cells.open.empty(); ++n) {
    report_progress(run, "choosing objects",
                    static_cast<double>(n) / static_cast<double>(most_rows));
    greedy.rows.push_back(n < start.size() ? start[n] : best_split(rows, order, cells, 0).row);
    finer.refine(cells, order, greedy.rows.back());
    std::swap(cells, finer);
    greedy.vectors.push_back(cells.vectors());
  }
  return greedy;
}

std::optional<std::uint64_t> growth_work(const DistinctRows& rows, std::size_t size) {
  if (std::min(size - 1, rows.size() - size + 1) > 63) return std::nullopt;
  // The search meets this many sets of all sizes. Each splits its cells, and most then scan them.
  const Integer sets = binomial(static_cast<long>(rows.size()), static_cast<long>(size - 1));
  const std::size_t cells =
      std::min(rows.columns() / 2, std::size_t{1} << std::min<std::size_t>(size - 1, 31));
  const Integer work = sets * ((rows.columns() + 12 * cells) * (2 + rows.words()));
  if (!work.fits_slong_p()) return std::nullopt;
  return work.get_si();
}

std::size_t exact_growth(const DistinctRows& rows, std::size_t size, std::size_t at_least,
                         std::size_t at_most, const RunControl& run) {
  std::atomic<std::size_t> best = at_least;
  const std::string stage = fmt::format("trying all sets of {} objects", size);
  for_each_chunk(run, stage, rows.size() - size + 1, [&](std::size_t, std::uint64_t first_row) {
    if (best == at_most) return;
    GrowthSearch search{rows, run, best, at_most, ColumnOrder(rows), std::vector<OpenCells>(size)};
    search.levels[0].add(search.order.whole());
    search.extend(0, first_row);
  });
  return best;
}

}  // namespace overfit
