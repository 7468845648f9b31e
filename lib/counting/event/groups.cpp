#include "counting/event/groups.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <utility>

#include "core/bits.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::event {
namespace {

using Group = std::vector<Budget>;

constexpr int rounds_of_k_means = 4;
/// Between these, centres are added while some column differs from all on a quarter of the objects.
constexpr std::size_t fewest_groups = 24;
constexpr std::size_t most_groups = 256;

/// For each budget, the nearest centre so far.
class Centres {
 public:
  Centres(const ErrorMatrix& matrix, const Group& budgets)
      : matrix_(matrix),
        budgets_(budgets),
        distances_(budgets.size(), std::numeric_limits<long>::max()),
        nearest_(budgets.size()) {}

  void add(BitSpan centre) {
    for (std::size_t i = 0; i < budgets_.size(); ++i) {
      const BitSpan bits = matrix_.bits(budgets_[i].column);
      const long distance = count_difference(bits, centre) + count_difference(centre, bits);
      if (distance >= distances_[i]) continue;
      distances_[i] = distance;
      nearest_[i] = count_;
    }
    ++count_;
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] long radius() const { return std::ranges::max(distances_); }
  [[nodiscard]] BitSpan farthest() const {
    return matrix_.bits(budgets_[std::ranges::max_element(distances_) - distances_.begin()].column);
  }

  [[nodiscard]] std::vector<Group> groups() const {
    std::vector<Group> groups(count_);
    for (std::size_t i = 0; i < budgets_.size(); ++i) groups[nearest_[i]].push_back(budgets_[i]);
    std::erase_if(groups, [](const Group& group) { return group.empty(); });
    return groups;
  }

 private:
  const ErrorMatrix& matrix_;
  const Group& budgets_;
  std::vector<long> distances_;
  std::vector<std::size_t> nearest_;
  std::size_t count_ = 0;
};

std::vector<Word> majority_errors(const ErrorMatrix& matrix, const Group& group) {
  std::vector<std::size_t> votes(matrix.objects());
  std::vector<Word> majority(words_for(votes.size()));
  for (const Budget& budget : group) {
    for_each_bit(matrix.bits(budget.column), [&](std::size_t object) {
      if (2 * ++votes[object] > group.size()) set_bit(majority, object);
    });
  }
  return majority;
}

void sort_likeliest_first(const CountingJob& job, std::vector<Group>& groups, const Watch& watch) {
  std::map<std::pair<long, long>, double> chances;
  std::multimap<double, Group, std::greater<>> by_chance;
  for (Group& group : groups) {
    double sum = 0;
    for (const auto& [column, errors] : group) {
      const auto [known, is_new] = chances.try_emplace({job.matrix.errors(column), errors});
      if (is_new) {
        watch.spend(2000 + 500 * job.split.objects());
        known->second = hypergeometric_lower_tail(job.split, known->first.first, errors).get_d();
      }
      sum += known->second;
    }
    by_chance.emplace(sum, std::move(group));
  }
  groups.clear();
  for (auto& [chance, group] : by_chance) groups.push_back(std::move(group));
}

}  // namespace

std::vector<Group> group_budgets(const CountingJob& job, const Group& budgets, const Watch& watch) {
  const long objects = job.split.objects();
  Centres spread(job.matrix, budgets);
  while (spread.size() < std::min(budgets.size(), most_groups) &&
         (spread.size() < fewest_groups || spread.radius() > objects / 4)) {
    watch.spend((rounds_of_k_means + 1) * budgets.size() * (10 + 3 * words_for(objects)));
    spread.add(spread.farthest());
  }
  std::vector<Group> groups = spread.groups();
  for (int round = 0; round < rounds_of_k_means && groups.size() < budgets.size(); ++round) {
    Centres means(job.matrix, budgets);
    for (const Group& group : groups) means.add(majority_errors(job.matrix, group));
    groups = means.groups();
  }
  sort_likeliest_first(job, groups, watch);
  return groups;
}

}  // namespace overfit::event
