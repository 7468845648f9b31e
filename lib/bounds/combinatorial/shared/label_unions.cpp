#include "bounds/combinatorial/shared/label_unions.hpp"

#include <utility>

namespace overfit::combinatorial {
namespace {

/// The objects that later labels hold, and the size of the whole union.
using UnionStates = std::map<std::pair<Label, long>, Integer>;

void add_objects(Label& set, const Label& more) {
  for (std::size_t w = 0; w < set.size(); ++w) set[w] |= more[w];
}

/// Next comes the label that adds the fewest objects, of those that touch an earlier one. That ends
/// one connected group before it starts another.
void order_by_overlap(const Job& job, std::vector<Label>& labels) {
  Label seen(labels.front().size());
  for (auto next = labels.begin(); next != labels.end(); ++next) {
    job.pulse();
    std::iter_swap(next, std::ranges::min_element(next, labels.end(), {}, [&](const Label& label) {
                     const long added = count_difference(label, seen);
                     return std::pair{added == count_bits(label), added};
                   }));
    add_objects(seen, *next);
  }
}

UnionStates take_label(const Job& job, const UnionStates& states, const Label& label,
                       const Label& later) {
  UnionStates next;
  std::pair<Label, long> key;
  const auto add = [&](const Integer& weight) {
    for (std::size_t w = 0; w < later.size(); ++w) key.first[w] &= later[w];
    const auto found = next.try_emplace(key).first;
    found->second += weight;
    if (found->second == 0) next.erase(found);
  };
  for (const auto& [state, weight] : states) {
    job.pulse();
    const long added = count_difference(label, state.first);
    if (added == 0) continue;  // With the label and without it, the signs cancel.
    key = state;
    add(weight);
    add_objects(key.first, label);
    key.second += added;
    add(-weight);
  }
  return next;
}

}  // namespace

UnionCount count_unions(const Job& job, std::vector<Label> labels, std::size_t most_states) {
  if (labels.empty()) return {UnionWeights{{0, 1}}, 0};
  order_by_overlap(job, labels);
  const Label nothing(labels.front().size());
  std::vector<Label> later(labels.size(), nothing);
  for (std::size_t i = labels.size() - 1; i > 0; --i) {
    later[i - 1] = later[i];
    add_objects(later[i - 1], labels[i]);
  }

  const long state_price = 500 + 10 * job.prices().overlap;
  UnionCount count{.operations = Integer(labels.size()) * labels.size() * job.prices().overlap};
  UnionStates states{{{nothing, 0}, 1}};
  Label seen = nothing;
  std::size_t i = 0;
  for (; i < labels.size() && states.size() <= most_states; ++i) {
    job.hold_bytes(Integer(states.size()) * 3 * (160 + 8 * nothing.size()));
    count.operations += Integer(states.size()) * state_price;
    states = take_label(job, states, labels[i], later[i]);
    add_objects(seen, labels[i]);
  }
  if (i == labels.size()) {
    count.weights.emplace();
    for (const auto& [state, weight] : states) count.weights->emplace(state.second, weight);
    return count;
  }
  // A label at most doubles the states, and there are no more than the open objects allow.
  for (Integer most = states.size(); i < labels.size(); ++i) {
    count.operations += most * state_price;
    add_objects(seen, labels[i]);
    const long closed = count_difference(seen, later[i]);
    most = std::min<Integer>(2 * most, Integer(closed + 1) << (count_bits(seen) - closed));
  }
  return count;
}

}  // namespace overfit::combinatorial
