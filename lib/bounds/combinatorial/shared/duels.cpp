#include "bounds/combinatorial/shared/duels.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace overfit::combinatorial {
namespace {

/// Whether x leaves no more partitions than y, at each number of training errors. Objects of one
/// kind can be renumbered so that the sets nest, and then surviving x implies surviving y.
bool as_hard_as(const Duel& x, const Duel& y) {
  return x.own >= y.own && x.lead <= y.lead && x.other + x.lead <= y.other + y.lead;
}

Term duel_term(const Setup& setup, Pinned region, Duel duel) {
  const auto [wrong, right] = duel_pools(setup, region, duel);
  const TwoPools pools(setup, wrong, right);
  const long drawn = region.free_draws(setup);
  TermBuilder term(setup, region.errors);
  for (long s = std::max(0L, drawn - right.objects); s <= std::min(drawn, wrong.objects); ++s) {
    term.add(s, pools.ways(s, drawn - s, duel.lead + drawn - s));
  }
  return std::move(term).build();
}

/// A large group meets the same duels again and again.
class DuelTerms {
 public:
  DuelTerms(const Setup& setup, Pinned region) : setup_(&setup), region_(region) {}

  [[nodiscard]] Term least_of(const std::vector<Duel>& duels) {
    if (known_.size() * (setup_->points() + 4) * setup_->bytes_of_a_count() > most_bytes)
      known_.clear();
    Term least = term_of(duels.front());
    for (const Duel& duel : std::span(duels).subspan(1)) least.keep_least(term_of(duel));
    return least;
  }

 private:
  static constexpr std::size_t most_bytes = 64 << 20;

  const Term& term_of(Duel duel) {
    const auto [found, is_new] = known_.try_emplace(duel);
    if (is_new) found->second = duel_term(*setup_, region_, duel);
    return found->second;
  }

  const Setup* setup_;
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

PoolPair duel_pools(const Setup& setup, Pinned region, Duel duel) {
  const Pool free = region.free_objects(setup);
  const long right = free.objects - free.marked;
  return {{free.marked, duel.own}, {right, right - duel.other}};
}

BoundValues sum_of_hardest_duels(Setup& setup, DuelRules rules, std::string_view stage) {
  std::vector<std::size_t> sources = setup.structure().sources;
  setup.keep_bytes(Integer(sources.size()) * (64 + setup.split().objects() / 8));
  std::ranges::stable_sort(sources, {}, [&](std::size_t a) { return setup.matrix().errors(a); });
  const Rivals rivals(setup, sources, std::move(rules));
  if (setup.encloses()) return enclose_hardest_duels(setup, rivals, stage);

  setup.charge(Integer(setup.columns()) * rivals.cost(rivals.size()));
  const PinnedGroups groups =
      pinned_groups(setup, rivals.pins().in_train, rivals.pins().in_control);
  std::vector<Pinned> region_of(setup.columns());
  for (const auto& [region, columns] : groups) {
    for (const std::size_t column : columns) region_of[column] = region;
  }
  setup.charge(sampled_cost(setup, [&](std::size_t column) {
    Integer cost;
    for (const Duel& duel : hardest_duels(rivals.duels(column))) {
      const auto [wrong, right] = duel_pools(setup, region_of[column], duel);
      cost += TwoPools::cost(setup, wrong, right) + Integer(setup.points()) * setup.prices().step;
    }
    return cost;
  }));

  TermSum sum(setup);
  for_each_chunk(setup.run(), stage, groups.size(), [&](std::size_t, std::uint64_t i) {
    DuelTerms terms(setup, groups[i].first);
    for (const std::size_t& column : groups[i].second) {
      setup.pulse();
      sum.add({&column, 1}, terms.least_of(hardest_duels(rivals.duels(column))));
    }
  });
  return std::move(sum).values(Forms::for_erm(setup));
}

Rivals::Rivals(const Setup& setup, const std::vector<std::size_t>& columns, DuelRules rules)
    : setup_(&setup), rules_(std::move(rules)), bits_(columns.size() + 1, setup.split().objects()) {
  for (const std::size_t column : columns) {
    std::ranges::copy(setup.matrix().bits(column), bits_[size()].begin());
    seedings_.push_back(rules_.seeding(column));
  }
}

std::vector<Duel> Rivals::duels(std::size_t column, std::size_t count) const {
  const auto set_in = [&](const BitTable* sets) {
    return sets == nullptr ? bits_[size()] : (*sets)[column];
  };
  const BitSpan errors = setup_->matrix().bits(column);
  const BitSpan trained = set_in(rules_.pins.in_train);
  const BitSpan held = set_in(rules_.pins.in_control);
  const Seeding seeding = rules_.seeding(column);
  std::vector<Duel> duels(std::min(count, size()));
  for (std::size_t i = 0; i < duels.size(); ++i) {
    const BitSpan rival = bits_[i];
    long own = 0;
    long other = 0;
    long sure = 0;
    for (std::size_t w = 0; w < rival.size(); ++w) {
      own += std::popcount(errors[w] & ~held[w] & ~rival[w]);
      other += std::popcount(rival[w] & ~errors[w]);
      sure += std::popcount(rival[w] & trained[w]);
    }
    if (rules_.rival_at_its_worst) sure = other;
    const long tie = seedings_[i].place < seeding.place ? 1 : 0;
    duels[i] = {own, other - sure, sure + seedings_[i].handicap - seeding.handicap - tie};
  }
  return duels;
}

long Rivals::cost(std::size_t count) const {
  return 50 + static_cast<long>(std::min(count, size())) * (10 + 3 * setup_->prices().overlap / 2);
}

}  // namespace overfit::combinatorial
