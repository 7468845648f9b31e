#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "core/work.hpp"
#include "exact/urn.hpp"
#include "graph/capacity_search.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {
namespace {

/// A shattered set of h objects needs 2^(h-1) columns on either side of each, a column that errs on
/// all of them, and one that errs on none.
long capacity_ceiling(const ErrorMatrix& matrix, const DistinctRows& rows) {
  long most_errors = 0;
  long most_right = 0;
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    most_errors = std::max(most_errors, matrix.errors(column));
    most_right = std::max(most_right, matrix.objects() - matrix.errors(column));
  }
  std::size_t size = 0;
  while (rows.rows_with_both_sides(std::size_t{1} << size) > size) ++size;
  return std::min({static_cast<long>(size), most_errors, most_right});
}

/// Goes up level by level from a shattered set, and lowers `at_most` if a level proves empty.
std::vector<std::size_t> largest_shattered(const DistinctRows& rows, std::vector<std::size_t> found,
                                           long& at_most, std::uint64_t work_left,
                                           const RunControl& run) {
  while (std::ssize(found) < at_most) {
    Shattering next = find_shattered(rows, found.size() + 1, work_left, run);
    if (next.answer == Shattering::Answer::none) at_most = std::ssize(found);
    if (next.answer != Shattering::Answer::found) break;
    found = std::move(next.rows);
    work_left -= next.work;
  }
  return found;
}

/// One more object at most doubles the vectors, and adds one unless all columns are told apart.
/// Entry i of `table` is for i + 1 objects.
void tighten_growth(std::vector<GrowthValue>& table, std::size_t columns) {
  for (std::size_t i = 1; i < table.size(); ++i) {
    table[i].growth = std::max(table[i].growth, std::min(columns, table[i - 1].growth + 1));
    table[i].at_most = std::min(table[i].at_most, 2 * table[i - 1].at_most);
  }
  for (std::size_t i = table.size(); i-- > 1;) {
    table[i - 1].growth = std::max(table[i - 1].growth, (table[i].growth + 1) / 2);
    table[i - 1].at_most = std::min(table[i - 1].at_most, table[i].at_most);
  }
}

/// Makes exact as many sizes as the work allows, the cheapest first.
void settle_growth(const DistinctRows& rows, std::vector<GrowthValue>& table,
                   std::uint64_t work_left, const RunControl& run) {
  tighten_growth(table, rows.columns());
  std::vector<std::pair<std::uint64_t, long>> jobs;
  for (const GrowthValue& value : table) {
    if (value.exact()) continue;
    if (const auto work = growth_work(rows, value.objects)) jobs.emplace_back(*work, value.objects);
  }
  std::ranges::sort(jobs);
  for (const auto& [work, size] : jobs) {
    GrowthValue& value = table[size - 1];
    if (value.exact() || work > work_left) continue;
    work_left -= work;
    value.growth = value.at_most = exact_growth(rows, size, value.growth, value.at_most, run);
    tighten_growth(table, rows.columns());
  }
}

GrowthValue growth_under_sauer(long size, std::size_t growth, const Capacity& result) {
  const Integer sauer = sauer_sum(size, result.at_most);
  const std::size_t columns = result.matrix.classifiers();
  return {size, growth, sauer < columns ? sauer.get_ui() : columns, sauer};
}

}  // namespace

Capacity capacity_within(const ErrorMatrix& matrix, std::uint64_t max_work, long max_size,
                         const RunControl& run) {
  const DistinctRows rows(matrix, run);
  const long sizes = std::min(max_size, matrix.objects());
  Capacity result{.matrix = matrix, .at_most = capacity_ceiling(matrix, rows)};

  const GreedyRows greedy = greedy_rows(rows, {}, std::max(sizes, result.at_most), run);
  std::vector<std::size_t> start;
  for (const std::size_t row : greedy.rows) {
    if (greedy.vectors[start.size() + 1] != std::size_t{2} << start.size()) break;
    start.push_back(row);
  }
  const std::vector<std::size_t> witness =
      largest_shattered(rows, start, result.at_most, max_work, run);
  result.capacity = std::ssize(witness);
  for (const std::size_t row : witness) result.shattered.push_back(rows.object(row));
  std::ranges::sort(result.shattered);

  const GreedyRows second = witness == start ? greedy : greedy_rows(rows, witness, sizes, run);
  for (long size = 1; size <= sizes; ++size) {
    check_stop(run);
    const auto shown_by = [&](const GreedyRows& chain) {
      return size < std::ssize(chain.vectors) ? chain.vectors[size] : chain.vectors.back();
    };
    result.growth.push_back(
        growth_under_sauer(size, std::max(shown_by(greedy), shown_by(second)), result));
  }
  settle_growth(rows, result.growth, max_work, run);
  if (sizes < matrix.objects()) {
    result.growth.push_back(growth_under_sauer(matrix.objects(), matrix.classifiers(), result));
  }
  return result;
}

