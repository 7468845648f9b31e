#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "families/classes.hpp"
#include "families/data_support.hpp"
#include "overfit/families/families.hpp"
#include "overfit/io/read.hpp"
#include "overfit/io/write.hpp"
#include "support/program.hpp"

namespace overfit::test {
namespace {

std::string example_path(const std::string& name) { return source_path("tools/examples/" + name); }

std::string matrix_file_text(const ErrorMatrix& matrix) {
  std::ostringstream out;
  write_matrix(out, matrix);
  return out.str();
}

TEST(ShippedExamples, TenPoints) {
  const DataSet data = read_data(example_path("ten_points.csv")).data;
  Columns columns = columns_of(linear_family(data, "1").matrix());
  EXPECT_EQ(columns,
            in_listed_order(separable_by_cddlib(labelled(data.points(), "++---+--++"), true), 10));

  const Columns lecture{"0000000000", "1000000000", "0100000000", "0010000000", "0001000000",
                        "0000100000", "1100000000", "0110000000", "0011000000", "0001100000",
                        "0000110000", "1000100000", "1000010000", "0010001000"};
  ASSERT_TRUE(std::is_permutation(lecture.begin(), lecture.end(), columns.begin()));
  std::ranges::copy(lecture, columns.begin());
  EXPECT_EQ(columns, columns_of(ten_points_matrix()));
  EXPECT_EQ(matrix_file_text(ErrorMatrix::from_columns(columns)),
            read_file(example_path("ten_points_matrix.csv")));
}

TEST(ShippedExamples, ThirtyTumours) {
  const DataSet all =
      read_data(example_path("wdbc.csv"), {.features = {"mean_radius", "mean_texture"}}).data;
  EXPECT_TRUE(matrix_file_text(linear_family(subsample(all, 30), "malignant").matrix()) ==
              read_file(example_path("wdbc30_matrix.csv")));
}

}  // namespace
}  // namespace overfit::test
