// The Hasse bound. Pessimistic ERM chooses a only if Inf(a) is in control and training meets the
// label of every edge that leaves a in the Hasse diagram. The labels of one object are Up(a), and
// no other label holds such an object; the rest are met by inclusion and exclusion.
#include <limits>

#include "bounds/combinatorial/shared/label_unions.hpp"
#include "bounds/combinatorial/shared/terms.hpp"
#include "graph/covers.hpp"

namespace overfit::combinatorial {
namespace {

/// A first try at a column stops at this many states, to learn the cost of the rest.
constexpr std::size_t trial_states = 2000;

std::vector<Label> long_labels(const ErrorMatrix& matrix, const CoverFinder& finder,
                               std::size_t a) {
  std::vector<Label> labels;
  for (const std::size_t b : finder.covers(a)) {
    if (matrix.errors(b) == matrix.errors(a) + 1) continue;
    Label& label = labels.emplace_back(matrix.bits(b).begin(), matrix.bits(b).end());
    for (std::size_t w = 0; w < label.size(); ++w) label[w] ^= matrix.bits(a)[w];
  }
  return labels;
}

Term hasse_term(const Job& job, Pinned region, const UnionWeights& weights) {
  const Pool free = region.free_objects(job);
  const long drawn = region.free_draws(job);
  const long least = std::max(0L, drawn - (free.objects - free.marked));
  std::vector<Integer> by_errors(std::max(0L, std::min(free.marked, drawn) + 1 - least));
  for (const auto& entry : weights) {
    for_each_draw(
        job, {free.objects - entry.first, free.marked}, drawn,
        [&](long s, const Integer& ways) { by_errors[s - least] += entry.second * ways; });
  }
  TermBuilder term(job, region.errors);
  for (long i = 0; i < std::ssize(by_errors); ++i) term.add(least + i, by_errors[i]);
  return std::move(term).build();
}

Integer hasse_cost(const Job& job, Pinned region, const UnionCount& count) {
  const long sizes =
      count.weights ? std::ssize(*count.weights) : job.split().objects() - region.errors;
  const long draws = region.free_objects(job).spread(job);
  job.hold_counts(draws);
  return count.operations + pinned_term_cost(job, region) +
         Integer(sizes) * draws * (job.prices().step + job.prices().product);
}

}  // namespace

Counts hasse(Job& job) {
  const ErrorMatrix& matrix = job.matrix();
  job.charge(CoverFinder::cost(matrix));
  job.keep_bytes(Integer(job.columns()) * (150 + job.split().objects() / 8));
  const FamilyStructure& family = job.structure();
  const CoverFinder finder(matrix, job.run());
  const auto region = [&](std::size_t a) {
    return Pinned{matrix.errors(a), count_bits(family.up[a]), count_bits(family.inferior[a])};
  };
  const auto unions = [&](std::size_t a, std::size_t most_states) {
    std::vector<Label> labels = long_labels(matrix, finder, a);
    job.foresee(Integer(labels.size()) * labels.size() * job.prices().overlap);
    return count_unions(job, std::move(labels), most_states);
  };
  // A sample turns most large jobs away. But one column can cost more than all others, so each is
  // tried, in order on one thread so that the reason for a refusal is always the same.
  job.foresee(sampled_cost(
      job, [&](std::size_t a) { return hasse_cost(job, region(a), unions(a, trial_states)); }));
  std::vector<std::optional<UnionWeights>> weights(job.columns());
  for (std::size_t a = 0; a < job.columns(); ++a) {
    report_progress(job.run(), "Hasse diagram", static_cast<double>(a) / job.columns());
    UnionCount trial = unions(a, trial_states);
    job.charge(hasse_cost(job, region(a), trial));
    job.keep_bytes(100 * (trial.weights ? std::ssize(*trial.weights) : job.split().objects()));
    weights[a] = std::move(trial.weights);
  }
  for (std::size_t a = 0; a < job.columns(); ++a) {
    if (weights[a]) continue;
    report_progress(job.run(), "overlapping labels", static_cast<double>(a) / job.columns());
    weights[a] =
        count_unions(job, long_labels(matrix, finder, a), std::numeric_limits<std::size_t>::max())
            .weights;
  }

  TermSum sum(job);
  for_each_chunk(job.run(), "hasse bound", job.columns(), [&](std::size_t, std::size_t a) {
    sum.add({&a, 1}, hasse_term(job, region(a), *weights[a]));
  });
  return std::move(sum).counts_for_erm();
}

}  // namespace overfit::combinatorial
