#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "core/work.hpp"
#include "families/classes.hpp"
#include "overfit/bounds/prior.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// A squared norm, then a place in lexicographic order.
using GridRank = std::pair<long, std::uint64_t>;
using LeastRanks = std::unordered_map<std::size_t, GridRank>;

void keep_least(LeastRanks& ranks, std::size_t column, GridRank rank) {
  GridRank& least = ranks.try_emplace(column, rank).first->second;
  least = std::min(least, rank);
}

/// axes[j][i]: whole coordinates, scaled and signed so that a negative score is an error.
std::vector<std::vector<Integer>> signed_axes(const DataSet& data, const std::string& positive,
                                              bool intercept) {
  const std::vector<Word> positives = objects_of_class(data, positive);
  std::vector<std::vector<Integer>> axes(data.features() + (intercept ? 1 : 0));
  for (long object = 0; object < data.objects(); ++object) {
    Integer scale = 1;
    for (const Rational& x : data.points()[object]) scale = lcm(scale, x.get_den());
    if (!test_bit(positives, object)) scale = -scale;
    auto axis = axes.begin();
    if (intercept) axis++->push_back(scale);
    for (const Rational& x : data.points()[object]) {
      axis++->emplace_back(scale / x.get_den() * x.get_num());
    }
  }
  return axes;
}

std::vector<long> weights_at(std::uint64_t place, std::size_t count, long radius) {
  std::vector<long> weights(count);
  for (std::size_t j = count; j-- > 0; place /= 2 * radius + 1) {
    weights[j] = static_cast<long>(place % (2 * radius + 1)) - radius;
  }
  return weights;
}

/// Walks the weights that agree in all but the last.
template <typename Number>
void walk_grid_line(const ErrorMatrix& matrix, const std::vector<std::vector<Number>>& axes,
                    long radius, std::uint64_t line, LeastRanks& ranks) {
  const std::size_t objects = matrix.objects();
  const std::vector<long> fixed = weights_at(line, axes.size() - 1, radius);
  std::vector<Number> scores(objects);
  long fixed_norm = 0;
  for (std::size_t j = 0; j < axes.size(); ++j) {
    const long weight = j < fixed.size() ? fixed[j] : -radius - 1;
    if (j < fixed.size()) fixed_norm += weight * weight;
    for (std::size_t i = 0; i < objects; ++i) scores[i] += axes[j][i] * weight;
  }
  std::vector<Word> errors(words_for(objects));
  for (long weight = -radius; weight <= radius; ++weight) {
    std::ranges::fill(errors, 0);
    bool on_an_object = false;
    for (std::size_t i = 0; i < objects; ++i) {
      scores[i] += axes.back()[i];
      on_an_object |= scores[i] == 0;
      errors[i / word_bits] |= static_cast<Word>(scores[i] < 0) << i % word_bits;
    }
    if (on_an_object) continue;
    if (const auto column = matrix.find(errors)) {
      keep_least(ranks, *column,
                 {fixed_norm + weight * weight, line * (2 * radius + 1) + (weight + radius)});
    }
  }
}

template <typename Number>
LeastRanks walk_grid(const ErrorMatrix& matrix, const std::vector<std::vector<Number>>& axes,
                     const WeightGridOptions& options) {
  const long side = 2 * options.radius + 1;
  Integer points;
  mpz_ui_pow_ui(points.get_mpz_t(), side, axes.size());
  const long each_score = std::is_same_v<Number, long> ? 2 : 20;
  const std::string what = fmt::format("a grid of {} weight vectors", count_text(points));
  check_work(points * (40 + each_score * matrix.objects()), options.max_work_seconds, what);
  if (!points.fits_slong_p()) throw LimitError(what + " is past the limit of 2^63");

  const std::uint64_t lines = points.get_si() / side;
  const std::uint64_t batch = 1 + 1'000'000 / (side * matrix.objects());
  const std::uint64_t chunks = (lines + batch - 1) / batch;
  std::vector<LeastRanks> found(worker_count(options.run, chunks));
  for_each_chunk(options.run, "walking the grid", chunks, [&](std::size_t worker, std::uint64_t i) {
    for (std::uint64_t line = i * batch; line < std::min(lines, (i + 1) * batch); ++line) {
      walk_grid_line(matrix, axes, options.radius, line, found[worker]);
    }
  });
  for (std::size_t worker = 1; worker < found.size(); ++worker) {
    for (const auto& [column, rank] : found[worker]) keep_least(found[0], column, rank);
  }
  return std::move(found[0]);
}

LeastRanks least_grid_ranks(const ErrorMatrix& matrix,
                            const std::vector<std::vector<Integer>>& axes,
                            const WeightGridOptions& options) {
  const long largest = std::numeric_limits<long>::max() / (options.radius + 1) / std::ssize(axes);
  std::vector<std::vector<long>> narrow;
  for (const std::vector<Integer>& axis : axes) {
    narrow.emplace_back();
    for (const Integer& x : axis) {
      if (abs(x) > largest) return walk_grid(matrix, axes, options);
      narrow.back().push_back(x.get_si());
    }
  }
  return walk_grid(matrix, narrow, options);
}

}  // namespace

Integer squared_norm(const LinearClassifier& classifier) {
  Integer sum = classifier.intercept * classifier.intercept;
  for (const Integer& weight : classifier.weights) sum += weight * weight;
  return sum;
}

WeightGrid weight_grid(const ErrorMatrix& matrix, const DataSet& data, const std::string& positive,
                       const WeightGridOptions& options) {
  if (matrix.objects() != data.objects()) {
    throw InputError(fmt::format("the matrix has {} objects, and the data set {}", matrix.objects(),
                                 data.objects()));
  }
  if (options.radius < 1 || options.radius > 100'000) {
    throw InputError(
        fmt::format("the grid's radius is {}; it must be from 1 to 100000", options.radius));
  }
  const auto axes = signed_axes(data, positive, options.intercept);
  WeightGrid grid{matrix, options.radius, std::ssize(axes)};
  grid.least.resize(matrix.classifiers());
  for (const auto& [column, rank] : least_grid_ranks(matrix, axes, options)) {
    const std::vector<long> weights = weights_at(rank.second, axes.size(), options.radius);
    grid.least[column] = {options.intercept ? weights.front() : 0,
                          {weights.begin() + (options.intercept ? 1 : 0), weights.end()}};
  }
  return grid;
}

}  // namespace overfit
