// A file is read right or refused, and clean files raise no doubt.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <clocale>
#include <functional>
#include <sstream>
#include <string>

#include "io/read_support.hpp"
#include "overfit/io/write.hpp"

namespace overfit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string rows_of(const std::string& header, int count,
                    const std::function<std::string(int)>& row) {
  std::string text = header;
  for (int at = 0; at < count; ++at) text += row(at) + "\n";
  return text;
}

std::string bit(bool value) { return value ? "1" : "0"; }
std::string mostly_ones(int at) {
  return bit(at % 7 > 0) + "," + bit(at % 5 > 0) + "," + bit(at % 3 > 0);
}
std::string mostly_zeros(int at) {
  return bit(at % 7 == 0) + "," + bit(at % 5 == 0) + "," + bit(at % 3 == 0);
}

auto is_doubted_for(const std::string& way_on) {
  return AllOf(HasSubstr(way_on), HasSubstr("as_is reads the file as it stands"));
}
auto is_read() { return Not(StartsWith("refused")); }

TEST(ReadDoubts, MostlyOnesUnderNamesOfTheirOwn) {
  for (const char* header : {"svm,tree,knn\n", "resnet18,resnet34,resnet50\n"}) {
    const std::string text = rows_of(header, 20, mostly_ones);
    EXPECT_THAT(matrix_in(text), is_doubted_for("give correct"));
    EXPECT_EQ(matrix_in(text, {.correct = true}), matrix_in(rows_of(header, 20, mostly_zeros)));
    EXPECT_THAT(matrix_notes(text, {.as_is = true}), HasSubstr("most cells are 1"));
    EXPECT_THAT(matrix_in(rows_of(header, 19, mostly_ones)), is_read());
  }
  for (const char* header : {"", "c0,c1,c2\n", "model_1,model_2,model_3\n", "a3,a17,a90\n",
                             "svm_error,tree_error,knn_error\n"})
    EXPECT_THAT(matrix_in(rows_of(header, 40, mostly_ones)), is_read()) << header;
}

TEST(ReadDoubts, TheNameOfARecordsValueSaysWhatOneMeans) {
  const auto read = [](const std::string& name, bool correct = false, bool as_is = false) {
    return matrix_in("q,m," + name + "\np,a,1\nr,a,0\n",
                     {.correct = correct, .records = RecordFields{"q", "m", name}, .as_is = as_is});
  };
  for (const char* name : {"wrong", "is_error", "loss", "not_correct"}) {
    EXPECT_EQ(read(name), "[p r] a=10") << name;
    EXPECT_THAT(read(name, true), is_doubted_for("leave out correct"));
  }
  for (const char* name : {"pass1", "pass@1", "isCorrect", "acc", "metrics.exact_match"}) {
    EXPECT_EQ(read(name), "[p r] a=01") << name;
    EXPECT_EQ(read(name, false, true), "[p r] a=10") << name;
  }
  for (const char* name : {"outcome", "score", "value", "pass_fail", "error_free", "zero_errors"}) {
    EXPECT_THAT(read(name), is_doubted_for("give correct")) << name;
    EXPECT_EQ(read(name, true), "[p r] a=01") << name;
  }
  EXPECT_THAT(read("y_pred", true), is_doubted_for("predictions"));
}

TEST(ReadDoubts, ClassifiersInRows) {
  const auto row = [](int model) {
    std::string cells;
    for (int item = 0; item < 30; ++item) cells += "," + bit(item * (model + 2) % 7 < 2);
    return cells;
  };
  const auto header = [](const std::string& corner, const std::string& stem) {
    std::string names = corner;
    for (int item = 0; item < 30; ++item) names += "," + stem + std::to_string(item);
    return names + "\n";
  };
  const std::vector<std::string> models{"aspen", "birch", "cedar"};
  const auto named = [&](int at) { return models[at] + row(at); };
  for (const std::string& text :
       {rows_of("", 3, [&](int at) { return row(at).substr(1); }), rows_of("", 3, named),
        rows_of(header("", ""), 3, named), rows_of(header("name", "HumanEval/"), 3, named),
        rows_of(header("", "task_"), 3, [&](int at) { return std::to_string(at) + row(at); }),
        std::string("model,p,q\nnet,0,1\ntree,1,1\n"), std::string(",p,q\nclf1,0,1\nclf2,1,1\n")}) {
    EXPECT_THAT(matrix_in(text), is_doubted_for("give transpose")) << text;
    EXPECT_THAT(matrix_in(text, {.transpose = true}), is_read()) << text;
  }
  EXPECT_THAT(matrix_in(rows_of(header("", "a"), 3, named)), is_read());
  EXPECT_THAT(matrix_in(rows_of(header("item", "svm"), 3, named)), is_read());
}

