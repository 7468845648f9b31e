// Sokolov's bound. ERM cannot choose a if training holds more of a \ c than there is of c \ a.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {
namespace {

Duels source_duels(Job& job) {
  const ErrorMatrix& matrix = job.matrix();
  return {pinned_groups(job, &job.structure().up, nullptr), sources_by_errors(job),
          [&](std::size_t a, std::size_t c) {
            const long own = count_difference(matrix.bits(a), matrix.bits(c));
            return Duel{.own = own, .lead = own + matrix.errors(c) - matrix.errors(a)};
          }};
}

}  // namespace

Counts sources(Job& job) { return sum_of_hardest_duels(job, source_duels(job), "sources bound"); }

Enclosures enclosed_sources(Job& job) {
  return enclose_hardest_duels(job, source_duels(job), "sources bound");
}

}  // namespace overfit::combinatorial
