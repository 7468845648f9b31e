// Random ties on a bundle (Frey 2013). If the branches' leading runs in control have total length
// S, then S + 1 columns tie. A branch is "stopped" if its run ends at a training object.
#include <mutex>

#include "exact/urn.hpp"
#include "families/models/branches.hpp"

namespace overfit::models {
namespace {

/// The sums for one number of training objects outside the core.
struct BundleSlice {
  const Branches& bundle;
  const CurveTally& tally;
  long drawn;
  /// Multiplies every weight; each possible number of ties divides it.
  Integer scale;

  /// Adds to sums[d] `factor` times the share of one tied column in the partitions that have runs
  /// of total length `least_run` + d, and `stopped` stopped branches.
  void add_shares(std::vector<Integer>& sums, long least_run, long stopped,
                  const Integer& factor) const {
    long free = tally.split().objects() - bundle.core - least_run - stopped;
    const long to_draw = drawn - stopped;
    if (to_draw < 0 || to_draw > free) return;
    Integer share = scale / (least_run + 1) * factor * binomial(free, to_draw);
    for (long d = 0; d < std::ssize(sums); ++d, --free) {
      sums[d] += share;
      if (free == to_draw || d + 1 == std::ssize(sums)) return;
      rescale(share, (free - to_draw) * (least_run + d + 1), free * (least_run + d + 2));
    }
  }

  /// The share of one tied column, by the run of the first branch: 0 to n - 1 if that is stopped,
  /// and else just n. A further stopped branch multiplies by 1 + x + ... + x^(n-1), which is a
  /// sliding sum, so Horner's rule over their number needs no product of polynomials.
  [[nodiscard]] std::vector<Integer> by_first_run(bool first_stopped,
                                                  const std::vector<Integer>& of_others) const {
    const long n = bundle.length;
    const long others = bundle.sides - 1;
    const long most_stopped = std::min(others, drawn);
    std::vector<Integer> sums((n - 1) * most_stopped + (first_stopped ? n : 1));
    for (long stopped = most_stopped;; --stopped) {
      tally.check_stop();
      add_shares(sums, n * (others - stopped + (first_stopped ? 0 : 1)),
                 stopped + (first_stopped ? 1 : 0), of_others[stopped]);
      if (stopped == 0) return sums;
      for (long d = std::ssize(sums) - 2; d >= 0; --d) sums[d] += sums[d + 1];
      for (long d = 0; d + n < std::ssize(sums); ++d) sums[d] -= sums[d + n];
      sums.resize(sums.size() - (n - 1));
    }
  }
};

/// Branches of one object: the S that lie in control are all that matters.
void count_random_on_neighbourhood(const Branches& bundle, const Integer& scale,
                                   CurveTally& tally) {
  const Split split = tally.split();
  const std::vector<Integer> of_sides = binomial_row(bundle.sides, split.control());
  for (long s = 0; s < std::ssize(of_sides); ++s) {
    tally.progress(s, std::ssize(of_sides));
    for_each_draw({split.objects() - bundle.sides, bundle.core, split.train() - (bundle.sides - s)},
                  scale / (s + 1) * of_sides[s], [&](long t, const Integer& share) {
                    tally.add(bundle.core, t, share);
                    tally.add(bundle.core + 1, t, share * s);
                  });
  }
}

}  // namespace

void count_random_on_bundle(const Branches& bundle, CurveTally& tally) {
  const long train = tally.split().train();
  const long passes = bundle.length == 1 ? 2 : bundle.sides + 1;
  tally.afford({.steps = 8.0 * static_cast<double>((std::min(bundle.core, train) + 1) * passes *
                                                   bundle.sides * bundle.length)});
  Integer scale = 1;
  for (long ties = 2; ties <= bundle.sides * bundle.length + 1; ++ties) scale = lcm(scale, ties);

  if (bundle.length == 1) {
    count_random_on_neighbourhood(bundle, scale, tally);
  } else {
    const std::vector<Integer> of_core = binomial_row(bundle.core, train);
    const std::vector<Integer> of_others = binomial_row(bundle.sides - 1, bundle.sides);
    std::mutex lock;
    tally.in_parallel(std::ssize(of_core), [&](long t) {
      const BundleSlice slice{bundle, tally, train - t, scale * of_core[t]};
      std::vector<Integer> weights = slice.by_first_run(true, of_others);
      weights.push_back(slice.by_first_run(false, of_others).front());
      // A column ties when the run of its branch reaches it, and each branch has one such column.
      for (long e = bundle.length; e > 0; --e) {
        weights[e - 1] += weights[e];
        weights[e] *= bundle.sides;
      }
      const std::scoped_lock guard(lock);
      for (long e = 0; e <= bundle.length; ++e) tally.add(bundle.core + e, t, weights[e]);
    });
  }
  tally.divide(scale);
}

}  // namespace overfit::models
