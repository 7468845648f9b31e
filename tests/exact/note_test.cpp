#include <gmock/gmock.h>

#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

std::string shouted(const Setting& setting) {
  return setting.field == "best" ? "" : "<" + setting.field + "|" + setting.value + ">";
}

Note too_long() {
  return Note("work_limit", "it takes {time} s", {{"time", 90}})
      .advise("give `max_work={time}`")
      .advise("or `best`");
}

TEST(Note, EachFrontEndSpellsTheFieldsThatItHas) {
  EXPECT_EQ(too_long().text(), "it takes 90 s; give max_work_seconds = 90; or best");
  EXPECT_EQ(too_long().text(shouted), "it takes 90 s; give <max_work|90>");
  EXPECT_THAT(too_long().settings(shouted), testing::ElementsAre(Setting{"max_work", "90"}));
}

TEST(Note, AnInnerNoteKeepsItsValuesAndAdvice) {
  const Note outer("left_out", "U is left out, as {cause}, alas", {{"cause", too_long()}});
  EXPECT_EQ(outer.about("a.csv").text(shouted),
            "a.csv: U is left out, as it takes 90 s, alas; give <max_work|90>");
  EXPECT_EQ(outer.values().at("cause"), "work_limit");
  EXPECT_EQ(outer.values().at("time"), "90");
}

TEST(Note, AUsersTextIsNeverInterpreted) {
  const Note note("bad_cell", "{cell} is odd", {{"cell", "`best` {cell}"}});
  EXPECT_EQ(note.text(shouted), "`best` {cell} is odd");
  EXPECT_TRUE(note.settings().empty());
  EXPECT_EQ(InputError("a `b` {c}").note().text(shouted), "a `b` {c}");
}

TEST(Note, AnErrorCarriesIt) {
  const LimitError error(too_long());
  EXPECT_EQ(error.note().code(), "work_limit");
  EXPECT_EQ(error.what(), too_long().text());
}

}  // namespace
}  // namespace overfit
