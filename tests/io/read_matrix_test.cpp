#include "overfit/io/read.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "io/read_support.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/io/write.hpp"
#include "support/property.hpp"

namespace overfit::test {
namespace {

using namespace std::string_literals;

TEST(ReadMatrix, OneMatrixInManyForms) {
  for (const char* text : {
           "a,b\n1,0\n1,1\n0,0\n",
           "\uFEFFa;b\r\n1,0;0,0\r\n1,0;1,0\r\n0,0;0,0",
           "a\tb\rTRUE\tfalse\rTrue\tyes\rNo\t-0\r",
           "  a   b\n 1.0e+00\t0.0e+00\n 10e-1 .1E1\n 0 0\n",
           "a b\n1,0 0,0\n1,0 1,0\n0,0 0,0\n",
           "\"a\", \"b\"\n\"1\", \"0\"\n\"1\", \"1\"\n\"0\", \"0\"\n",
           "Errors, by model, 2024\n\n# note\na,b\n1,0\n\n#gone\n1,1\n% note\n0,0\n,\n",
           "sep=|\na|b|\n1|0|\n1|1|\n0|0|\n",
           ",Report,\n,,\n,a,b\n,1,0\n,1,1\n,0,0\n",
           "# a b\n1 0\n1 1\n0 0\n",
           "```csv\na,b\n1,0\n1,1\n0,0\n```\n",
       }) {
    EXPECT_EQ(matrix_in(text), "a=110 b=010") << text;
  }
  expect_matrices({{"10\n11\n00\n", "a1=110 a2=010"},
                   {"p 10\nq 11\nr 00\n", "[p q r] a1=110 a2=010"},
                   {"\xFF\xFE\x3D\xD8\x00\xDE\n\0\x31\0"s, "\U0001F600=1"},
                   {"\xFE\xFF\x04\x34\0\n\0\x31"s, "\u0434=1"},
                   {"a\0\n\0\x31\0"s, "a=1"},
                   {"\x34\x04\x30\x04\n\0\x31\0"s, "\u0434\u0430=1"},
                   {"\0a\0\t\0b\0\r\0\x31\0\t\0\x30"s, "a=1 b=0"},
                   {"\xFF\xFE\x3D\xD8\n\0\x31\0"s, "refused f: is not valid UTF-16LE"}});
}

TEST(ReadMatrix, HeadersOfNumbers) {
  expect_matrices({{"0,1,2\n1,0,0\n1,1,0\n", "0=11 1=01 2=00"},
                   {"1,2,3\n1,0,0\n1,1,0\n", "1=11 2=01 3=00"},
                   {"0.1,10,100\n1,0,0\n1,1,0\n", "0.1=11 10=01 100=00"},
                   {",0,1\n0,1,0\n1,1,1\n", "[0 1] 0=11 1=01"},
                   {",0\n0,1\n1,1\n", "[0 1] 0=11"},
                   {"0,1\nTrue,False\n", "0=1 1=0"},
                   {"q1,0,1\nq2,1,1\n", "[q1 q2] a1=01 a2=11"},
                   {"0,1\n1,0\n1,1\n", "refused f: '0' is on line 1, which may be a row or"},
                   {"0\n1\n1\n", "refused f: '0' is on line 1, which may be a row or"}});
  EXPECT_EQ(matrix_in("0,1\n1,0\n", {.layout = {.header = true}}), "0=1 1=0");
  EXPECT_EQ(matrix_in("0,1\n1,0\n", {.layout = {.header = false}}), "a1=01 a2=10");
}

TEST(ReadMatrix, Ids) {
  expect_matrices({{"\"a\" \"b\"\n\"1\" 1 0\n\"2\" 1 1\n", "[1 2] a=11 b=01"},
                   {"a b\np 1 0\nq 1 1\n", "[p q] a=11 b=01"},
                   {"n,a\n1,0\n2,1\n3,1\n", "[1 2 3] a=011"},
                   {"101,1\n205,0\n", "[101 205] a1=10"},
                   {"id,a\n0,1\n1,1\n", "refused f: 'id' seems to name no classifier"},
                   {"id,a\n#1,1\n#2,0\n", "[#1 #2] a=10"},
                   {"item 1\t0\nitem 2\t1\n", "[item 1 item 2] a1=01"},
                   {"id,a\nsum,1\nq,0\n", "[sum q] a=10"}});
  EXPECT_EQ(matrix_in("id,a\n0,1\n1,1\n", {.layout = {.ids = true}}), "[0 1] a=11");
}

TEST(ReadMatrix, SlipsAreNeverTakenForLayout) {
  expect_matrices({
      {"1,x,1\n0,1,1\n", "refused f: line 1, column 2: 'x' is not 0 or 1"},
      {"x,1,0\n1,1,0\n0,0,1\n", "refused f: line 1, column 1: 'x'"},
      {"1o\n1\n0\n", "refused f: line 1, column 1: '1o'"},
      {"a,b\n0,1\n7,0\n1,1\n", "refused f: line 3, column 1: '7' is not 0 or 1"},
      {"a,b\n0.4,1\n0.7,0\n", "refused f: line 2, column 1: '0.4'"},
      {"1,1\n0,1,1\n1,0,0\n", "refused f: line 1: 2 cells where the table has 3"},
      {"0;1;1\n0,1,1\n1,0,0\n", "refused f: line 1: 1 cell where the table has 3"},
      {"a,b\n0,1,1\n1,0,0\n", "refused f: line 1: 2 cells where the table has 3"},
      {"a b\n0 1\n1 + 0\n0 0\n",
       "refused f: line 3: 3 cells where the table has 2 (blanks); blanks show no empty cell"},
      {"a,b\n0,1\n1\n0,0\n", "refused f: line 3: 1 cell where the table has 2"},
      {"a,b\n0,1\n1,0,1\n0,0\n", "refused f: line 3: 3 cells where the table has 2"},
      {"a,b\n0,1\n1,0\n1",
       "refused f: line 4: 1 cell where the table has 2 (commas); was the file cut"},
      {"a,b\n0,1\n1,", "refused f: line 3: the file ends in an empty cell"},
      {"id,a\np,1\nq,0\nTotal,1\n", "refused f: line 4: the last row, 'Total', looks like totals"},
      {"id,a\np,1\nq,0\n,1\n", "refused f: line 4: the row has no id"},
      {"id,a\np,1\n#q,0\nr,0\n", "refused f: '#q' starts line 3, a comment, or a row"},
      {"a,b\n#N/A,1\n1,0\n", "refused f: line 2, column 1: '#N/A' is a missing value"},
      {"a\n1\n\"\"\n0\n", "refused f: line 3, column 1: an empty cell"},
      {"a,b\n0,0.99999999999999999999\n", "refused f: line 2, column 2: '0.9999"},
      {"a,b\n0,1.00000000000000000001\n", "refused f: line 2, column 2: '1.0000"},
      {"a,b\n0,-1\n", "refused f: line 2, column 2: '-1'"},
      {"a,b\n0,1\n\"1,0\n0,0\n", "refused f: line 3: a quote that is never closed"},
      {"01x0\n1010\n0011\n", "refused f: line 1, column 3: 'x'"},
      {"0110\n101\n", "refused f: line 2: '101' is not as long as the first"},
      {"a,b\n", "refused f: has a header and no rows"},
      {"", "refused f: holds no table"},
      {"PK\3\4\0"s, "refused f: this is a zip archive"},
  });
}

TEST(ReadMatrix, MissingCellsUnderEachConvention) {
  const std::string text = "id,a,b\np,1,NA\nq,0,1\nr,0.5,0\n";
  EXPECT_EQ(matrix_in(text, {.missing = Missing::drop}), "[q] a=0 b=1");
  EXPECT_EQ(matrix_in(text, {.missing = Missing::error}), "[p q r] a=101 b=110");
  EXPECT_EQ(matrix_in(text, {.correct = true, .missing = Missing::error}), "[p q r] a=011 b=101");
  EXPECT_EQ(matrix_in("id,p,q,r\na,1,,0\nb,0,1,0\n", {.transpose = true, .missing = Missing::drop}),
            "[p r] a=10 b=00");
  expect_matrices({{"a,b\n0,7\n", "refused f: line 2, column 2: '7'"},
                   {"a,b\n0,NA\n", "refused f: every object has a missing cell"}},
                  {.missing = Missing::drop});
}

TEST(ReadMatrix, RecordForEachAnswer) {
  ReadOptions options{.records = RecordFields{"i", "s", "v"}, .as_is = true};
  expect_matrices(
      {{"v;s;i;note\n1;a;p;x\n0;b;q;\n0;a;q;y\n0;b;p;z\n", "[p q] a=10 b=00"},
       {R"({"i":7,"s":"a","v":true,"x":{"v":[NaN]}})", "[7] a=1"},
       {R"({"i":7,"s":"a\"NaN","v":1})", "[7] a\"NaN=1"},
       {R"({"i":7,"s":"a","v":NaN})", "refused f: line 1: 'NaN' is a missing value"},
       {R"({"i":7,"s":"a","v":0.99999999999999999999})", "refused f: line 1: '0.9999"},
       {R"({"i":7,"s":"a","v":1,"v":0})", "refused f: line 1: a second value for column 3"},
       {R"({"i":7,"s":"a","v":[1]})", "refused f: the JSON is nested"},
       {R"({"i":7,"s":"a","v":1)", "refused f: line 1, column 21"},
       {"i,s,v\np,a,1\np,a,0\n", "refused f: line 3: a second answer of 'a' to 'p'"},
       {"i,s,v\np,a,1\np,b,0\nq,b,0\n", "refused f: 'a' has no answer to 'q'"}},
      options);
  options.missing = Missing::error;
  EXPECT_EQ(matrix_in("i,s,v\np,a,0\nq,b,0\n", options), "[p q] a=01 b=10");
  EXPECT_EQ(matrix_in("p,a,1\nq,a,0\n", {.records = RecordFields{"1", "2", "3"}, .as_is = true}),
            "[p q] a=10");
  EXPECT_EQ(matrix_in(R"({"d":{"i":7},"s":"a","v":0})",
                      {.records = RecordFields{"d.i", "s", "v"}, .as_is = true}),
            "[7] a=0");
}

