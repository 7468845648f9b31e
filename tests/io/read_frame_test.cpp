#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "overfit/io/read.hpp"
#include "support/expect_error.hpp"

namespace overfit {
namespace {

using Words = std::vector<std::string>;
using Wholes = std::vector<std::int64_t>;
using Mixed = std::vector<Frame::Value>;

TEST(ReadFrame, EveryTypeGivesTheSameColumn) {
  const Frame frame{{{"a", std::vector{false, true, false}},
                     {"b", std::vector<std::uint8_t>{0, 1, 0}},
                     {"c", Wholes{0, 1, 0}},
                     {"d", std::vector{0.0F, 1.0F, -0.0F}},
                     {"e", Words{"no", " 1,0", "0"}},
                     {"f", Mixed{0.0, Rational(1), false}}}};
  const ErrorMatrix matrix = read_matrix(frame).matrix;
  EXPECT_EQ(matrix.column_map(), std::vector<std::size_t>(6, 0));
  EXPECT_EQ(matrix.bits(0)[0], 2U);
}

TEST(ReadFrame, IdsComeFromTheFirstColumnOrElseTheIndex) {
  Frame frame{.columns = {{"a", std::vector<double>{0, NAN, 1}}}, .index = {"p", "q", "Total"}};
  EXPECT_EQ(read_matrix(frame, {.missing = Missing::drop}).matrix.object_ids(),
            (Words{"p", "Total"}));
  frame.columns = {{"id", Wholes{7, 9, 4}}, {"a", Wholes{0, 0, 1}}};
  EXPECT_EQ(read_matrix(frame).matrix.object_ids(), (Words{"7", "9", "4"}));
}

TEST(ReadFrame, NothingIsTakenForLayout) {
  EXPECT_EQ(read_matrix(Frame{{{"", Wholes{0, 0}}, {"", Wholes{1, 0}}}}).matrix.objects(), 2);
  EXPECT_ERROR(InputError, read_matrix(Frame{{{"", Wholes{10, 11}}}}), "row 1, column 1: '10'");
  EXPECT_ERROR(InputError, read_matrix(Frame{{{"a", Mixed{true, {}}}}}),
               "row 2, column 1: an empty");
  EXPECT_ERROR(InputError, read_matrix(Frame{{{"a", Wholes{0}}, {"b", Wholes{}}}}),
               "'b' has 0 cells");
  EXPECT_ERROR(InputError, read_matrix(Frame{}), "no cells");
}

TEST(ReadFrame, ANumberIgnoresTheDecimalMarkOfTheTextBesideIt) {
  const Frame frame{{{"x", Words{"1.234,5", "2,5"}},
                     {"z", std::vector{1.234F, 0.1F}},
                     {"y", std::vector{1.0, -1.0}}}};
  const DataSet data = read_data(frame).data;
  EXPECT_EQ(data.points()[0], (std::vector{ratio(2469, 2), ratio(1234, 1000)}));
  EXPECT_EQ(data.labels(), (Words{"1", "-1"}));
}

TEST(ReadFrame, AnIndexThatCountsNamesMassesOnlyIfTheMatrixHasSuchNames) {
  const Frame masses{.columns = {{"", std::vector{0.75, 0.25}}}, .index = {"0", "1"}};
  const auto first_mass = [&](const std::string& first, const std::string& second) {
    const Frame errors{{{first, Wholes{0, 1}}, {second, Wholes{0, 0}}}};
    return read_prior(masses, read_matrix(errors).matrix).mass(0).exact();
  };
  EXPECT_EQ(first_mass("1", "0"), ratio(1, 4));
  EXPECT_EQ(first_mass("b", "a"), ratio(3, 4));
}

TEST(ReadFrame, AnIndexIsNoMass) {
  const Frame mass{.columns = {{"", std::vector{0.5}}}, .index = {"0"}};
  EXPECT_ERROR(InputError, read_prior(mass, ErrorMatrix::from_columns({"01", "10"})), "1 masses");
}

}  // namespace
}  // namespace overfit
