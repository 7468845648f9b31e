#include "bounds/combinatorial/shared/rivals.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace overfit::combinatorial {

Rivals::Rivals(const Job& job, const std::vector<std::size_t>& columns, DuelRules rules)
    : job_(&job), rules_(std::move(rules)), bits_(columns.size() + 1, job.split().objects()) {
  for (const std::size_t column : columns) {
    std::ranges::copy(job.matrix().bits(column), bits_[size()].begin());
    seedings_.push_back(rules_.seeding(column));
  }
}

std::vector<Duel> Rivals::duels(std::size_t column, std::size_t count) const {
  const auto set_in = [&](const BitTable* sets) {
    return sets == nullptr ? bits_[size()] : (*sets)[column];
  };
  const BitSpan errors = job_->matrix().bits(column);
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
  return 50 + static_cast<long>(std::min(count, size())) * (10 + 3 * job_->prices().overlap / 2);
}

Rivals sources_as_rivals(Job& job, DuelRules rules) {
  std::vector<std::size_t> sources = job.structure().sources;
  job.keep_bytes(Integer(sources.size()) * (64 + job.split().objects() / 8));
  std::ranges::stable_sort(sources, {}, [&](std::size_t a) { return job.matrix().errors(a); });
  return {job, sources, std::move(rules)};
}

}  // namespace overfit::combinatorial
