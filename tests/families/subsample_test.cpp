#include <algorithm>

#include "families/classes.hpp"
#include "families/data_support.hpp"
#include "support/expect_error.hpp"

namespace overfit::test {
namespace {

using Rows = std::vector<long>;

/// Each object's one feature is its row.
DataSet numbered_objects() {
  Points points;
  for (long row = 0; row < 10; ++row) points.push_back({row});
  return labelled(points, "aaaaabbbcb");
}

Rows rows_of(const DataSet& data) {
  Rows rows;
  for (const auto& point : data.points()) rows.push_back(point[0].get_num().get_si());
  return rows;
}

TEST(Subsample, ClassesKeepTheirRowOrder) {
  const DataSet data = numbered_objects();
  EXPECT_EQ(rows_of(select_classes(data, {"c", "b"})), (Rows{5, 6, 7, 8, 9}));
  EXPECT_THAT(one_against_rest(data, "b").classes(), ::testing::ElementsAre("not b", "b"));
  EXPECT_ERROR(InputError, select_classes(data, {"a", "d"}), "class 'd'");
  EXPECT_ERROR(InputError, select_classes(data, {"a", "a"}), "twice");
}

TEST(Subsample, ClassesTakeTurnsUntilTheyRunOut) {
  const DataSet data = numbered_objects();
  EXPECT_EQ(rows_of(subsample(data, 4)), (Rows{0, 1, 5, 8}));
  EXPECT_EQ(rows_of(subsample(data, 7)), (Rows{0, 1, 2, 5, 6, 7, 8}));
  EXPECT_EQ(rows_of(subsample(data, 3, {.balanced = false})), (Rows{0, 1, 2}));
  EXPECT_ERROR(InputError, subsample(data, 11), "from 1 to 10");
  EXPECT_ERROR(InputError, subsample(data, 0), "0 objects");
}

TEST(Subsample, ASeedMeansTheSameRowsForGood) {
  // From a separate implementation of SplitMix64, in Python.
  const DataSet data = numbered_objects();
  EXPECT_EQ(rows_of(subsample(data, 4, {.seed = 7, .balanced = false})), (Rows{1, 5, 7, 8}));
  EXPECT_EQ(rows_of(subsample(data, 5, {.seed = 7})), (Rows{0, 1, 5, 7, 8}));
}

TEST(Subsample, ALargerOneContainsASmallerOne) {
  const DataSet data = numbered_objects();
  for (long objects = 1; objects < 10; ++objects) {
    EXPECT_TRUE(std::ranges::includes(rows_of(subsample(data, objects + 1, {.seed = 3})),
                                      rows_of(subsample(data, objects, {.seed = 3}))));
  }
}

}  // namespace
}  // namespace overfit::test