TEST(ReadMatrix, Predictions) {
  expect_matrices(
      {{"id,a,y,b\n1,cat,cat,dog\n2,dog,dog,dog\n3,fox,cat,cat\n", "[1 2 3] a=001 b=100"},
       {"y,a\n+1,1.0\n-1,1\n-1,-1.0e+00\n", "a=010"},
       {"y,a\ncat,Cat\ndog,dog\n", "refused f: 'Cat' and 'cat' look like one"},
       {"y,a\n1,0.9\n0,0\n", "refused f: '0.9' under 'a' is a score"},
       {"y,a\n1,1\n-1,0\n", "refused f: '0' is no object's class, and 'a' never"},
       {"y,a,age\nu,u,31\nv,u,45\n", "refused f: '31' is no object's class"},
       {"y,a\nu,u\nNA,u\n", "refused f: line 3: 'NA' is a missing value"}},
      {.predictions = "y"});
}

TEST(ReadMatrix, NumpyArrays) {
  const std::string bytes = npy_file<char>("|b1", false, "(3, 2)", {1, 0, 1, 1, 0, 0});
  expect_matrices({
      {bytes, "a1=110 a2=010"},
      {npy_file<double>("<f8", true, "(3, 2)", {1, 1, 0, 0, 1, 0}), "a1=110 a2=010"},
      {npy_file<int>(">i4", false, "(3,)", {1, 1, 0}), "a1=110"},
      {npy_file<short>("<i2", true, "(2, 2)", {1, -1, 0, 0}), "refused f: row 2, column 1: '-1'"},
      {npy_file<float>("<f4", false, "(1, 2)", {0, NAN}), "refused f: row 1, column 2: 'nan'"},
      {bytes.substr(0, bytes.size() - 1), "refused f: a 3 x 2 .npy array is cut off"},
      {bytes + bytes, "refused f: a 3 x 2 .npy array is followed by more"},
      {npy_file<char>("|O", false, "(1, 1)", {}), "refused f: '|O' is not the .npy type"},
      {npy_file<char>("|b1", false, "(1, 1, 1)", {0}),
       "refused f: '(1,1,1)' is not the .npy shape"},
      {npy_file<char>("|b1", false, "(9999999, 9999999)", {}), "too large f: past the limit"},
  });
  EXPECT_EQ(matrix_in(bytes, {.transpose = true}), "a1=10 a2=11 a3=00");
}

