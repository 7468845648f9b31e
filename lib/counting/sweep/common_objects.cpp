// From the last level of a LawRecurrence to the tally: the objects on which all contenders agree.
// A prefix that took t objects goes on in C(E, u) C(Z, l - t - u) ways that add u errors, where
// all contenders err on E of the common objects and are right on Z.
#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
#include "counting/sweep/law_recurrence.hpp"
#include "counting/sweep/level.hpp"
#include "exact/urn.hpp"

namespace overfit::sweep {
namespace {

/// The draws from the common objects that complete a prefix which took `taken` objects.
Urn common_draws(const LawRecurrence& recurrence, long taken) {
  return {recurrence.split().objects() - recurrence.depth(), recurrence.common_errors(),
          recurrence.split().train() - taken};
}

/// The number of ways to go on, for each u from the least.
std::vector<Integer> ways_to_go_on(const Urn& common, const RunControl& run) {
  std::vector<Integer> ways;
  for_each_draw(common, 1, [&](long /*errors*/, const Integer& count) {
    check_stop(run);
    ways.push_back(count);
  });
  return ways;
}

/// Adds the partitions that come from the table's prefixes with `taken` objects to `by_score`,
/// which starts at the table's least score.
void complete_prefixes(const Table& table, long taken, long fewest_errors,
                       const std::vector<Integer>& ways, std::vector<Integer>& by_score,
                       const RunControl& run) {
  const Word* counts = table.counts();
  std::size_t first = fewest_errors;
  Integer prefixes;
  for (const Range row : table.rows()) {
    if (row.least <= taken && taken <= row.most) {
      check_stop(run);
      mpz_import(prefixes.get_mpz_t(), table.limbs, -1, sizeof(Word), 0, 0,
                 counts + (taken - row.least) * table.limbs);
      by_score.resize(std::max(by_score.size(), first + ways.size()));
      for (std::size_t u = 0; u < ways.size(); ++u)
        add_product(by_score[first + u], prefixes, ways[u]);
    }
    counts += row.size() * table.limbs;
    ++first;
  }
}

void tally_winners(const LawRecurrence& recurrence, const State& state,
                   const std::vector<Integer>& by_score, Tally& tally) {
  std::vector<Contender> winners;
  for (const Entry entry : state.key()) {
    if (entry >> recurrence.index_bits() != 0) continue;
    winners.push_back(recurrence.contenders()[entry]);
    if (!recurrence.random_ties()) break;
  }
  for (const auto& [column, handicap] : winners) {
    for (long row = 0; row < std::ssize(by_score); ++row) {
      tally.add({column, state.table->scores.least + row - handicap, winners.size()},
                by_score[row]);
    }
  }
}

}  // namespace

Tally LawRecurrence::finish(const Level& level, const RunControl& run) const {
  Range taken;
  double operations = 0;
  for (const State* state : level.states) {
    taken.cover(state->table->taken);
    operations += finish_operations(*state);
  }
  RunControl shared = run;
  const std::size_t workers = worker_count(run, operations < 1e6 ? 1 : taken.size());
  shared.threads = static_cast<long>(workers);
  // For each worker and state, the partitions by score.
  std::vector<std::vector<std::vector<Integer>>> sums(workers);
  for_each_chunk(shared, {}, taken.size(), [&](std::size_t worker, std::uint64_t chunk) {
    const long t = taken.least + static_cast<long>(chunk);
    const Urn common = common_draws(*this, t);
    const std::vector<Integer> ways = ways_to_go_on(common, run);
    sums[worker].resize(level.states.size());
    for (std::size_t i = 0; i < level.states.size(); ++i) {
      complete_prefixes(*level.states[i]->table, t, common.first(), ways, sums[worker][i], run);
    }
  });
  Tally tally;
  for (auto& by_state : sums) {
    for (std::size_t i = 0; i < by_state.size(); ++i) {
      check_stop(run);
      tally_winners(*this, *level.states[i], by_state[i], tally);
      by_state[i] = {};
    }
  }
  return tally;
}

double LawRecurrence::finish_operations(const State& state) const {
  const Table& table = *state.table;
  const Urn common = common_draws(*this, (table.taken.least + table.taken.most) / 2);
  const auto ways = static_cast<double>(std::max(0L, common.last() + 1 - common.first()));
  const auto prefix_limbs = static_cast<double>(limbs(depth()));
  const auto whole_limbs = static_cast<double>(limbs(split_.objects()));
  return table.cells * (40 + ways * (15 + prefix_limbs * whole_limbs / 2)) +
         state.size * (static_cast<double>(table.scores.size()) + ways) * (200 + whole_limbs);
}

}  // namespace overfit::sweep