Capacity measure_capacity(const ErrorMatrix& matrix, const CapacityOptions& options,
                          const RunControl& run) {
  if (options.max_work_seconds < 0) {
    throw InputError(fmt::format("a work limit of {} s is negative", options.max_work_seconds));
  }
  if (options.max_size < 0) {
    throw InputError(fmt::format("a largest size of {} objects is negative", options.max_size));
  }
  const long seconds = std::min(options.max_work_seconds, Limits::none / operations_per_second);
  return capacity_within(matrix, seconds * operations_per_second, options.max_size, run);
}

Integer sauer_sum(long objects, long capacity) {
  constexpr long max_terms = 100'000;
  if (objects < 0 || capacity < 0) {
    throw InputError(fmt::format(
        "Sauer's sum for {} objects and capacity {}: neither may be negative", objects, capacity));
  }
  if (std::min(objects, capacity) > max_terms) {
    throw LimitError(fmt::format("Sauer's sum for capacity {} is past the limit of {} terms",
                                 capacity, max_terms));
  }
  if (capacity >= objects) return Integer(1) << objects;
  Integer term = 1;
  Integer sum = 1;
  for (long i = 0; i < capacity; ++i) {
    rescale(term, objects - i, i + 1);
    sum += term;
  }
  return sum;
}

namespace {

/// Each object's row, complemented where the first column errs, so that complements become equal.
BitTable rows_against_first_column(const ErrorMatrix& matrix, const RunControl& run) {
  BitTable rows(matrix.objects(), matrix.classifiers());
  const BitSpan first = matrix.bits(0);
  for_each_chunk(run, "transposing", first.size(), [&](std::size_t, std::uint64_t w) {
    for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
      const Word differs = matrix.bits(column)[w] ^ first[w];
      for_each_bit({&differs, 1},
                   [&](std::size_t bit) { set_bit(rows[w * word_bits + bit], column); });
    }
  });
  return rows;
}

}  // namespace

DistinctRows::DistinctRows(const ErrorMatrix& matrix, const RunControl& run)
    : columns_(matrix.classifiers()) {
  const BitTable rows = rows_against_first_column(matrix, run);
  std::vector<std::size_t> smaller_side(matrix.objects());
  for (long object = 0; object < matrix.objects(); ++object) {
    const std::size_t ones = count_bits(rows[object]);
    smaller_side[object] = std::min(ones, columns_ - ones);
    if (ones > 0) objects_.push_back(object);
  }
  std::ranges::stable_sort(objects_, [&](long x, long y) {
    return std::ranges::lexicographical_compare(rows[x], rows[y]);
  });
  const auto copies = std::ranges::unique(
      objects_, [&](long x, long y) { return std::ranges::equal(rows[x], rows[y]); });
  objects_.erase(copies.begin(), copies.end());
  check_stop(run);
  std::ranges::sort(objects_, {}, [&](long object) {
    return std::pair(columns_ - smaller_side[object], object);
  });
  for (const long object : objects_) smaller_sides_.push_back(smaller_side[object]);

  bands_.resize(words() * columns_);
  for_each_chunk(run, "dropping repeated rows", words(), [&](std::size_t, std::uint64_t w) {
    for (std::size_t row = w * word_bits; row < std::min(size(), (w + 1) * word_bits); ++row) {
      for_each_bit(rows[objects_[row]], [&](std::size_t column) {
        bands_[w * columns_ + column] |= Word{1} << row % word_bits;
      });
    }
  });
}

std::size_t DistinctRows::rows_with_both_sides(std::size_t least) const {
  const auto enough = [&](std::size_t side) { return side >= least; };
  return std::ranges::partition_point(smaller_sides_, enough) - smaller_sides_.begin();
}

}  // namespace overfit