TEST(ReadDoubts, OneMessageListsThemAllInOrder) {
  EXPECT_THAT(matrix_in("id,fold,svm_correct\np,0,1\np,1,0\n"),
              testing::ContainsRegex(
                  "'fold'.*drop = fold.*also.*give correct.*also, objects repeat.*as_is"));
}

TEST(ReadDoubts, TheLogOfOneSystemIsNoMatrix) {
  const std::string log = "doc_id,do_sample,exact_match\n1,0,1\n2,0,0\n3,0,1\n";
  EXPECT_THAT(matrix_in(log), AllOf(HasSubstr("give correct"), HasSubstr("columns = exact_match")));
  EXPECT_THAT(matrix_in(log, {.correct = true}), is_doubted_for("columns = exact_match"));
  EXPECT_EQ(matrix_in(log, {.correct = true, .columns = {"exact_match"}}),
            "[1 2 3] exact_match=010");
}

TEST(ReadDoubts, ObjectsThatRepeat) {
  const std::string twice = rows_of("repeat,fold,row,a,b,c\n", 8, [](int at) {
    return std::to_string(at / 4) + "," + std::to_string(at % 2) + "," + std::to_string(at % 4) +
           "," + mostly_zeros(at);
  });
  EXPECT_THAT(matrix_in(twice, {.drop = {"repeat", "fold", "row"}}),
              is_doubted_for("objects repeat"));
  EXPECT_THAT(matrix_in(twice, {.predictions = "a", .columns = {"b"}}),
              is_doubted_for("objects repeat"));
  EXPECT_THAT(matrix_in("repeat,a\n1,0\n2,1\n1,1\n", {.drop = {"repeat"}}),
              is_doubted_for("objects repeat"));
  EXPECT_EQ(matrix_in("fold,row,a\n0,7,0\n1,5,1\n0,6,1\n", {.drop = {"fold", "row"}}), "a=011");
  EXPECT_EQ(matrix_in("id,doc_id,a\np,7,0\nq,7,1\nr,6,1\n", {.drop = {"doc_id"}}), "[p q r] a=011");
}

TEST(ReadDoubts, FoldsMayNumberTheirObjectsAnew) {
  const std::string text = "inst#,actual,predicted\n1,u,u\n2,v,u\n1,u,u\n2,v,v\n";
  ReadOptions options{.predictions = "actual", .columns = {"predicted"}};
  EXPECT_THAT(matrix_in(text, options), is_doubted_for("ids = false"));
  options.layout.ids = false;
  EXPECT_EQ(matrix_in(text, options), "predicted=0100");
  EXPECT_THAT(matrix_in("row_ids,y,a,iteration\n1,u,u,1\n2,v,u,1\n1,u,u,2\n2,v,v,2\n",
                        {.predictions = "y", .columns = {"a"}}),
              is_doubted_for("objects repeat"));
}

TEST(ReadDoubts, AVerdictIsNoPrediction) {
  EXPECT_THAT(matrix_in("label,prediction,correct\n1,0,0\n0,0,1\n", {.predictions = "label"}),
              is_doubted_for("drop = correct"));
  EXPECT_THAT(matrix_in("target,acc,acc_norm\n1,0,0\n0,0,1\n"),
              AllOf(is_doubted_for("drop = target"), Not(HasSubstr("predictions"))));
  EXPECT_THAT(matrix_in("svm,answer\n1,0\n0,0\n"), is_doubted_for("predictions = answer"));
}

TEST(ReadDoubts, AMostlyEmptyColumnIsNamed) {
  const std::string text = rows_of("a,b,ca,k\n", 12, [](int at) {
    return bit(at % 5 == 0) + "," + bit(at % 4 == 0) + "," + (at < 2 ? "0," : "?,") +
           bit(at % 3 == 0);
  });
  for (const Missing missing : {Missing::drop, Missing::error})
    EXPECT_THAT(matrix_in(text, {.missing = missing}), is_doubted_for("drop = ca"));
  EXPECT_THAT(data_in(text, {.missing = Missing::drop}), is_doubted_for("drop = ca"));
}

TEST(ReadDoubts, OneSystemUnderTwoNames) {
  const std::string text = "q,m,wrong\n1,GPT-4,0\n2,gpt4,1\n1,b,0\n2,b,0\n";
  ReadOptions options{.records = RecordFields{"q", "m", "wrong"}};
  EXPECT_THAT(matrix_in(text, options),
              AllOf(HasSubstr("'gpt4' and 'GPT-4'"), Not(HasSubstr("missing"))));
  options.missing = Missing::error;
  EXPECT_THAT(matrix_in(text, options), is_doubted_for("one name"));
}

