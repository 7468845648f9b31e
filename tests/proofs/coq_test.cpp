// Holds the library equal to the definitions of the Coq proofs. proofs/coq/check makes sure that
// evaluations.txt is what Coq computes, so this test needs no Coq.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/graph/family_graph.hpp"
#include "support/program.hpp"

namespace overfit {
namespace {

using CoqValues = std::vector<Rational>;

/// The latest value of each input key of the file. They apply to the result lines that follow.
class CoqInputs {
 public:
  /// False if the key is not an input.
  bool set(const std::string& key, const std::vector<std::string>& words) {
    static const std::set<std::string> keys{"columns", "train", "eps", "eta", "prior"};
    if (keys.contains(key)) words_[key] = words;
    return keys.contains(key);
  }

  [[nodiscard]] ErrorMatrix matrix() const {
    return ErrorMatrix::from_columns(words_.at("columns"));
  }
  [[nodiscard]] Split split() const {
    return {Objects{matrix().objects()}, Train{std::stol(words_.at("train").at(0))}};
  }
  [[nodiscard]] Rational number(const std::string& key, std::size_t index = 0) const {
    return parse_rational(words_.at(key).at(index));
  }

 private:
  std::map<std::string, std::vector<std::string>> words_;
};

template <typename Function>
CoqValues coq_table(long last, Function value_at) {
  CoqValues values;
  for (long at = 0; at <= last; ++at) values.emplace_back(value_at(at));
  return values;
}

template <long GraphVertex::*field>
CoqValues coq_vertices(const CoqInputs& in) {
  CoqValues values;
  for (const auto& vertex : family_graph(in.matrix()).vertices) values.emplace_back(vertex.*field);
  return values;
}

template <Quantity CurvePoint::*rung>
CoqValues coq_ladder(const CoqInputs& in) {
  const Analysis analysis =
      analyze(in.matrix(), {.train = in.split().train(), .eps = {in.number("eps")}});
  return {(analysis.curve.at(0).*rung).exact() * in.split().partitions()};
}

CoqValues coq_capacity(const CoqInputs& in) { return {measure_capacity(in.matrix()).capacity}; }

CoqValues coq_sauer(const CoqInputs& in) {
  const long objects = in.split().objects();
  return coq_table(objects + 1, [&](long h) { return sauer_sum(objects, h); });
}

CoqValues coq_thresholds(const CoqInputs& in) {
  return coq_table(in.split().objects(),
                   [&](long m) { return overfitting_threshold(in.split(), m, in.number("eps")); });
}

CoqValues coq_single(const CoqInputs& in) {
  return coq_table(in.split().objects(), [&](long m) -> Rational {
    return overfitting_probability(in.split(), m, in.number("eps")) * in.split().partitions();
  });
}

Rational coq_bound(const CoqInputs& in, const char* name) {
  const auto bounds = combinatorial_bounds(in.matrix(), in.split(), {in.number("eps")}, {name});
  return bounds.at(0).at(0).exact() * in.split().partitions();
}

/// The partitions on which some column's lower tail is at most eta times its prior.
CoqValues coq_occam_failures(const CoqInputs& in) {
  const ErrorMatrix matrix = in.matrix();
  std::vector<Rational> masses(matrix.classifiers());
  for (std::size_t a = 0; a < masses.size(); ++a) masses[a] = in.number("prior", a);
  AnalysisOptions options;
  options.train = in.split().train();
  const OccamReport report = occam_report(
      analyze(matrix, options), Prior::from_masses(matrix, masses), {.eta = in.number("eta")});
  return {Rational(report.exact_failure.any.exact() * in.split().partitions())};
}

TEST(CoqEvaluations, EveryNumberEqualsTheLibrarys) {
  const std::map<std::string, CoqValues (*)(const CoqInputs&)> library{
      {"upper", coq_vertices<&GraphVertex::upper>},
      {"inferiority", coq_vertices<&GraphVertex::inferiority>},
      {"capacity", coq_capacity},
      {"sauer", coq_sauer},
      {"thresholds", coq_thresholds},
      {"single", coq_single},
      {"pessimistic", coq_ladder<&CurvePoint::overfitting>},
      {"uniform", coq_ladder<&CurvePoint::uniform>},
      {"union", coq_ladder<&CurvePoint::union_bound>},
      {"vc", coq_ladder<&CurvePoint::vc>},
      {"sc", [](const CoqInputs& in) { return CoqValues{coq_bound(in, "sc")}; }},
      {"rival", [](const CoqInputs& in) { return CoqValues{coq_bound(in, "rival")}; }},
      {"occam_failures", coq_occam_failures},
  };

  std::istringstream file(test::read_file(test::source_path("proofs/coq/evaluations.txt")));
  CoqInputs inputs;
  std::set<std::string> compared;
  long line_number = 0;
  for (std::string line; std::getline(file, line);) {
    SCOPED_TRACE("evaluations.txt:" + std::to_string(++line_number) + ": " + line);
    std::istringstream stream(line);
    std::string key;
    stream >> key;
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (inputs.set(key, words)) continue;
    ASSERT_TRUE(library.contains(key));

    CoqValues proved;
    std::ranges::transform(words, std::back_inserter(proved), parse_rational);
    if (key == "thresholds") {  // The library cuts the floor to [-1, l].
      for (Rational& s : proved)
        s = std::clamp<long>(floor(s).get_si(), -1, inputs.split().train());
    }
    EXPECT_EQ(library.at(key)(inputs), proved);
    compared.insert(key);
  }
  EXPECT_EQ(compared.size(), library.size());
}

}  // namespace
}  // namespace overfit
