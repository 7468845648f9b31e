// ERM never has more training errors than the best column, nor fewer errors in all. So it overfits
// whenever that column does: N R >= T(m0, 0, 0).
#include "bounds/combinatorial/enclosed/sums.hpp"
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

Counts best(Job& job) {
  const std::size_t column = job.best_column();
  TermSum sum(job);
  add_pinned_terms(job, {{{job.matrix().errors(column), 0, 0}, {column}}}, "best bound", sum);
  return std::move(sum).counts_at_each_eps();
}

Enclosures enclosed_best(Job& job) {
  const Pinned region{job.matrix().errors(job.best_column()), 0, 0};
  job.charge(pinned_chances_cost(job, region));
  return as_enclosures(pinned_chances(job, job.chances(), region));
}

}  // namespace overfit::combinatorial
