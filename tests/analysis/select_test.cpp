#include <cmath>
#include <numeric>

#include "analysis/selection.hpp"
#include "overfit/graph/family_graph.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using test::draw;

std::vector<Level> draw_levels(long objects) {
  const ErrorMatrix all = test::draw_matrix(objects, 24);
  std::vector<Level> levels(draw(1, 4), {"", all});
  std::vector<std::size_t> columns(all.classifiers());
  std::iota(columns.rbegin(), columns.rend(), 0);
  for (std::size_t i = levels.size() - 1; i-- > 0;) {
    columns.resize(draw(1, std::ssize(columns)));
    levels[i].matrix = all.select(columns);
  }
  return levels;
}

double plain_level_penalty(const ErrorMatrix& matrix, Split split, SrmPenalty penalty, double eta) {
  const double l = split.train();
  const double larger = std::max(split.train(), split.control());
  const double count = matrix.classifiers();
  if (penalty == SrmPenalty::finite) return std::sqrt(std::log(1.5 * count / eta) / l);
  if (penalty == SrmPenalty::serfling) {
    return std::sqrt(std::log(count / eta) * split.objects() * (larger + 1) /
                     (2 * l * split.control() * larger));
  }
  const double h = measure_capacity(matrix).capacity;
  return std::sqrt(((h == 0 ? 0 : h * std::log(2 * M_E * l / h)) + std::log(2.25 / eta)) / l);
}

/// The errors of pessimistic ERM, in training and in control.
std::pair<long, long> plain_erm_errors(const ErrorMatrix& matrix,
                                       const std::vector<bool>& in_training) {
  const std::vector<long> seen = reference::errors_on(matrix, in_training);
  const long least = std::ranges::min(seen);
  long most = 0;
  for (std::size_t a = 0; a < seen.size(); ++a) {
    if (seen[a] == least) most = std::max(most, matrix.errors(a) - least);
  }
  return {least, most};
}

TEST(Selection, EqualsSrmRunLevelByLevelOnEachPartition) {
  test::for_all(40, [] {
    const auto penalty = static_cast<SrmPenalty>(draw(0, 2));
    const long train = draw(1, 4);
    const Split split(Train{train}, Control{penalty == SrmPenalty::serfling ? draw(1, 4) : train});
    const std::vector<Level> levels = draw_levels(split.objects());
    const std::size_t count = levels.size();
    std::vector<double> penalties(count);
    std::ranges::transform(levels, penalties.begin(), [&](const Level& level) {
      return plain_level_penalty(level.matrix, split, penalty, 0.05 / count);
    });

    std::vector<long> seen(count);
    std::vector<long> unseen(count);
    std::vector<long> picked(count);
    long srm_unseen = 0;
    reference::for_each_partition(split, [&](const std::vector<bool>& in_training) {
      std::tuple<double, std::size_t, long> best{HUGE_VAL, 0, 0};
      for (std::size_t i = 0; i < count; ++i) {
        const auto [s, c] = plain_erm_errors(levels[i].matrix, in_training);
        seen[i] += s;
        unseen[i] += c;
        best = std::min(best, {1.0 * s / train + penalties[i], i, c});
      }
      ++picked[std::get<1>(best)];
      srm_unseen += std::get<2>(best);
    });

    const Selection got = select_level(levels, split, {.penalty = penalty});
    const Integer all = split.partitions();
    EXPECT_EQ(got.ccv.exact(), ratio(srm_unseen, all * split.control()));
    EXPECT_EQ(got.best_level, std::ranges::min_element(unseen) - unseen.begin());
    EXPECT_EQ(got.most_picked_level, std::ranges::max_element(picked) - picked.begin());
    for (std::size_t i = 0; i < count; ++i) {
      EXPECT_EQ(got.levels[i].train_error.exact(), ratio(seen[i], all * train));
      EXPECT_EQ(got.levels[i].ccv.exact(), ratio(unseen[i], all * split.control()));
      EXPECT_EQ(got.levels[i].picked.exact(), ratio(picked[i], all));
      EXPECT_NEAR(got.levels[i].penalty.enclosure().lower().get_d(), penalties[i], 1e-12);
    }
  });
}

TEST(Selection, RefusesLevelsThatDoNotFit) {
  const Level one{"one", ErrorMatrix::from_columns({"100"})};
  const Level two{"two", ErrorMatrix::from_columns({"010", "100"})};
  const Split split(Objects{two.matrix.objects()}, Train{two.matrix.objects() / 2});
  EXPECT_ERROR(InputError, select_level({two, one}, split), "column 'a1' of 'two' is not in 'one'");
  EXPECT_ERROR(InputError, select_level({one, two}, split), "l = k");
  EXPECT_ERROR(InputError,
               select_level({{"two", two.matrix, 0}}, split, {.penalty = SrmPenalty::serfling}),
               "stated capacity");
  EXPECT_ERROR(InputError, select_level({}, split), "no level");
}

}  // namespace
}  // namespace overfit
