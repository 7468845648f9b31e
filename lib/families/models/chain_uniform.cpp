// The uniform functional of a monotone chain. Column j errs on the first j objects, so a partition
// is a lattice path, and some column overfits if the path touches a staircase.
#include "families/models/binomial_walk.hpp"
#include "families/models/branches.hpp"

namespace overfit::models {
namespace {

/// Counts each path where it first touches.
Integer paths_touching(const Branches& chain, long bar, const CurveTally& tally) {
  const Split split = tally.split();
  const long end = chain.core + chain.length;
  // A path with more training errors than this can never touch.
  const long highest = tally.most_train_errors(bar, end);
  if (highest < 0) return 0;
  std::vector<Integer> untouched = binomial_row(chain.core, highest);
  untouched.resize(highest + 1);

  long lowest = tally.most_train_errors(bar, chain.core) + 1;
  Integer touching;
  for_each_draw(chain.core, split.objects() - chain.core, split.train(), 1,
                [&](long t, const Integer& ways) {
                  if (t < lowest) touching += ways;
                });
  for (long j = chain.core + 1; j <= end; ++j) {
    tally.check_stop();
    for (long t = std::min(j, highest); t > lowest; --t) untouched[t] += untouched[t - 1];
    for (; lowest <= tally.most_train_errors(bar, j); ++lowest) {
      add_product(touching, untouched[lowest],
                  binomial(split.objects() - j, split.train() - lowest));
    }
  }
  return touching;
}

}  // namespace

void count_uniform_on_chain(const Branches& chain, CurveTally& tally) {
  const std::vector<long>& bars = tally.bars();
  Effort effort;
  for (const long bar : bars) {
    const long highest = tally.most_train_errors(bar, chain.core + chain.length);
    const long rise = highest - tally.most_train_errors(bar, chain.core);
    effort.steps += static_cast<double>(chain.length * rise) / 4 + 3.0 * chain.core;
    effort.products += 20.0 * static_cast<double>(rise);
  }
  tally.afford(effort);
  std::vector<Integer> touching(bars.size());
  tally.in_parallel(std::ssize(bars),
                    [&](long i) { touching[i] = paths_touching(chain, bars[i], tally); });
  tally.add_curve(touching);
}

}  // namespace overfit::models
