#include "counting/tally.hpp"

namespace overfit {

void Tally::add(const Key& key, const Integer& partitions) {
  if (partitions != 0) counts_[key] += partitions;
}

void Tally::add(const Tally& other) {
  for (const auto& [key, partitions] : other.counts_) add(key, partitions);
}

std::vector<Outcome> Tally::outcomes() const {
  std::vector<Outcome> outcomes;
  outcomes.reserve(counts_.size());
  for (const auto& [key, partitions] : counts_) {
    if (outcomes.empty() || outcomes.back().column != key.column ||
        outcomes.back().train_errors != key.train_errors) {
      Outcome& outcome = outcomes.emplace_back();
      outcome.column = key.column;
      outcome.train_errors = key.train_errors;
    }
    if (key.tied == 1) {
      outcomes.back().weight += partitions;
    } else {
      outcomes.back().weight += ratio(partitions, key.tied);
    }
  }
  return outcomes;
}

}  // namespace overfit
