#include "counting/sample/terms/rival.hpp"

#include <bit>
#include <cstdlib>
#include <optional>

#include "core/bits.hpp"

namespace overfit::deep_tail {
namespace {

/// The signed square of the standard deviations by which i - j is expected to pass the lead in the
/// top slice, in sixteenths. Only whole numbers enter, so every processor picks the same rival.
long hardness(const Tail& free, const Duel& duel) {
  __extension__ using Wide = __int128;
  constexpr long one = 1024;
  const auto share = [](long part, long whole) {
    return 1 + (one - 2) * (2 * part + 1) / (2 * whole + 2);
  };
  const long s = free.top();
  const long own = share(s, free.marked);
  const long other = share(free.drawn - s, free.objects - free.marked);
  const long gap = duel.own * own - duel.other * other - duel.lead * one - one / 2;
  const long variance = duel.own * own * (one - own) + duel.other * other * (one - other) + one;
  return static_cast<long>(Wide{16} * gap * std::abs(gap) / variance);
}

/// Absent if the contender would nearly always hold its own against each.
std::optional<Duel> hardest_duel(const CountingJob& job, const Conditions& conditions,
                                 std::size_t contender, const Tail& free) {
  const auto bits_of = [&](std::size_t a) {
    return job.matrix.bits(job.ranking.contenders[a].column);
  };
  const BitSpan errors = bits_of(contender);
  const BitSpan in_train = conditions.in_train[contender];
  const BitSpan in_control = conditions.in_control[contender];
  std::optional<Duel> hardest;
  long most = -32;
  for (const std::uint32_t rival : conditions.rivals) {
    const BitSpan other = bits_of(rival);
    Duel duel{.rival = rival, .lead = lead_over(job.ranking, contender, rival)};
    for (std::size_t w = 0; w < errors.size(); ++w) {
      duel.own += std::popcount(errors[w] & ~other[w] & ~in_control[w]);
      duel.other += std::popcount(other[w] & ~errors[w] & ~in_train[w]);
      duel.lead += std::popcount(other[w] & in_train[w]);
    }
    if (duel.own <= duel.lead) continue;
    if (const long hard = hardness(free, duel); hard > most) {
      most = hard;
      hardest = duel;
    }
  }
  return hardest;
}

}  // namespace

long add_duel(const CountingJob& job, const Conditions& conditions, std::size_t contender,
              const Integer& negligible, long most_summands, Term& term) {
  long spent = std::ssize(conditions.rivals) * 2 / 3 + 30;
  const std::optional<Duel> duel = hardest_duel(job, conditions, contender, term.free);
  if (!duel) return spent;
  term.duel = *duel;
  Integer rest = term.partitions;
  Integer duelled;
  for (UrnWalk slice = term.free.walk(); rest > negligible && 16 * rest > duelled; slice.fall()) {
    const long summands = summands_in(term, slice.taken());
    if (spent + summands > most_summands) break;
    spent += summands;
    duelled += duelled_slice(term, slice.taken());
    rest -= slice.ways();
    ++term.duelled;
  }
  term.partitions = duelled + rest;
  return spent;
}

}  // namespace overfit::deep_tail