TEST(ReadDoubts, WhatIsWrittenRaisesNone) {
  for (const std::string& text : {rows_of("svm,tree,knn\n", 30, mostly_ones),
                                  std::string("id,passed,fold\np,1,0\np,0,0\n")}) {
    std::istringstream in(text);
    std::ostringstream written;
    write_matrix(written, read_matrix(in, "f", {.as_is = true}).matrix);
    EXPECT_THAT(written.str(), StartsWith("# overfit"));
    EXPECT_EQ(matrix_in(written.str()), matrix_in(text, {.as_is = true}));
  }
  std::ostringstream plain;
  write_matrix(plain, ErrorMatrix::from_columns({std::string(30, '1')}));
  EXPECT_THAT(plain.str(), StartsWith("a1\n"));
}

TEST(ReadDoubts, TheColumnsOfADataSet) {
  const auto point = [](int at) {
    return std::to_string(at * 7 % 24) + ".5," + std::to_string(at * at % 23) + ".25";
  };
  const auto data = [&](const std::string& header, const std::function<int(int)>& first,
                        const std::function<int(int)>& last) {
    return data_in(rows_of(header, 60, [&](int at) {
      return std::to_string(first(at)) + "," + point(at) + "," + std::to_string(last(at));
    }));
  };
  const auto kind = [](int at) { return at / 20; };
  EXPECT_THAT(data("", kind, [](int at) { return 278 + at * at % 1000; }),
              is_doubted_for("label = 1"));
  EXPECT_THAT(data("", kind, [](int at) { return at % 8; }), is_doubted_for("label = 1"));
  EXPECT_THAT(data(
                  "", [](int at) { return at + 1; }, kind),
              is_doubted_for("ids = true"));
  EXPECT_THAT(data("target,u,v,species\n", kind, kind), is_doubted_for("label = target"));
  EXPECT_THAT(data(
                  "y_code,u,v,k\n", [](int at) { return at * at % 31; }, kind),
              StartsWith("y_code u v |"));
  EXPECT_THAT(data(
                  "x0,x1,x2,k\n", [](int at) { return at + 1; }, kind),
              StartsWith("x0 x1 x2 |"));
  EXPECT_THAT(data(
                  "area,u,v,k\n", [](int at) { return at * at; }, kind),
              StartsWith("area u v |"));
  EXPECT_THAT(data_in("x,target,species\n1.5,0,p\n2.5,1,q\n", {.label = "species"}),
              is_doubted_for("drop = target"));
}

TEST(ReadDoubts, TheClassMayStandFirst) {
  EXPECT_THAT(data_in("Survived,age,siblings\n0,2.5,1\n1,3,0\n"),
              is_doubted_for("label = Survived"));
  EXPECT_THAT(
      data_in("@attribute k {no,yes}\n@attribute x real\n@attribute w real\n@data\nno,2,1\n"),
      is_doubted_for("label = k"));
  const auto picture = [](int at) {
    return std::to_string(at % 3) + ",7," + std::to_string(at > 37 ? at : 0);
  };
  EXPECT_THAT(data_in(rows_of("", 40, picture)), is_doubted_for("label = 1"));
}

TEST(ReadDoubts, NoAdviceMovesANumberedName) {
  const std::string text =
      rows_of("", 24, [](int at) { return std::to_string(at) + "," + bit(at % 2 == 0) + ",0.5"; });
  EXPECT_THAT(data_in(text, {.label = "x2"}),
              AllOf(is_doubted_for("drop = 1"), Not(HasSubstr("ids"))));
  EXPECT_THAT(data_in(text, {.label = "2"}), is_doubted_for("ids = true"));
}

TEST(ReadDoubts, ShuffledIdsOnOneSide) {
  const Frame labels{.columns = {{"", std::vector<std::string>{"u", "v", "u"}}}};
  EXPECT_THAT(matrix_in("id,a\n2,u\n0,v\n1,u\n", {.labels = labels}),
              is_doubted_for("out of order"));
  EXPECT_EQ(matrix_in("id,a\n72,u\n10,v\n31,v\n", {.labels = labels}), "[72 10 31] a=001");
}

TEST(ReadDoubts, AMethodsNameIsNoVerdict) {
  for (const char* header : {"FixMatch,MixMatch,FlexMatch\n", "first_pass,second_pass,final\n"})
    EXPECT_THAT(matrix_in(rows_of(header, 20, mostly_zeros)), is_read()) << header;
}

