#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "graph/capacity_search.hpp"
#include "overfit/families/families.hpp"
#include "overfit/graph/family_graph.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

std::size_t vectors_on(const ErrorMatrix& matrix, const std::vector<long>& objects) {
  std::vector<bool> seen(std::size_t{1} << objects.size());
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    std::size_t pattern = 0;
    for (const long object : objects) pattern = 2 * pattern + (matrix.errs(object, column) ? 1 : 0);
    seen[pattern] = true;
  }
  return std::count(seen.begin(), seen.end(), true);
}

/// The twin: the growth function from 0 to `largest`, over every subset.
std::vector<std::size_t> growth_of_all_subsets(const ErrorMatrix& matrix, std::size_t largest) {
  std::vector<std::size_t> growth(largest + 1);
  std::vector<long> objects;
  const std::function<void(long)> visit = [&](long next) {
    growth[objects.size()] = std::max(growth[objects.size()], vectors_on(matrix, objects));
    for (; next < matrix.objects() && objects.size() < largest; ++next) {
      objects.push_back(next);
      visit(next + 1);
      objects.pop_back();
    }
  };
  visit(0);
  return growth;
}

/// `growth` must reach past the capacity, or to L.
void expect_enclosed(const Capacity& result, const std::vector<std::size_t>& growth) {
  long capacity = 0;
  while (capacity + 1 < std::ssize(growth) && growth[capacity + 1] == 2UL << capacity) ++capacity;
  EXPECT_LE(result.capacity, capacity);
  EXPECT_GE(result.at_most, capacity);
  EXPECT_EQ(std::ssize(result.shattered), result.capacity);
  EXPECT_EQ(vectors_on(result.matrix, result.shattered), 1UL << result.capacity);
  for (long n = 1; n < std::ssize(growth); ++n) {
    const GrowthValue& value = result.growth.at(n - 1);
    EXPECT_EQ(value.objects, n);
    EXPECT_LE(value.growth, growth[n]);
    EXPECT_GE(value.at_most, growth[n]);
    EXPECT_EQ(value.sauer, sauer_sum(n, result.at_most));
  }
}

void expect_all_exact(const Capacity& result) {
  EXPECT_TRUE(result.exact());
  EXPECT_TRUE(std::ranges::all_of(result.growth, &GrowthValue::exact));
}

ErrorMatrix seeded_coin_matrix(long objects, long columns, unsigned percent, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::string> cells(columns, std::string(objects, '0'));
  for (std::string& column : cells) {
    for (char& cell : column) cell = random() % 100 < percent ? '1' : '0';
  }
  return ErrorMatrix::from_columns(cells);
}

TEST(SauerSum, EqualsASumOfBinomials) {
  for (const long n : {0L, 1L, 2L, 7L, 70L, 10'000'000'000L}) {
    Integer sum;
    for (long h = 0; h < 75; ++h) EXPECT_EQ(sauer_sum(n, h), sum += reference::choose(n, h));
  }
  EXPECT_ERROR(InputError, sauer_sum(5, -3), "-3");
  EXPECT_ERROR(LimitError, sauer_sum(300'000, 200'000), "200000");
}

TEST(Capacity, EqualsAllSubsetsAndIsEnclosedUnderAnyLimit) {
  test::for_all(150, [] {
    const long objects = test::draw(1, 9);
    const ErrorMatrix matrix = test::draw_matrix(objects, 70);
    const std::vector<std::size_t> growth = growth_of_all_subsets(matrix, objects);
    const Capacity result = measure_capacity(matrix, {}, {.threads = test::draw(1, 2)});
    expect_all_exact(result);
    expect_enclosed(result, growth);
    expect_enclosed(capacity_within(matrix, test::draw(0, 9000), objects, {.threads = 1}), growth);
  });
}

TEST(Capacity, EqualsAllSubsetsOnMoreObjectsThanAWordHolds) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const ErrorMatrix matrix = seeded_coin_matrix(75, 15, 18 + 2 * seed, seed);
    const Capacity result = measure_capacity(matrix, {.max_size = 3});
    expect_all_exact(result);
    expect_enclosed(result, growth_of_all_subsets(matrix, 3));
    EXPECT_EQ(result.growth.back().objects, 75);
    EXPECT_EQ(result.growth.back().growth, matrix.classifiers());
  }
}

TEST(Capacity, FindsASetHiddenBehindMoreEvenRows) {
  // A chain of 150 objects, and four rare objects that are shattered beside its first column.
  std::vector<std::string> columns;
  for (long m = 0; m <= 150; ++m)
    columns.push_back(std::string(m, '1') + std::string(154 - m, '0'));
  for (unsigned pattern = 1; pattern < 16; ++pattern) {
    columns.emplace_back(150, '0');
    for (unsigned bit = 0; bit < 4; ++bit) columns.back() += "01"[pattern >> bit & 1U];
  }
  const Capacity result = measure_capacity(ErrorMatrix::from_columns(columns), {.max_size = 0});
  EXPECT_TRUE(result.exact());
  EXPECT_EQ(result.shattered, (std::vector<long>{150, 151, 152, 153}));
}

TEST(Capacity, ALimitGivesTheSameResultOnAnyNumberOfThreads) {
  const ErrorMatrix matrix = seeded_coin_matrix(22, 200, 50, 3);
  std::set<std::pair<long, long>> verdicts;
  for (std::uint64_t limit = 0; limit < 100'000'000; limit = 3 * limit + 1000) {
    const Capacity one = capacity_within(matrix, limit, 0, {.threads = 1});
    const Capacity many = capacity_within(matrix, limit, 0, {.threads = 5});
    EXPECT_EQ(one.shattered, many.shattered);
    EXPECT_EQ(one.at_most, many.at_most);
    verdicts.emplace(one.capacity, one.at_most);
  }
  EXPECT_GT(verdicts.size(), 1U) << "the limits should span both open and settled searches";
}

TEST(Capacity, TenPointsInThePlaneShowCoversCount) {
  const Capacity result = measure_capacity(ten_points_matrix());
  expect_all_exact(result);
  EXPECT_EQ(result.capacity, 3);
  for (const GrowthValue& value : result.growth) {
    EXPECT_EQ(static_cast<long>(value.growth), value.objects * (value.objects - 1) + 2);
  }
}

TEST(Capacity, RefusesNegativeOptionsAndStopsWhenAsked) {
  const ErrorMatrix matrix = seeded_coin_matrix(90, 2000, 50, 1);
  EXPECT_ERROR(InputError, measure_capacity(matrix, {.max_work_seconds = -4}), "-4");
  EXPECT_ERROR(InputError, measure_capacity(matrix, {.max_size = -7}), "-7");
  StopSource source;
  const auto stop_in_search = [&](const Progress& progress) {
    if (progress.stage.starts_with("looking")) source.request_stop();
  };
  const RunControl run{.threads = 1, .stop = source.get_token(), .progress = stop_in_search};
  EXPECT_ERROR(Interrupted, measure_capacity(matrix, {.max_work_seconds = Limits::none}, run),
               "interrupted");
}

}  // namespace
}  // namespace overfit
