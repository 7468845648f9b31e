#include "overfit/io/read.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <sstream>

#include "io/read_support.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::test {
namespace {

TEST(ReadData, OneDataSetInManyForms) {
  for (const std::string& text : std::initializer_list<std::string>{
           "x1,x2,y\n0.1,-1250,1\n0,2.5,-1\n",
           "0.1,-1250,1\n0,2.5,-1\n",
           "Title;;\r\n;;\r\nx1;x2;y\r\n0,1;-1.250,0;1,0\r\n0;2,5;-1,0\r\n",
           "x1\tx2\ty\n0,1\t\u22121\u00A0250\t1\n0\t2,5\t-1\n",
           "x1,x2,y\n1/10,\"-1,250.00\",+1\nFALSE,25e-1,-1\n",
           "1.0e-01 -1.25e+03 1.0e+00\n0.0e+00 2.5e+00 -1.0e+00\n",
           "+1 1:0.1 2:-1250 # note\n-1 qid:3 2:2.5\n",
           npy_file<double>("<f8", false, "(2, 3)", {0.1, -1250, 1, 0, 2.5, -1}),
           npy_file<float>(">f4", true, "(2, 3)", {0.1F, 0, -1250, 2.5, 1, -1}),
       }) {
    EXPECT_EQ(data_in(text), "x1 x2 | 1/10 -1250 1 | 0 5/2 -1") << text;
  }
}

TEST(ReadData, NanInAnArrayIsNoClassEvenWithExactLabels) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(data_in(npy_file<double>("<f8", false, "(2, 2)", {5, nan, 6, 1}),
                    {.exact_labels = true, .missing = Missing::drop}),
            "x1 | 6 1");
}

TEST(ReadData, PicksColumnsByNameOrPosition) {
  const std::string text = "id,Kind,Petal length,w,note\n7,a,1,2,\n9,b,3,4,fine";
  EXPECT_EQ(data_in(text, {.label = "kind", .features = {"w", "petal_length"}}),
            "w Petal length | 7: 2 1 a | 9: 4 3 b");
  EXPECT_EQ(data_in(text, {.label = "2", .features = {"id", "4"}}), "id w | 7 2 a | 9 4 b");
  EXPECT_EQ(data_in("y,x\na,1\nb,2\n", {.features = {"x"}}), "x | 1 a | 2 b");
  EXPECT_EQ(data_in("x,y\n1,a\n", {.label = "z"}),
            "f: there is no column 'z' among the 2: 'x', 'y'");
  EXPECT_EQ(data_in("x,x,y\n1,2,a\n", {.features = {"x"}}),
            "f: 'x' names several columns; give a position");
  EXPECT_EQ(data_in("x,y\n1,a\n", {.label = "x", .features = {"1"}}),
            "f: a column is given twice among the label and the features");
  EXPECT_EQ(data_in("species,x,z\np,2,3.5\n"), "x z | 2 7/2 p");
  expect_data({{"label,x,z\n1,2,3\n", "f: 'z' may not be the class; if the class is 'label'"}});
}

TEST(ReadData, HeadersAndIds) {
  expect_data({
      {",0,1\n0,5,1\n1,6,0\n", "0 | 0: 5 1 | 1: 6 0"},
      {"0,1,label\n5,6,a\n", "0 1 | 5 6 a"},
      {"\"x\" \"y\"\n\"1\" 5 \"a\"\n\"2\" 6 \"b\"\n", "x | 1: 5 a | 2: 6 b"},
      {"who,x,y\nann,5,a\nbob,6,b\n", "x | ann: 5 a | bob: 6 b"},
      {"x,y\n1,a\n2,b\n3,a\n", "x | 1 a | 2 b | 3 a"},
      {"0,1,2\n5,6,1\n", "f: '0' is on line 1, which may be a row or a header"},
      {"5,x,a\n6,7,a\n", "f: line 1: 'x' stands among numbers"},
      {"5.x,a\n6,a\n", "f: line 1, column 1 ('x1'): '5.x' is not a number"},
      {"400,410,kind\n1,2,a\n1,2,a\n1,2,a\n1,2,a\n",
       "f: 'kind' is on line 1, which may be a row or a header"},
      {"x,z,y\n1,2,a\nl,3,b\n4,5,a\n", "f: line 3, column 1 ('x'): 'l' is not a number"},
      {"x,y\n1.5,2,a\n2.5,3,b\n", "f: line 1: 2 cells where the table has 3"},
      {"id,x,y\np,1,0\nq,2,1\nSum,3,1\n", "f: line 4: the last row, 'Sum', looks like totals"},
  });
}

