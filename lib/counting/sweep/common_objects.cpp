// A prefix that took t objects goes on in C(E, u) C(Z, l - t - u) ways that add u errors, where
// all contenders err on E of the common objects and are right on Z.
#include "counting/sweep/common_objects.hpp"

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
#include "exact/urn.hpp"

namespace overfit::sweep {
namespace {

/// The numbers u of common errors that a prefix can add if it took `taken` objects.
Range common_errors_taken(const LawRecurrence& recurrence, long taken) {
  const long right = recurrence.split().objects() - recurrence.depth() - recurrence.common_errors();
  const long to_take = recurrence.split().train() - taken;
  return {static_cast<std::int32_t>(std::max(0L, to_take - right)),
          static_cast<std::int32_t>(std::min(to_take, recurrence.common_errors()))};
}

/// The number of ways to go on, for each u of `common_errors_taken`.
std::vector<Integer> ways_to_go_on(const LawRecurrence& recurrence, long taken,
                                   const RunControl& run) {
  const Urn common{recurrence.split().objects() - recurrence.depth(), recurrence.common_errors(),
                   recurrence.split().train() - taken};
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
      for (std::size_t u = 0; u < ways.size(); ++u) {
        mpz_addmul(by_score[first + u].get_mpz_t(), prefixes.get_mpz_t(), ways[u].get_mpz_t());
      }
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

Tally count_common_objects(const LawRecurrence& recurrence, const Level& level,
                           const RunControl& run) {
  Range taken;
  double operations = 0;
  for (const State* state : level.states) {
    taken.cover(state->table->taken);
    operations += common_object_operations(recurrence, *state);
  }
  RunControl shared = run;
  const std::size_t workers = worker_count(run, operations < 1e6 ? 1 : taken.size());
  shared.threads = static_cast<long>(workers);
  // For each worker and state, the partitions by score.
  std::vector<std::vector<std::vector<Integer>>> sums(workers);
  for_each_chunk(shared, {}, taken.size(), [&](std::size_t worker, std::uint64_t chunk) {
    const long t = taken.least + static_cast<long>(chunk);
    const std::vector<Integer> ways = ways_to_go_on(recurrence, t, run);
    sums[worker].resize(level.states.size());
    for (std::size_t i = 0; i < level.states.size(); ++i) {
      complete_prefixes(*level.states[i]->table, t, common_errors_taken(recurrence, t).least, ways,
                        sums[worker][i], run);
    }
  });
  Tally tally;
  for (auto& by_state : sums) {
    for (std::size_t i = 0; i < by_state.size(); ++i) {
      check_stop(run);
      tally_winners(recurrence, *level.states[i], by_state[i], tally);
      by_state[i] = {};
    }
  }
  return tally;
}

double common_object_operations(const LawRecurrence& recurrence, const State& state) {
  const Table& table = *state.table;
  const auto ways = static_cast<double>(
      common_errors_taken(recurrence, (table.taken.least + table.taken.most) / 2).size());
  const auto limbs = static_cast<double>(recurrence.limbs(recurrence.depth()));
  const auto wide = static_cast<double>(recurrence.limbs(recurrence.split().objects()));
  return table.cells * (40 + ways * (15 + limbs * wide / 2)) +
         state.size * (static_cast<double>(table.scores.size()) + ways) * (200 + wide);
}

}  // namespace overfit::sweep