TEST(ReadMatrix, NotesSayWhatWasAssumed) {
  EXPECT_EQ(
      matrix_notes("Title\n\nid;a;b;c\np;1;1;1\n# note\nq;1;0;1\n"),
      "f: 2 objects, 2 classifiers (semicolons; header on line 3; ids in column 1; 1 title row "
      "skipped; 1 comment skipped; 1 equal column merged: 'c' into 'a')\n");
  EXPECT_NE(matrix_notes("a,a\n0,1\n").find("'a' names several classifiers"), std::string::npos);
}

TEST(ReadMatrix, NotesAreDataAndAreTold) {
  std::vector<std::string> told;
  std::istringstream in("id,passed\np,1\nq,0\n");
  const MatrixFile file = read_matrix(
      in, "f", {.as_is = true}, {.note = [&](const Note& note) { told.push_back(note.code()); }});
  EXPECT_EQ(told, (std::vector<std::string>{"matrix_read", "reversed"}));
  EXPECT_EQ(file.notes.front().values().at("objects"), "2");
  EXPECT_EQ(file.notes.back().kind(), Note::Kind::doubt);
}

/// Repeats a text for ever.
class EndlessText : public std::streambuf {
 public:
  explicit EndlessText(char fill) : text_(4096, fill) {}

 private:
  int_type underflow() override {
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return traits_type::to_int_type(text_[0]);
  }
  std::string text_;
};

