#include <algorithm>
#include <numeric>
#include <set>

#include "overfit/counting/count_outcomes.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using ModelValues = std::map<std::string, long>;
using test::draw;

bool is_seeded_model(const std::string& name) { return name.find("split") != std::string::npos; }

/// Any values that fit, zeros and oversized heights included.
ModelValues draw_model_values(const std::string& name, long objects) {
  if (name == "single" || name == "layer") return {{"errors", draw(0, objects)}};
  if (name.starts_with("ball")) {
    return {{"errors", draw(0, objects)}, {"radius", draw(0, objects + 1)}};
  }
  const long core = draw(0, 3) == 0 ? draw(0, objects) : draw(0, std::min(objects, 2L));
  const long room = objects - core;
  const long some = draw(0, room);
  if (name == "pair") return {{"core", core}, {"first", some}, {"second", draw(0, room - some)}};
  if (name == "interval") return {{"core", core}, {"width", some}, {"height", draw(0, some + 1)}};
  if (name == "interval-layer") return {{"core", core}, {"width", some}, {"excess", draw(0, some)}};
  if (name == "monotone-chain") return {{"core", core}, {"length", some}};
  if (name == "unimodal-chain") return {{"core", core}, {"length", some / 2}};
  if (name == "neighbourhood") return {{"core", core}, {"branches", some}};
  const long groups = std::min(room, draw(0, 3) == 0 ? draw(0, 4) : draw(2, 3));
  const long longest = room / std::max(1L, name == "unimodal-lattice" ? 2 * groups : groups);
  const long length = draw(0, 1) == 0 ? longest : draw(0, longest);
  if (name == "bundle") return {{"core", core}, {"branches", groups}, {"length", length}};
  ModelValues values{{"core", core}, {"dimension", groups}, {"length", length}};
  if (draw(0, 1) == 1) values["height"] = draw(0, groups * length + 1);
  return values;
}

/// Compares at each value that delta takes and just above it, and outside [-1, 1].
void expect_closed_form_equals_engine(const Model& model, const ErrorMatrix& matrix, Split split,
                                      const Rule& rule, Engine engine) {
  SCOPED_TRACE(model.name() + testing::PrintToString(model.parameters()) + " " + rule.name() +
               " L=" + std::to_string(split.objects()) + " l=" + std::to_string(split.train()));
  const RunControl one_thread{.threads = 1};
  const OutcomeLaw law = count_outcomes(matrix, split, rule, {.engine = engine, .run = one_thread});
  std::vector<Rational> eps{2, -2};
  for (const Rational& value : law.overfitting_values()) {
    eps.insert(eps.end(), {value + ratio(1, 1'000'000), value});
  }
  const ClosedForm result = model.closed_form(split, rule, eps, {}, one_thread);
  ASSERT_EQ(result.curve.size(), eps.size());
  for (std::size_t i = 0; i < eps.size(); ++i) {
    ASSERT_EQ(result.curve[i].overfitting, law.overfitting_probability(eps[i])) << eps[i];
  }
  if (rule.name() == "discrepancy" && !result.ccv) return;
  EXPECT_EQ(result.ccv, law.ccv());
  EXPECT_EQ(result.mean_overfitting, law.mean_overfitting());
  if (model.name() == "monotone-chain" || !result.chosen.empty()) {
    EXPECT_EQ(result.chosen, law.choice_probabilities());
  }
}

void expect_every_closed_form_equals_engine(const Model& model, Split split, Engine engine) {
  const ErrorMatrix matrix = model.matrix();
  EXPECT_EQ(model.classifiers(), matrix.classifiers());
  EXPECT_EQ(matrix.column_map().size(), matrix.classifiers());
  EXPECT_EQ(model.least_errors(), matrix.errors(0));
  for (const std::string& name : reference::all_rules) {
    const Rule rule = Rule::named(name);
    if (name == "discrepancy" && !model.has_closed_form(rule)) continue;
    expect_closed_form_equals_engine(model, matrix, split, rule, engine);
  }
}

std::vector<std::string> model_columns(const ErrorMatrix& matrix) {
  std::vector<std::string> columns(matrix.classifiers());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    for (long i = 0; i < matrix.objects(); ++i)
      columns[column] += matrix.errs(i, column) ? '1' : '0';
  }
  return columns;
}

