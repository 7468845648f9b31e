// The capacity of the linear families against what theory says of them.
#include <gtest/gtest.h>

#include "overfit/families/families.hpp"
#include "overfit/graph/family_graph.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

/// Points (t, t^2, ..., t^n) for t = 1, 2, ... By Vandermonde's determinant they are in general
/// position, with an intercept or without.
DataSet moment_curve(long objects, long dimension) {
  std::vector<std::vector<Rational>> points(objects);
  std::vector<std::string> labels(objects);
  for (long t = 1; t <= objects; ++t) {
    Rational power = 1;
    for (long i = 0; i < dimension; ++i) points[t - 1].push_back(power *= t);
    labels[t - 1] = t % 3 == 1 ? "yes" : "no";
  }
  std::vector<std::string> names(dimension);
  for (long i = 0; i < dimension; ++i) names[i] = "x" + std::to_string(i);
  return {names, points, labels};
}

void expect_capacity_and_covers_count(long dimension, bool intercept) {
  SCOPED_TRACE("dimension " + std::to_string(dimension));
  const long weights = dimension + (intercept ? 1 : 0);
  const Capacity result = measure_capacity(
      linear_family(moment_curve(10, dimension), "yes", {.intercept = intercept}).matrix());
  EXPECT_TRUE(result.exact());
  EXPECT_EQ(result.capacity, weights);
  ASSERT_EQ(result.growth.size(), 10U);
  for (const GrowthValue& value : result.growth) {
    Integer cover;
    for (long i = 0; i < weights; ++i) cover += 2 * reference::choose(value.objects - 1, i);
    EXPECT_TRUE(value.exact());
    EXPECT_EQ(Integer(value.growth), cover);
    EXPECT_LE(cover, value.sauer);
  }
}

TEST(LinearCapacity, IsTheDimensionThroughTheOrigin) {
  for (long n = 1; n <= 5; ++n) expect_capacity_and_covers_count(n, false);
}

TEST(LinearCapacity, IsOneMoreWithAnIntercept) {
  for (long n = 1; n <= 5; ++n) expect_capacity_and_covers_count(n, true);
}

TEST(LinearCapacity, CollinearPointsInThePlaneHaveOnlyTwo) {
  const DataSet line({"x", "y"}, {{0, 1}, {1, 3}, {2, 5}, {3, 7}, {4, 9}},
                     {"a", "b", "a", "a", "b"});
  const Capacity result = measure_capacity(linear_family(line, "a").matrix());
  EXPECT_TRUE(result.exact());
  EXPECT_EQ(result.capacity, 2);
}

}  // namespace
}  // namespace overfit
