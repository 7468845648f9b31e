#include <cmath>

#include "overfit/bounds/prior.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using test::draw;

/// Doubles are enough for the few, well separated masses that the tests draw.
reference::Law plain_penalised(const ErrorMatrix& matrix, Split split,
                               const std::vector<double>& masses, double eta) {
  reference::Law law;
  reference::for_each_partition(split, [&](const std::vector<bool>& in_training) {
    const std::vector<long> seen = reference::errors_on(matrix, in_training);
    std::tuple<double, long, std::size_t> best{HUGE_VAL, 0, 0};
    for (std::size_t a = 0; a < masses.size(); ++a) {
      if (masses[a] == 0) continue;
      const double score = seen[a] + std::sqrt(split.train() * std::log(1.5 / eta / masses[a]));
      best = std::min(best, {score, -matrix.errors(a), a});
    }
    law[{std::get<2>(best), seen[std::get<2>(best)]}] += 1;
  });
  return law;
}

std::vector<double> masses_as_doubles(const Prior& prior) {
  std::vector<double> masses;
  for (std::size_t a = 0; a < prior.matrix().classifiers(); ++a) {
    masses.push_back(std::stod(to_decimal(prior.mass(a))));
  }
  return masses;
}

DataSet draw_plane_points(long objects, const Rational& unit) {
  std::vector<std::vector<Rational>> points;
  std::vector<std::string> labels;
  for (long i = 0; i < objects; ++i) {
    points.push_back({ratio(draw(-4, 4), draw(1, 3)) * unit, draw(1, 5)});
    labels.emplace_back(i == 0 || draw(0, 1) == 0 ? "+" : "-");
  }
  return {{"x", "y"}, points, labels};
}

TEST(Prior, EqualColumnsAddTheirMasses) {
  const ErrorMatrix matrix = ErrorMatrix::from_columns({"01", "10", "01"});
  const Prior prior = Prior::from_masses(matrix, {ratio(1, 4), 0, ratio(1, 3)});
  EXPECT_EQ(prior.mass(0).exact(), ratio(7, 12));
  EXPECT_EQ(prior.mass(1).exact(), 0);
  EXPECT_EQ(Prior::uniform(matrix).mass(1).exact(), ratio(1, 2));
  EXPECT_ERROR(InputError, Prior::from_masses(matrix, {1, 0}), "2 prior masses for 3");
  EXPECT_ERROR(InputError, Prior::from_masses(matrix, {1, 0, ratio(1, 9)}), "10/9");
  EXPECT_ERROR(InputError, Prior::from_masses(matrix, {1, 0, -1}), "negative");
  EXPECT_ERROR(InputError, Prior::from_masses(matrix, {0, 0, 0}), "mass 0");
}

TEST(PenalisedRule, EqualsItsDefinitionOnEachEngine) {
  test::for_all(40, [] {
    const long half = draw(1, 4);
    const Split halves(Train{half}, Control{half});
    const ErrorMatrix matrix = test::draw_matrix(2 * half, 12);
    std::vector<Rational> masses(matrix.column_map().size());
    for (Rational& mass : masses) {
      if (&mass == masses.data() || draw(0, 4) > 0) mass = ratio(1, 16L << (5 * draw(0, 4)));
    }
    const Prior prior = Prior::from_masses(matrix, masses);
    const Rule rule = penalised_rule(prior, ratio(1, 10));
    const reference::Law expected = plain_penalised(matrix, halves, masses_as_doubles(prior), 0.1);
    for (const Engine engine : {Engine::enumerate, Engine::sweep}) {
      const OutcomeLaw law = count_outcomes(matrix, halves, rule, {.engine = engine});
      EXPECT_EQ(reference::as_law(law.outcomes()), expected);
    }
  });
}

TEST(PenalisedRule, WithTheUniformPriorIsPessimisticErmOnAChain) {
  const ErrorMatrix chain = ErrorMatrix::from_columns({"1100", "0100", "0000", "0010", "0011"});
  const Split split(Train{2}, Control{2});
  const Rule rule = penalised_rule(Prior::uniform(chain), ratio(1, 20));
  EXPECT_EQ(
      reference::as_law(count_outcomes(chain, split, rule, {.engine = Engine::chain}).outcomes()),
      reference::outcomes(chain, split, "pessimistic"));
  EXPECT_ERROR(InputError, count_outcomes(chain, {Train{1}, Control{3}}, rule), "l = k");
  EXPECT_ERROR(InputError, count_outcomes(chain.select({1, 0, 2, 3, 4}), split, rule), "another");
}