TEST(Model, EachClosedFormEqualsEnumeration) {
  for (const ModelKind& kind : model_kinds()) {
    if (is_seeded_model(kind.name)) continue;
    const bool branched = kind.name == "bundle" || kind.name.ends_with("lattice");
    test::for_all(branched ? 100 : 50, [&] {
      const long objects = draw(0, 3) == 0 ? draw(2, 6) : draw(7, 9) + (branched ? 4 : 0);
      const Model model(kind.name, Objects{objects}, draw_model_values(kind.name, objects));
      expect_every_closed_form_equals_engine(model, test::draw_split(objects), Engine::enumerate);
    });
  }
}

TEST(Model, ClosedFormsEqualTheEnginesBeyondEnumeration) {
  const Split split{Train{41}, Control{29}};
  const auto check = [&](const char* name, const ModelValues& values) {
    expect_every_closed_form_equals_engine(Model(name, Objects{70}, values), split, Engine::sweep);
  };
  check("single", {{"errors", 23}});
  check("pair", {{"core", 9}, {"first", 14}, {"second", 11}});
  check("interval", {{"core", 12}, {"width", 6}});
  check("interval", {{"core", 12}, {"width", 8}, {"height", 3}});
  check("interval-layer", {{"core", 12}, {"width", 8}, {"excess", 4}});
  check("monotone-chain", {{"core", 9}, {"length", 50}});
  check("unimodal-chain", {{"core", 8}, {"length", 30}});
  check("neighbourhood", {{"core", 9}, {"branches", 9}});
  check("bundle", {{"core", 9}, {"branches", 4}, {"length", 5}});
  check("monotone-lattice", {{"core", 9}, {"dimension", 3}, {"length", 4}, {"height", 4}});
  check("unimodal-lattice", {{"core", 9}, {"dimension", 2}, {"length", 3}});

  // Here any set of columns can tie, so the engine cannot follow random ties this far.
  for (const Model& model : {Model("layer", Objects{70}, {{"errors", 1}}),
                             Model("ball", Objects{70}, {{"errors", 3}, {"radius", 1}}),
                             Model("ball-layer", Objects{70}, {{"errors", 2}, {"radius", 2}})}) {
    for (const Rule& rule : {Rule::pessimistic(), Rule::optimistic()}) {
      expect_closed_form_equals_engine(model, model.matrix(), split, rule, Engine::sweep);
    }
  }
}

TEST(Model, MatricesFollowTheirDefinitions) {
  const auto columns = [](const char* name, long objects, const ModelValues& values) {
    return model_columns(Model(name, Objects{objects}, values).matrix());
  };
  using testing::ElementsAre;
  EXPECT_THAT(columns("pair", 5, {{"core", 1}, {"first", 2}, {"second", 1}}),
              ElementsAre("11000", "10110"));
  EXPECT_THAT(columns("layer", 3, {{"errors", 2}}), ElementsAre("110", "101", "011"));
  EXPECT_THAT(columns("interval", 4, {{"core", 1}, {"width", 2}}),
              ElementsAre("1000", "1100", "1010", "1110"));
  EXPECT_THAT(columns("ball", 3, {{"errors", 1}, {"radius", 1}}),
              ElementsAre("000", "100", "110", "101"));
  EXPECT_THAT(columns("ball-layer", 4, {{"errors", 2}, {"radius", 3}}),
              ElementsAre("1100", "1010", "1001", "0110", "0101"));
  EXPECT_THAT(columns("unimodal-chain", 5, {{"core", 1}, {"length", 2}}),
              ElementsAre("10000", "11000", "10010", "11100", "10011"));
  EXPECT_THAT(columns("monotone-lattice", 4, {{"dimension", 2}, {"length", 2}, {"height", 2}}),
              ElementsAre("0000", "1000", "0010", "1100", "1010", "0011"));
  EXPECT_THAT(columns("unimodal-lattice", 4, {{"dimension", 2}, {"length", 1}}),
              ElementsAre("0000", "1000", "0100", "0010", "0001", "1010", "1001", "0110", "0101"));
}