TEST(ReadMatrix, EndlessInputIsRefusedOrStopped) {
  EndlessText zeros('\0');
  std::istream binary(&zeros);
  EXPECT_EQ(matrix_in(binary), "refused f: line 1: a NUL byte: this is binary data, not a table");
  EndlessText line_ends('\n');
  std::istream blank(&line_ends);
  EXPECT_EQ(matrix_in(blank), "too large f: past the limit of 2000000 lines that hold no row");
  StopSource stop;
  stop.request_stop();
  EXPECT_THROW(matrix_in(blank, {}, {.stop = stop.get_token()}), Interrupted);
}

TEST(ReadMatrix, LineEndsAndSurrogatesMaySpanTwoReads) {
  constexpr std::size_t read_size = 65536;
  for (std::size_t length = read_size - 3; length <= read_size; ++length) {
    EXPECT_EQ(matrix_in(std::string(length, 'a') + "\r\n1\r\n7\r\n"),
              "refused f: line 3, column 1: '7' is not 0 or 1");
  }
  std::string wide = "\xFF\xFE";
  while (wide.size() < read_size - 2) wide += "a\0"s;
  EXPECT_TRUE(matrix_in(wide + "\x3D\xD8\x00\xDE\n\0\x31\0"s).ends_with("a\U0001F600=1"));
}

template <typename Item>
Item one_of(const std::vector<Item>& items) {
  return items[draw(0, std::ssize(items) - 1)];
}

std::string drawn_name() {
  static const std::vector<std::string> pieces{
      "a", "0", "1",  "2", "0.5", "NA",     "true",   "id",           "Total",    "sep=",
      ",", ";", "\t", " ", "\"",  "'",      "\n",     "\r",           "#",        "%",
      "=", "-", "{",  "[", "```", "\u00A0", "\u00E9", "\xEF\xBB\xBF", "\xFF\xFE", "\x93NUMPY"};
  std::string name;
  for (long left = draw(1, 3); left > 0; --left) name += one_of(pieces);
  return name;
}

