// Penalties never fall from one level to the next, so SRM is penalised ERM on the last level, where
// a column pays the penalty of the first level that holds it.
#include "analysis/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "analysis/law_reader.hpp"
#include "bounds/conditions.hpp"
#include "bounds/masses.hpp"
#include "core/ranking.hpp"
#include "counting/sample/intervals.hpp"
#include "exact/quantity_arithmetic.hpp"
#include "exact/quote.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/families/families.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {
namespace {

constexpr std::array<std::string_view, 3> srm_penalty_names{"capacity", "finite", "serfling"};

void check_nested(const Level& inner, const Level& outer) {
  const auto refuse = [&](std::string_view pattern, const Note::Value& detail) {
    throw InputError(Note("levels_not_nested", pattern,
                          {{"inner", quote(inner.name)}, {"outer", quote(outer.name)}, detail}));
  };
  const long objects = inner.matrix.objects();
  if (objects != outer.matrix.objects()) {
    refuse("the level {inner} has {objects} objects, and {outer} has another number",
           {"objects", objects});
  }
  const auto& ids = inner.matrix.object_ids();
  if (!ids.empty() && !outer.matrix.object_ids().empty() && ids != outer.matrix.object_ids()) {
    refuse("the levels {inner} and {outer} do not list the same objects in one order",
           {"objects", objects});
  }
  for (std::size_t a = 0; a < inner.matrix.classifiers(); ++a) {
    if (outer.matrix.find(inner.matrix.bits(a))) continue;
    refuse("the levels are not nested: column {column} of {inner} is not in {outer}",
           {"column", quote(inner.matrix.name(a))});
  }
}

/// `ceiling` is a known upper limit.
void measure_level(const ErrorMatrix& matrix, long ceiling, const RunControl& run,
                   LevelResult& result) {
  Capacity found = measure_capacity(matrix, {.max_work_seconds = 0, .max_size = 1}, run);
  if (found.capacity < std::min(ceiling, found.at_most)) {
    found = measure_capacity(matrix, {.max_size = 1}, run);
  }
  if (found.capacity > ceiling) {
    throw InputError(
        Note("capacity_too_low",
             "the level {level} shatters {found} objects, past the stated capacity of {stated}",
             {{"level", quote(result.name)}, {"found", found.capacity}, {"stated", ceiling}}));
  }
  result.capacity = std::min(ceiling, found.at_most);
  result.capacity_is_exact = result.capacity == found.capacity;
}

/// All that a level's penalty depends on. The penalty rises strictly with it.
long level_size(const LevelResult& level, SrmPenalty penalty) {
  return penalty == SrmPenalty::capacity ? level.capacity : static_cast<long>(level.classifiers);
}

Enclosure level_penalty(SrmPenalty penalty, Split split, long size, const Rational& eta,
                        long bits) {
  const Train train{split.train()};
  if (penalty == SrmPenalty::capacity) return capacity_penalty(train, size, eta, bits);
  if (penalty == SrmPenalty::finite) return finite_penalty(train, size, eta, bits);
  return serfling_penalty(split, size, eta, bits);
}

/// For each column of the last level, the first level that holds it.
std::vector<std::size_t> first_levels(const std::vector<Level>& levels) {
  const ErrorMatrix& all = levels.back().matrix;
  std::vector<std::size_t> first(all.classifiers());
  for (std::size_t level = levels.size(); level-- > 0;) {
    const ErrorMatrix& matrix = levels[level].matrix;
    for (std::size_t a = 0; a < matrix.classifiers(); ++a) first[*all.find(matrix.bits(a))] = level;
  }
  return first;
}

Ranking srm_ranking(const ErrorMatrix& matrix, Split split, const std::vector<LevelResult>& levels,
                    const std::vector<std::size_t>& level_of, const SelectionOptions& options) {
  const Rational eta = options.eta / levels.size();
  std::vector<Real> biases;
  std::vector<std::size_t> bias_of_level;
  long previous = -1;
  for (const LevelResult& level : levels) {
    const long size = level_size(level, options.penalty);
    if (std::exchange(previous, size) != size) {
      biases.emplace_back([&, size](long bits) {
        return Enclosure(split.train(), bits) *
               level_penalty(options.penalty, split, size, eta, bits);
      });
    }
    bias_of_level.push_back(biases.size() - 1);
  }
  std::vector<BiasedColumn> columns;
  for (std::size_t a = 0; a < level_of.size(); ++a) {
    columns.push_back({a, bias_of_level[level_of[a]]});
  }
  sort_pessimistically(columns, matrix);
  std::ranges::stable_sort(columns, {}, [&](const BiasedColumn& c) { return level_of[c.column]; });
  return rank_by_biases(biases, std::move(columns), split);
}

/// All but `picked`. The last level comes first, so that a job past a limit is refused at once.
std::vector<LevelResult> judge_levels(const std::vector<Level>& levels, Split split,
                                      const SelectionOptions& options, const CountOptions& counting,
                                      const Rational& confidence) {
  std::vector<LevelResult> results(levels.size());
  long ceiling = split.objects();
  for (std::size_t i = levels.size(); i-- > 0;) {
    const ErrorMatrix& matrix = levels[i].matrix;
    LevelResult& result = results[i] = {levels[i].name, matrix.classifiers()};
    const OutcomeLaw law = count_outcomes(matrix, split, Rule::pessimistic(), counting);
    const LawReader reader(law, confidence);
    result.ccv = reader.ccv();
    result.train_error =
        reader.mean([&](const Outcome& o) { return ratio(o.train_errors, split.train()); }, 0, 1);
    ceiling = std::min(ceiling, levels[i].capacity_at_most.value_or(ceiling));
    measure_level(matrix, ceiling, counting.run, result);
    ceiling = result.capacity;
    result.penalty =
        Quantity(level_penalty(options.penalty, split, level_size(result, options.penalty),
                               options.eta / levels.size(), Enclosure::default_bits))
            .as_guarantee();
  }
  return results;
}

void check_level_count(long levels, long most, const DataSet& data) {
  if (levels >= 1 && levels <= most) return;
  throw InputError(
      Note("level_count",
           "there are {levels} levels; with {features} features there can be from 1 to {most}",
           {{"levels", levels}, {"features", data.features()}, {"most", most}}));
}

}  // namespace