TEST(ReadDoubts, FeaturesThatAreNone) {
  const auto coded = [](int at) {
    return "0.5," + std::to_string(at % 3) + ",k" + std::to_string(at % 3);
  };
  EXPECT_THAT(data_in(rows_of("u,code,k\n", 30, coded)), is_doubted_for("drop = code"));
  EXPECT_THAT(data_in("u,target_a,target_b\n2.5,0,1\n3,1,0\n"), is_doubted_for("drop = target_a"));
  const auto drawn = [](int at) {
    return std::to_string(at * 67 % 149) + ",0.5," + bit(at % 2 == 0);
  };
  EXPECT_THAT(data_in(rows_of("", 60, drawn)), is_doubted_for("ids = true"));
  const auto dosed = [](int at) { return std::to_string(at + 1) + ",0.5," + bit(at % 2 == 0); };
  EXPECT_THAT(data_in(rows_of("dose,weight,dead\n", 30, dosed)), StartsWith("dose weight |"));
}

TEST(ReadDoubts, OneClassHasOneSpelling) {
  EXPECT_EQ(data_in("x,y\n1,caf\u00E9\n2,cafe\u0301\n"), "x | 1 caf\u00E9 | 2 caf\u00E9");
  EXPECT_EQ(matrix_in("y,a\ncaf\u00E9,cafe\u0301\ntea,tea\n", {.predictions = "y"}), "a=00");
  for (const char* pair : {"\u00C4\n2,\u00E4", "sea lion\n2,sea_lion", "True\n2,1", "cat\n2,'cat'"})
    EXPECT_THAT(data_in(std::string("x,y\n1,") + pair + "\n"), is_doubted_for("exact_labels"))
        << pair;
  EXPECT_EQ(data_in("x,y\n1,C\n2,C++\n3,1-2\n4,12\n"), "x | 1 C | 2 C++ | 3 1-2 | 4 12");
}

TEST(ReadDoubts, ArffIsReadAsItDeclares) {
  const std::string head = "@relation r\n@attribute x numeric%cm\n@attribute gold {0,1}\n";
  EXPECT_EQ(
      data_in(head + "@attribute k {NA,'?',a,A}\n@data\n1,0,NA%seen\n2,1,'?'\n3,1,a\n4,1,A\n"),
      "x gold | 1 0 NA | 2 1 ? | 3 1 a | 4 1 A");
  EXPECT_THAT(data_in(head + "@attribute k {a,b}\n@data\n1,0,a,{2}\n2,1,c\n"),
              AllOf(HasSubstr("weight"), HasSubstr("not among the declared")));
  const std::string late = rows_of(
      "@relation r\n@attribute u {p,q}\n@attribute doors {2,more}\n@attribute x real\n@attribute k "
      "{a,b}\n@data\n",
      90, [](int at) { return at == 87 ? "p,more,1,a" : "q,2,3,b"; });
  EXPECT_THAT(data_in(late), HasSubstr("drop = u,doors"));
}

TEST(ReadDoubts, JsonAsItIsSaved) {
  expect_matrices(
      {{R"({"a": {"p": 1, "q": 0}, "b": {"q": 1, "p": 1}})", "[p q] a=10 b=11"},
       {R"({"a": [1, 0], "b": [true, true]})", "a=10 b=11"},
       {R"({"v": 2, "tags": ["x"], "data": [{"a": 1}, {"a": 0}], "n": {"a": 1}})", "a=10"}});
  for (
      const char* nested :
      {R"({"a": ["p", "q"], "b": ["p", "r"]})", R"({"a": [3, 4, 9], "b": [3]})", R"(["p", "q"])",
       "[[0, 1]]", R"({"a": {"p": {"wrong": 1}}})",
       R"([{"id": "p", "trial": 0, "stats": [{"mean": 1}]}, {"id": "q", "trial": 0, "stats": []}])"}) {
    EXPECT_THAT(matrix_in(nested),
                AllOf(HasSubstr("the JSON is nested; flatten"), Not(HasSubstr("drop"))))
        << nested;
  }
  EXPECT_THAT(data_in(R"([{"x": 1e400, "y": "a"}])"), HasSubstr("too large"));
  EXPECT_THAT(data_in(R"([{"x": 1, "y": "\ud83d"}])"),
              AllOf(HasSubstr("surrogate"), Not(HasSubstr("cut off"))));
}

TEST(ReadDoubts, NoNumberDependsOnTheLocale) {
  if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "no German locale";
  const std::string read = data_in(R"([{"x":1.234,"y":"a"},{"x":2.125,"y":"b"}])");
  std::setlocale(LC_NUMERIC, "C");
  EXPECT_EQ(read, "x | 617/500 a | 17/8 b");
}

}  // namespace
}  // namespace overfit::test