void expect_same_cells(const ErrorMatrix& got, const ErrorMatrix& matrix) {
  ASSERT_EQ(got.objects(), matrix.objects());
  ASSERT_EQ(got.classifiers(), matrix.classifiers());
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    EXPECT_EQ(got.find(matrix.bits(column)), column);
  }
}

TEST(ReadMatrix, WhatIsWrittenReadsBackWithAnyNames) {
  for_all(500, [] {
    const ErrorMatrix cells = draw_matrix(draw(1, 4), 4);
    ErrorMatrix::Builder builder(cells.objects());
    for (std::size_t column = 0; column < cells.classifiers(); ++column) {
      builder.add(cells.bits(column), drawn_name());
    }
    std::vector<std::string> ids(draw(0, 1) * cells.objects());
    for (std::string& id : ids) id = draw(0, 5) == 0 ? "" : drawn_name();
    builder.set_object_ids(ids);
    const ErrorMatrix matrix = std::move(builder).build();
    std::ostringstream written;
    write_matrix(written, matrix);
    SCOPED_TRACE(written.str());
    std::istringstream in(written.str());
    const ErrorMatrix got = read_matrix(in, "f").matrix;
    expect_same_cells(got, matrix);
    EXPECT_EQ(got.object_ids(), ids);
    for (std::size_t column = 0; column < got.classifiers(); ++column) {
      EXPECT_EQ(got.name(column), matrix.name(column));
    }
  });
}

/// The matrix under a header, in a drawn style.
std::string drawn_file(const ErrorMatrix& matrix, const ReadOptions& options) {
  const auto gap = one_of<std::string>({",", ";", "\t", " ", ", "});
  const auto end = one_of<std::string>({"\n", "\r\n", "\r"});
  const auto bits =
      one_of<std::vector<std::string>>({{"0", "1"}, {"0", "1"}, {"0.0", "1.0"}, {"FALSE", "TRUE"}});
  const bool ids = draw(0, 1) == 1;
  long rows = matrix.objects();
  long columns = static_cast<long>(matrix.classifiers());
  if (options.transpose) std::swap(rows, columns);
  std::string text = one_of<std::string>({"", "# note" + end, "Errors" + end + end});
  for (long row = -1; row < rows; ++row) {
    if (ids) text += (row < 0 ? "id" : "q" + std::to_string(row)) + gap;
    for (long column = 0; column < columns; ++column) {
      const bool errs =
          row >= 0 && (options.transpose ? matrix.errs(column, row) : matrix.errs(row, column));
      text += row < 0 ? "m" + std::to_string(column) : bits[errs != options.correct ? 1 : 0];
      text += column + 1 < columns ? gap : end;
    }
  }
  return text;
}

TEST(ReadMatrix, AnyStyleAndSizeGivesTheMatrix) {
  for_all(100, [] {
    const ErrorMatrix matrix = draw_matrix(draw(2, 140), 140);
    const ReadOptions options{.transpose = draw(0, 1) == 1, .correct = draw(0, 1) == 1};
    std::istringstream in(drawn_file(matrix, options));
    SCOPED_TRACE(in.str());
    expect_same_cells(read_matrix(in, "f", options).matrix, matrix);
  });
}

TEST(ReadMatrix, OneSlipAnywhereIsRefused) {
  for_all(400, [] {
    const long rows = draw(4, 6);
    const long columns = draw(4, 12);
    const auto gap = one_of<std::string>({",", ";", "\t", " "});
    std::string text;
    for (long cell = 0; cell < rows * columns; ++cell) {
      text += std::to_string(draw(0, 1)) + ((cell + 1) % columns == 0 ? "\n" : gap);
    }
    const std::size_t at = 2 * draw(0, rows * columns - 1);
    text.replace(
        at, 1, one_of<std::string>({"", "x", "O", "2", "10", "-1", "0.5", "NA", "1" + gap + "1"}));
    EXPECT_TRUE(matrix_in(text).starts_with("refused f: line ")) << text << matrix_in(text);
  });
}

}  // namespace
}  // namespace overfit::test