SrmPenalty srm_penalty_named(std::string_view name) {
  for (std::size_t i = 0; i < srm_penalty_names.size(); ++i) {
    if (name == srm_penalty_names[i]) return static_cast<SrmPenalty>(i);
  }
  throw InputError(Note("unknown_penalty", "{name} is not one of capacity, finite, serfling",
                        {{"name", quote(name)}}));
}

std::string_view srm_penalty_name(SrmPenalty penalty) {
  return srm_penalty_names.at(static_cast<std::size_t>(penalty));
}

Selection select_level(const std::vector<Level>& levels, Split split,
                       const SelectionOptions& options, const CountOptions& counting,
                       const Rational& confidence) {
  if (levels.empty()) throw InputError(Note("no_level", "there is no level to select from"));
  check_eta(options.eta);
  check_confidence(confidence);
  for (std::size_t i = 1; i < levels.size(); ++i) check_nested(levels[i - 1], levels[i]);
  const ErrorMatrix& all = levels.back().matrix;
  check_split(all, split);
  if (options.penalty != SrmPenalty::serfling) {
    check_equal_halves(split, fmt::format("the {} penalty, unlike the serfling penalty,",
                                          srm_penalty_name(options.penalty)));
  }

  std::vector<LevelResult> results = judge_levels(levels, split, options, counting, confidence);
  const std::vector<std::size_t> level_of = first_levels(levels);
  const Rule srm(std::make_shared<const Rule::Definition>(
      Rule::Definition{"srm", [&](const ErrorMatrix&, Split) {
                         return srm_ranking(all, split, results, level_of, options);
                       }}));
  OutcomeLaw law = count_outcomes(all, split, srm, counting);
  const LawReader reader(law, confidence);
  const auto picked = reader.choices(levels.size(), [&](std::size_t a) { return level_of[a]; });
  for (std::size_t i = 0; i < results.size(); ++i) results[i].picked = picked[i];
  const auto ccv_of = [](const LevelResult& level) { return typical(level.ccv); };
  const auto share_of = [](const LevelResult& level) { return typical(level.picked); };
  const std::size_t best = std::ranges::min_element(results, {}, ccv_of) - results.begin();
  const std::size_t usual = std::ranges::max_element(results, {}, share_of) - results.begin();
  Quantity ccv = reader.ccv();
  return {split, options, std::move(results), std::move(law), std::move(ccv), best, usual};
}

// The last level is built first, so that one past a limit is refused at once.

std::vector<Level> linear_levels(const DataSet& data, const std::string& positive, long levels,
                                 const LinearOptions& options) {
  check_level_count(levels, static_cast<long>(data.features()), data);
  std::vector<std::size_t> features(levels);
  std::iota(features.begin(), features.end(), 0);
  std::vector<Level> result;
  for (; !features.empty(); features.pop_back()) {
    result.push_back({(features.size() > 1 ? "+ " : "") + data.feature_names()[features.back()],
                      linear_family(data.select_features(features), positive, options).matrix(),
                      std::ssize(features) + (options.intercept ? 1 : 0)});
  }
  std::ranges::reverse(result);
  return result;
}

std::vector<Level> conjunction_levels(const DataSet& data, const std::string& positive, long levels,
                                      const FamilyOptions& options) {
  check_level_count(levels, 2 * static_cast<long>(data.features()), data);
  std::vector<Level> result;
  for (long rank = levels; rank >= 1; --rank) {
    result.push_back(
        {fmt::format("rank {}", rank), conjunction_family(data, positive, rank, options).matrix()});
  }
  std::ranges::reverse(result);
  return result;
}

}  // namespace overfit
