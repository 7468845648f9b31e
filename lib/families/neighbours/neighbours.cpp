// With object i in control, the other L - 1 give C(L - 1, l) training sets. If its farthest of v
// voters is its j-th neighbour, the other v - 1 voters are among the first j - 1 neighbours, and
// the rest of the training set lies beyond, in C(L - 1 - j, l - v) ways.
#include "overfit/families/neighbours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "core/parallel.hpp"
#include "core/work.hpp"
#include "exact/quote.hpp"
#include "families/classes.hpp"
#include "families/neighbours/ranking.hpp"
#include "families/neighbours/votes.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit {
namespace {

/// One thread's sums over objects, by j - 1.
struct NeighbourTally {
  NeighbourTally(const PascalTable& choose, const NeighbourOptions& options, Split split)
      : votes(choose, options.neighbours, options.vote_ties),
        wins(split.control() + options.neighbours - 1),
        strangers(split.objects() - 1) {}

  VoteCounter votes;
  std::vector<Fmpz> wins;       ///< Sets of voters that end at j and are right.
  std::vector<long> strangers;  ///< Objects whose j-th neighbour is of another class.
};

void check_neighbour_job(const DataSet& data, const NeighbourOptions& options, Split split,
                         long classes) {
  const long voters = options.neighbours;
  if (voters < 1 || voters > split.train()) {
    throw InputError(fmt::format("{} neighbours: must be from 1 to the {} training objects", voters,
                                 split.train()));
  }
  const Integer objects = split.objects();
  Integer vote_steps = voters + classes;
  if (classes > 2) vote_steps += Integer(voters) * (voters + 2 * classes) / 4;
  if (classes > 3) vote_steps += Integer(classes - 3) * voters * voters * voters / 16;
  const long sort_steps = std::bit_width<unsigned long>(split.objects());
  // Long votes multiply numbers of several words.
  const Integer steps = objects * objects * (data.features() + sort_steps) +
                        objects * split.control() * vote_steps * (1 + voters / 32);
  check_work(steps, options.max_work_seconds,
             fmt::format("{} neighbours among {} objects of {} classes", voters, split.objects(),
                         classes));
}

}  // namespace

VoteTies vote_ties_named(std::string_view name) {
  for (const VoteTies ties : {VoteTies::first, VoteTies::pessimistic, VoteTies::optimistic}) {
    if (name == vote_ties_name(ties)) return ties;
  }
  throw InputError(fmt::format("{} is not one of first, pessimistic, optimistic", quote(name)));
}

std::string_view vote_ties_name(VoteTies ties) {
  if (ties == VoteTies::first) return "first";
  return ties == VoteTies::pessimistic ? "pessimistic" : "optimistic";
}

NeighbourResult nearest_neighbours(const DataSet& data, const NeighbourOptions& options) {
  const RunControl& run = options.run;
  const long objects = data.objects();
  const Split split(Objects{objects}, Train{options.train.value_or(objects / 2)});
  const std::vector<std::size_t> labels = class_indices(data);
  const std::size_t classes = std::ranges::max(labels) + 1;
  check_neighbour_job(data, options, split, static_cast<long>(classes));

  const long voters = options.neighbours;
  const long last_rank = split.control() + voters - 1;
  const NeighbourRanking ranking(data);
  const PascalTable choose(last_rank, voters);
  std::deque<NeighbourTally> tallies;
  while (tallies.size() < worker_count(run, objects)) tallies.emplace_back(choose, options, split);
  for_each_chunk(run, "counting votes", objects, [&](std::size_t worker, std::uint64_t object) {
    NeighbourTally& tally = tallies[worker];
    std::vector<long> nearer(classes);
    long rank = 0;
    for (const std::size_t neighbour : ranking.around(object)) {
      if (labels[neighbour] != labels[object]) ++tally.strangers[rank];
      if (rank + 1 >= voters && rank < last_rank) {
        check_stop(run);
        tally.votes.add_wins(tally.wins[rank], nearer, labels[object], labels[neighbour]);
      }
      ++nearer[labels[neighbour]];
      ++rank;
    }
  });

  NeighbourResult result{split, voters, options.vote_ties};
  for (long j = 1; j < objects; ++j) {
    long strangers = 0;
    for (const NeighbourTally& tally : tallies) strangers += tally.strangers[j - 1];
    result.profile.push_back(ratio(strangers, objects));
  }
  Integer right = 0;
  Integer beyond = 1;  // C(L - 1 - j, l - v).
  for (long j = last_rank; j >= voters; --j) {
    for (const NeighbourTally& tally : tallies) right += beyond * to_integer(tally.wins[j - 1]);
    beyond = beyond * (objects - j) / (last_rank - j + 1);
  }
  result.ccv = 1 - ratio(right, objects * binomial(objects - 1, split.train()));
  return result;
}

}  // namespace overfit
