// Sokolov's bound. ERM cannot choose a if training holds more of a \ c than there is of c \ a.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {
namespace {

Rivals worst_case_rivals(Job& job) {
  return sources_as_rivals(job, {.pins = {&job.structure().up}, .rival_at_its_worst = true});
}

}  // namespace

Counts sources(Job& job) {
  return sum_of_hardest_duels(job, worst_case_rivals(job), "sources bound");
}

Enclosures enclosed_sources(Job& job) {
  return enclose_hardest_duels(job, worst_case_rivals(job), "sources bound");
}

}  // namespace overfit::combinatorial