TEST(PenalisedRule, TellsApartBiasesThatDifferByNearlyOneError) {
  // The mass whose bias is one more than that of 1/2, to 600 bits, from either side.
  const ErrorMatrix matrix = ErrorMatrix::from_columns({"1000", "0100"});
  const Split split(Train{2}, Control{2});
  const auto wide = [](const Rational& x) { return Enclosure(x, 600); };
  const Enclosure bias = sqrt(wide(2) * log(wide(60))) + wide(1);
  const Enclosure mass = wide(30) * exp(-bias * bias / wide(2));
  const auto share_of_second = [&](const Rational& second) {
    const Rule rule =
        penalised_rule(Prior::from_masses(matrix, {ratio(1, 2), second}), ratio(1, 20));
    return count_outcomes(matrix, split, rule).choice_probabilities()[1];
  };
  EXPECT_EQ(share_of_second(mass.lower()), 0);
  EXPECT_EQ(share_of_second(mass.upper()), ratio(1, 3));
}

/// The least squared norm of each error vector on the grid of radius 2.
std::map<std::string, long> plain_least_norms(const DataSet& data, bool intercept) {
  std::map<std::string, long> norms;
  for (long code = 0; code < 125; ++code) {
    const long b = code / 25 - 2;
    const long u = code / 5 % 5 - 2;
    const long v = code % 5 - 2;
    std::string errors;
    for (long i = 0; i < data.objects(); ++i) {
      const Rational score = b + u * data.points()[i][0] + v * data.points()[i][1];
      errors += score == 0 ? '?' : (score > 0) == (data.labels()[i] == "+") ? '0' : '1';
    }
    if (errors.find('?') != std::string::npos || (b != 0 && !intercept)) continue;
    long& least = norms.try_emplace(errors, 99).first->second;
    least = std::min(least, b * b + u * u + v * v);
  }
  return norms;
}

TEST(GaussianPrior, GivesEachColumnTheMassOfItsLeastWeights) {
  test::for_all(20, [] {
    const bool intercept = draw(0, 1) == 1;
    const DataSet data = draw_plane_points(6, draw(0, 1) == 0 ? 1 : parse_rational("1e30"));
    const ErrorMatrix matrix = linear_family(data, "+", {.intercept = intercept}).matrix();
    const WeightGrid grid = weight_grid(matrix, data, "+", {.radius = 2, .intercept = intercept});
    const Prior prior = Prior::gaussian(grid, ratio(1, 2));
    const std::vector<double> masses = masses_as_doubles(prior);
    const auto norms = plain_least_norms(data, intercept);
    const double total = std::pow(1 + 2 * std::exp(-2) + 2 * std::exp(-8), intercept ? 3 : 2);
    for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
      std::string errors;
      for (long i = 0; i < 6; ++i) errors += matrix.errs(i, a) ? '1' : '0';
      const double mass = norms.contains(errors) ? std::exp(-2.0 * norms.at(errors)) / total : 0;
      EXPECT_NEAR(masses[a], mass, 1e-12 * mass);
    }
    const Split split(Train{3}, Control{3});
    const OutcomeLaw law = count_outcomes(matrix, split, penalised_rule(prior, ratio(1, 20)));
    EXPECT_EQ(reference::as_law(law.outcomes()), plain_penalised(matrix, split, masses, 0.05));
  });
}

TEST(GaussianPrior, RefusesWhatIsOutOfRange) {
  const DataSet data({"x"}, {{1}, {2}}, {"+", "-"});
  const ErrorMatrix matrix = linear_family(data, "+").matrix();
  EXPECT_ERROR(InputError, Prior::gaussian(weight_grid(matrix, data, "+"), 0), "sigma is 0");
  EXPECT_ERROR(InputError, weight_grid(matrix, data, "+", {.radius = 0}), "radius is 0");
  EXPECT_ERROR(LimitError, weight_grid(matrix, data, "+", {.radius = 100'000}), "weight vectors");
}

}  // namespace
}  // namespace overfit
