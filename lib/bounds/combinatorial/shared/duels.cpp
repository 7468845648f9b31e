#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {
namespace {

/// Whether x leaves no more partitions than y, at each number of training errors. Objects of one
/// kind can be renumbered so that the sets nest, and then surviving x implies surviving y.
bool as_hard_as(const Duel& x, const Duel& y) {
  return x.own >= y.own && x.lead <= y.lead && x.other + x.lead <= y.other + y.lead;
}

Term duel_term(const Job& job, Pinned region, Duel duel) {
  const auto [wrong, right] = duel_pools(job, region, duel);
  const TwoPools pools(job, wrong, right);
  const long drawn = region.free_draws(job);
  TermBuilder term(job, region.errors);
  for (long s = std::max(0L, drawn - right.objects); s <= std::min(drawn, wrong.objects); ++s) {
    term.add(s, pools.ways(s, drawn - s, duel.lead + drawn - s));
  }
  return std::move(term).build();
}

/// A large group meets the same duels again and again.
class DuelTerms {
 public:
  DuelTerms(const Job& job, Pinned region) : job_(&job), region_(region) {}

  [[nodiscard]] Term least_of(const std::vector<Duel>& duels) {
    if (known_.size() * (job_->points() + 4) * job_->bytes_of_a_count() > most_bytes)
      known_.clear();
    Term least = term_of(duels.front());
    for (const Duel& duel : std::span(duels).subspan(1)) least.keep_least(term_of(duel));
    return least;
  }

 private:
  static constexpr std::size_t most_bytes = 64 << 20;

  const Term& term_of(Duel duel) {
    const auto [found, is_new] = known_.try_emplace(duel);
    if (is_new) found->second = duel_term(*job_, region_, duel);
    return found->second;
  }

  const Job* job_;
  Pinned region_;
  std::map<Duel, Term> known_;
};

}  // namespace

std::vector<Duel> hardest_duels(const std::vector<Duel>& duels) {
  std::vector<Duel> hardest;
  for (const Duel& duel : duels) {
    if (duel.own <= duel.lead) continue;
    const auto harder =
        std::ranges::find_if(hardest, [&](const Duel& kept) { return as_hard_as(kept, duel); });
    if (harder != hardest.end()) {
      // It is likely to outdo the next rivals too.
      std::iter_swap(harder, hardest.begin() + (harder - hardest.begin()) / 2);
      continue;
    }
    std::erase_if(hardest, [&](const Duel& kept) { return as_hard_as(duel, kept); });
    hardest.push_back(duel);
  }
  if (hardest.empty()) hardest.emplace_back();
  return hardest;
}

PoolPair duel_pools(const Job& job, Pinned region, Duel duel) {
  const Pool free = region.free_objects(job);
  const long right = free.objects - free.marked;
  return {{free.marked, duel.own}, {right, right - duel.other}};
}

Counts sum_of_hardest_duels(Job& job, const Rivals& rivals, std::string_view stage) {
  job.charge(Integer(job.columns()) * rivals.cost(rivals.size()));
  const PinnedGroups groups = pinned_groups(job, rivals.pins().in_train, rivals.pins().in_control);
  std::vector<Pinned> region_of(job.columns());
  for (const auto& [region, columns] : groups) {
    for (const std::size_t column : columns) region_of[column] = region;
  }
  job.charge(sampled_cost(job, [&](std::size_t column) {
    Integer cost;
    for (const Duel& duel : hardest_duels(rivals.duels(column))) {
      const auto [wrong, right] = duel_pools(job, region_of[column], duel);
      cost += TwoPools::cost(job, wrong, right) + Integer(job.points()) * job.prices().step;
    }
    return cost;
  }));

  TermSum sum(job);
  for_each_chunk(job.run(), stage, groups.size(), [&](std::size_t, std::uint64_t i) {
    DuelTerms terms(job, groups[i].first);
    for (const std::size_t& column : groups[i].second) {
      job.pulse();
      sum.add({&column, 1}, terms.least_of(hardest_duels(rivals.duels(column))));
    }
  });
  return std::move(sum).counts_for_erm();
}

}  // namespace overfit::combinatorial
