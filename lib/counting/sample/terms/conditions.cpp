#include "counting/sample/terms/conditions.hpp"

#include <algorithm>
#include <limits>

#include "core/bits.hpp"
#include "core/work.hpp"
#include "graph/structure.hpp"

namespace overfit::deep_tail {
namespace {

constexpr std::size_t most_rivals = 256;
constexpr std::uint32_t no_contender = std::numeric_limits<std::uint32_t>::max();

/// Past this, Dn(a) stands in for Inf(a).
constexpr long most_for_inferiority = 4 * operations_per_second;

Integer inferiority_cost(const CountProblem& problem, std::size_t sources) {
  return Integer(problem.matrix.classifiers()) * (2 + words_for(problem.split.objects())) *
         sources / 64;
}

/// Whether the fewest training errors decide among all the columns.
bool is_plain_erm(const CountProblem& problem) {
  const auto& contenders = problem.ranking.contenders;
  return contenders.size() == problem.matrix.classifiers() &&
         std::ranges::all_of(contenders, [&](const Contender& contender) {
           return contender.handicap == contenders.front().handicap;
         });
}

void pin_inferior_sets(const CountProblem& problem, const std::vector<std::size_t>& sources,
                       const RunControl& run, Conditions& conditions) {
  const BitTable inferior =
      inferior_sets(problem.matrix, minimal_columns(problem.matrix, sources, run), run);
  for (std::size_t a = 0; a < problem.ranking.contenders.size(); ++a) {
    std::ranges::copy(inferior[problem.ranking.contenders[a].column],
                      conditions.in_control[a].begin());
  }
}

}  // namespace

Conditions no_conditions(const CountProblem& problem) {
  const std::size_t contenders = problem.ranking.contenders.size();
  const BitTable none(contenders, problem.split.objects());
  return {none, none, std::vector<bool>(contenders)};
}

Conditions winning_conditions(const CountProblem& problem, const RunControl& run) {
  const auto& contenders = problem.ranking.contenders;
  std::vector<std::uint32_t> contender_of(problem.matrix.classifiers(), no_contender);
  for (std::uint32_t a = 0; a < contenders.size(); ++a) contender_of[contenders[a].column] = a;

  Conditions conditions = no_conditions(problem);
  const std::vector<GraphEdge> edges = find_edges(problem.matrix, run);
  const std::vector<std::size_t> sources = source_columns(problem.matrix, edges);
  if (is_plain_erm(problem) && inferiority_cost(problem, sources.size()) <= most_for_inferiority) {
    pin_inferior_sets(problem, sources, run, conditions);
  }
  for (const GraphEdge& edge : edges) {
    const std::uint32_t lower = contender_of[edge.from];
    const std::uint32_t upper = contender_of[edge.to];
    if (lower == no_contender || upper == no_contender) continue;
    // The upper one has one training error more if the object is in training, and else as many.
    const long lower_lead = lead_over(problem.ranking, lower, upper);
    const long upper_lead = lead_over(problem.ranking, upper, lower);
    if (lower_lead == -1) set_bit(conditions.in_train[lower], edge.object);
    if (upper_lead == 0) set_bit(conditions.in_control[upper], edge.object);
    if (lower_lead < -1) conditions.never_wins[lower] = true;
    if (upper_lead < 0) conditions.never_wins[upper] = true;
  }

  for (const std::size_t source : sources) {
    if (contender_of[source] != no_contender) conditions.rivals.push_back(contender_of[source]);
  }
  std::ranges::stable_sort(conditions.rivals, {},
                           [&](std::uint32_t c) { return problem.mean_score(contenders[c]); });
  conditions.rivals.resize(std::min(conditions.rivals.size(), most_rivals));
  return conditions;
}

Integer conditions_cost(const CountProblem& problem) {
  const std::size_t columns = problem.matrix.classifiers();
  return Integer(columns) * problem.split.objects() * 4 +
         std::min<Integer>(inferiority_cost(problem, columns), most_for_inferiority);
}

}  // namespace overfit::deep_tail