TEST(ReadData, DecimalMarksAreNeverGuessed) {
  expect_data({
      {"x;y\n1,234;a\n5;b\n", "f: line 2, column 1 ('x'): '1,234' has a decimal mark, or groups"},
      {"x;y\n1.234;a\n5;b\n", "f: line 2, column 1 ('x'): '1.234' has a decimal mark, or groups"},
      {"x;y\n1.234;a\n0,5;b\n", "f: line 2, column 1 ('x'): '1.234' has a decimal mark, or groups"},
      {"x;y\n1.5;a\n0,5;b\n",
       "f: line 3, column 1 ('x'): '0,5' does not have the decimal mark '.'"},
      {"x;y\n1,234;a\n0,5;b\n", "x | 617/500 a | 1/2 b"},
      {"x,y\n1.234,a\n", "x | 617/500 a"},
      {"x,y\n1e1001,a\n", "f: line 2, column 1 ('x'): the exponent of '1e1001' is past the limit"},
      {"x,y\n1 2,a\n", "f: line 2, column 1 ('x'): '1 2' is not a number"},
  });
  const std::string text = "x;y\n1.234;a\n1,234;b\n";
  EXPECT_EQ(data_in(text, {.layout = {.decimal = ','}}), "x | 1234 a | 617/500 b");
  EXPECT_EQ(data_in(text, {.layout = {.decimal = '.'}}), "x | 617/500 a | 1234 b");
}

TEST(ReadData, LabelsAndMissingCells) {
  expect_data({
      {"x,y\n1,none\n2,-\n3,007\n", "x | 1 none | 2 - | 3 007"},
      {"x,y\n1,cat\n2,Cat\n3,cat\n", "f: line 3, column 2 ('y'): 'Cat' looks like 'cat'"},
      {"x,y\n1,tiger\n2,tig", "f: line 3, column 2 ('y'): 'tig' ends the file"},
      {"x,y\n1,a\n?,b\n", "f: line 3, column 1 ('x'): '?' is a missing value"},
      {"x,y\n1,a\n2,NA\n", "f: line 3, column 2 ('y'): 'NA' is a missing value"},
  });
  EXPECT_EQ(data_in("x,y\n1,a\n2,A\n3,1.0\n4,NA\n", {.exact_labels = true}),
            "x | 1 a | 2 A | 3 1.0 | 4 NA");
  EXPECT_EQ(data_in("x,z,y\n1,,a\nNaN,2,b\n3,4,\n", {.features = {"x"}, .missing = Missing::drop}),
            "x | 1 a");
}

TEST(ReadData, Libsvm) {
  expect_data({{"1\n0 0:2\n1 1:3\n", "x0 x1 | 0 0 1 | 2 0 0 | 0 3 1"},
               {"1 2:1 2:3\n", "f: line 1: '2:3' has no higher index"},
               {"1 1:1\n0 2\n", "f: line 2: '2' is not INDEX:VALUE"},
               {"1 1:1\n2:1\n", "f: line 2: '2:1' is not one label"},
               {"1 99999999999999999999:1\n", "f: past the limit of 2000000 features"}});
  EXPECT_EQ(data_in("1 1:5 3:7\n0 2:6\n", {.features = {"3"}}), "x3 | 7 1 | 0 0");
}

TEST(ReadData, NotesSayWhatWasAssumed) {
  std::istringstream in("n;x;y\n1;0,5;a\n2;1;a\n3;1;b\n4;1;b\n5;1;a\n");
  EXPECT_EQ(joined_lines(read_data(in, "f", {.as_is = true}).notes),
            "f: 5 objects, 2 features (semicolons; header on line 1; no ids; decimal commas; label "
            "'y', the last column: 3 of 'a', 2 of 'b')\n"
            "f: 'n' seems to number objects or runs, and to be no feature; give ids = true if it "
            "holds ids, or ids = false\n");
  std::istringstream saved("1.000000000000000056e-01 1\n");
  EXPECT_NE(read_data(saved, "f").notes.back().text().find("digit for digit"), std::string::npos);
}

}  // namespace
}  // namespace overfit::test
