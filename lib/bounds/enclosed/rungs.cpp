#include "bounds/enclosed/rungs.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "exact/thresholds.hpp"

namespace overfit {
namespace {

using enclosed::Scaled;

/// The values of m that one walk covers. A longer walk would gather more rounding errors.
constexpr long walk_length = 256;

}  // namespace

EnclosedRungs::EnclosedRungs(const ErrorMatrix& matrix, Split split)
    : split_(split), columns_(static_cast<long>(matrix.classifiers())), chances_(split) {
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) ++layer_sizes_[matrix.errors(a)];
}

enclosed::Draws EnclosedRungs::draws(long errors) const {
  return {chances_, {split_.objects(), errors, split_.train()}};
}

Enclosure EnclosedRungs::lower_tail(long errors, long at) const {
  return least(draws(errors).at_most(at), Scaled(1)).enclosure();
}

Enclosure EnclosedRungs::union_bound(const Rational& eps, const RunControl& run) const {
  const long gap = gap_of(split_, eps);
  Scaled sum;
  for (const auto& [errors, size] : layer_sizes_) {
    check_stop(run);
    sum += Scaled(size) * draws(errors).at_most(threshold_at_gap(split_, errors, gap));
  }
  return sum.enclosure();
}

Scaled EnclosedRungs::greatest_tail(long first, long last, long gap) const {
  long s = threshold_at_gap(split_, first, gap);
  Scaled tail = draws(first).at_most(s);
  Scaled most = tail;
  for (long m = first; m < last; ++m) {
    // The next error is one of the L - m other objects, and the threshold rises by 0 or 1.
    const long next = threshold_at_gap(split_, m + 1, gap);
    const long others = split_.objects() - m;
    const long in_train = std::min(split_.train() - next, others);
    const Scaled edge = draws(m).exactly(next);
    if (next == s) {
      tail = excess(tail, edge * Scaled(enclosed::quotient(in_train, others)));
    } else {
      tail += edge * Scaled(enclosed::quotient(others - in_train, others));
      most = greatest(most, tail);
    }
    s = next;
  }
  return most;
}

Enclosure EnclosedRungs::vc(const Rational& eps, const RunControl& run) const {
  const long gap = gap_of(split_, eps);
  if (gap <= 0) return Enclosure(columns_);  // A column without errors has delta = 0.
  const long objects = split_.objects();
  Scaled most;
  for (long m = 0; m <= objects; m += walk_length) {
    check_stop(run);
    most = greatest(most, draws(m).at_most(threshold_at_gap(split_, m, gap)));
  }
  for (long first = 0; first < objects; first += walk_length) {
    check_stop(run);
    const long last = std::min(first + walk_length, objects);
    const Scaled ceiling = draws(first).at_most(threshold_at_gap(split_, last, gap));
    if (ceiling.upper() > most.lower()) most = greatest(most, greatest_tail(first, last, gap));
  }
  return (most * Scaled(columns_)).enclosure();
}

Integer EnclosedRungs::cost(const ErrorMatrix& matrix, Split split, std::size_t points) {
  const long objects = split.objects();
  const long tails = std::min<long>(matrix.classifiers(), objects + 1) + 3 * objects / walk_length;
  const long tail = enclosed::Draws::tail_cost(std::min(split.train(), split.control()));
  return Integer(objects) * enclosed::Chances::operations_per_object + 20 * matrix.classifiers() +
         Integer(points) * (Integer(tails) * tail / 4 + 15 * objects + 5000);
}

}  // namespace overfit