TEST(Model, GivesTheRightValuesWhereThePublishedFormulasFail) {
  const auto at = [](const char* name, const ModelValues& values, const Rational& eps) {
    const Model model(name, Objects{4}, values);
    return model.closed_form({Train{2}, Control{2}}, Rule::pessimistic(), {eps})
        .curve[0]
        .overfitting;
  };
  EXPECT_EQ(at("interval-layer", {{"width", 2}, {"excess", 1}}, ratio(1, 2)), ratio(5, 6));
  EXPECT_EQ(at("ball-layer", {{"errors", 3}, {"radius", 2}}, 1), 0);
  EXPECT_EQ(at("monotone-lattice", {{"dimension", 2}, {"length", 1}, {"height", 1}}, ratio(1, 2)),
            ratio(5, 6));
}

TEST(Model, SeededFamiliesShareErrorCountsAndOnlyChainsTakeSingleSteps) {
  for (const std::string kind : {"split", "unsplit"}) {
    const ModelValues values{{"errors", 10}, {"classifiers", 80}, {"seed", 7}};
    const ErrorMatrix chain = Model(kind + "-chain", Objects{100}, values).matrix();
    const ErrorMatrix scattered = Model(kind + "-non-chain", Objects{100}, values).matrix();
    ASSERT_EQ(chain.classifiers(), 80);
    ASSERT_EQ(scattered.classifiers(), 80);
    const auto distance = [](const ErrorMatrix& matrix, std::size_t column) {
      long differing = 0;
      for (long i = 0; i < 100; ++i)
        differing += matrix.errs(i, column) != matrix.errs(i, column - 1);
      return differing;
    };
    std::set<long> counts{chain.errors(0)};
    for (std::size_t column = 1; column < 80; ++column) {
      EXPECT_EQ(distance(chain, column), 1);
      EXPECT_GT(distance(scattered, column), 1);
      EXPECT_EQ(scattered.errors(column), chain.errors(column));
      counts.insert(chain.errors(column));
    }
    EXPECT_EQ(*counts.begin(), 10);
    EXPECT_EQ(counts.size() > 2, kind == "split");
  }
}

TEST(Model, ASeedNamesOneMatrixForGood) {
  const ModelValues values{{"errors", 2}, {"classifiers", 4}, {"seed", 1}};
  EXPECT_THAT(model_columns(Model("split-chain", Objects{6}, values).matrix()),
              testing::ElementsAre("001100", "101100", "111100", "110100"));
  EXPECT_THAT(model_columns(Model("split-non-chain", Objects{6}, values).matrix()),
              testing::ElementsAre("001100", "001101", "110101", "100101"));
}

TEST(Model, RefusesWhatItCannotDo) {
  const auto model = [](const char* name, long objects, const ModelValues& values) {
    return Model(name, Objects{objects}, values);
  };
  EXPECT_ERROR(InputError, model("cube", 9, {}), "no model 'cube'");
  EXPECT_ERROR(InputError, model("single", 9, {}), "needs the parameter errors");
  EXPECT_ERROR(InputError, model("single", 9, {{"radius", 1}}), "no parameter 'radius'");
  EXPECT_ERROR(InputError, model("single", 9, {{"errors", -1}}), "errors is -1");
  EXPECT_ERROR(InputError, model("unimodal-chain", 9, {{"length", 5}}), "2 * length is 10");
  EXPECT_ERROR(LimitError, model("single", 20'001, {{"errors", 1}}), "20001 objects");
  EXPECT_ERROR(LimitError, model("layer", 40, {{"errors", 20}}).matrix(), "137846528820 columns");
  EXPECT_ERROR(InputError, model("unsplit-chain", 9, {{"errors", 0}, {"classifiers", 3}}).matrix(),
               "after 2 of 3");

  const Split split{Train{60}, Control{40}};
  const Model lattice = model("monotone-lattice", 100, {{"dimension", 10}, {"length", 10}});
  EXPECT_ERROR(InputError, lattice.closed_form(split, Rule::discrepancy(), {0}), "'discrepancy'");
  EXPECT_ERROR(LimitError, lattice.closed_form(split, Rule::random(), {0}), "analyse its matrix");
  EXPECT_ERROR(InputError, lattice.closed_form({Train{2}, Control{2}}, Rule::first(), {0}),
               "split is of 4");
  EXPECT_ERROR(LimitError,
               lattice.closed_form(split, Rule::pessimistic(), {0}, {.max_work_seconds = 0}),
               "max_work");
  StopSource source;
  source.request_stop();
  const RunControl stopped{.stop = source.get_token()};
  EXPECT_ERROR(Interrupted, lattice.closed_form(split, Rule::first(), {0}, {}, stopped), "");
}

}  // namespace
}  // namespace overfit
