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

Integer inferiority_cost(const CountingJob& job, std::size_t sources) {
  return Integer(job.matrix.classifiers()) * (2 + words_for(job.split.objects())) * sources / 64;
}

/// Whether the fewest training errors decide among all the columns.
bool is_plain_erm(const CountingJob& job) {
  const auto& contenders = job.ranking.contenders;
  return contenders.size() == job.matrix.classifiers() &&
         std::ranges::all_of(contenders, [&](const Contender& contender) {
           return contender.handicap == contenders.front().handicap;
         });
}

void pin_inferior_sets(const CountingJob& job, const std::vector<std::size_t>& sources,
                       const RunControl& run, Conditions& conditions) {
  const BitTable inferior =
      inferior_sets(job.matrix, minimal_columns(job.matrix, sources, run), run);
  for (std::size_t a = 0; a < job.ranking.contenders.size(); ++a) {
    std::ranges::copy(inferior[job.ranking.contenders[a].column], conditions.in_control[a].begin());
  }
}

}  // namespace

Conditions no_conditions(const CountingJob& job) {
  const std::size_t contenders = job.ranking.contenders.size();
  const BitTable none(contenders, job.split.objects());
  return {none, none, std::vector<bool>(contenders)};
}

Conditions winning_conditions(const CountingJob& job, const RunControl& run) {
  const auto& contenders = job.ranking.contenders;
  std::vector<std::uint32_t> contender_of(job.matrix.classifiers(), no_contender);
  for (std::uint32_t a = 0; a < contenders.size(); ++a) contender_of[contenders[a].column] = a;

  Conditions conditions = no_conditions(job);
  const std::vector<GraphEdge> edges = find_edges(job.matrix, run);
  const std::vector<std::size_t> sources = source_columns(job.matrix, edges);
  if (is_plain_erm(job) && inferiority_cost(job, sources.size()) <= most_for_inferiority) {
    pin_inferior_sets(job, sources, run, conditions);
  }
  for (const GraphEdge& edge : edges) {
    const std::uint32_t lower = contender_of[edge.from];
    const std::uint32_t upper = contender_of[edge.to];
    if (lower == no_contender || upper == no_contender) continue;
    // The upper one has one training error more if the object is in training, and else as many.
    const long lower_lead = lead_over(job.ranking, lower, upper);
    const long upper_lead = lead_over(job.ranking, upper, lower);
    if (lower_lead == -1) set_bit(conditions.in_train[lower], edge.object);
    if (upper_lead == 0) set_bit(conditions.in_control[upper], edge.object);
    if (lower_lead < -1) conditions.never_wins[lower] = true;
    if (upper_lead < 0) conditions.never_wins[upper] = true;
  }

  for (const std::size_t source : sources) {
    if (contender_of[source] != no_contender) conditions.rivals.push_back(contender_of[source]);
  }
  std::ranges::stable_sort(conditions.rivals, {},
                           [&](std::uint32_t c) { return job.mean_score(contenders[c]); });
  conditions.rivals.resize(std::min(conditions.rivals.size(), most_rivals));
  return conditions;
}

Integer conditions_cost(const CountingJob& job) {
  const std::size_t columns = job.matrix.classifiers();
  return Integer(columns) * job.split.objects() * 4 +
         std::min<Integer>(inferiority_cost(job, columns), most_for_inferiority);
}

}  // namespace overfit::deep_tail
