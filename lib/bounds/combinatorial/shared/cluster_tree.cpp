#include "bounds/combinatorial/shared/cluster_tree.hpp"

#include <algorithm>
#include <utility>

#include "core/bits.hpp"
#include "core/parallel.hpp"

namespace overfit::combinatorial {
namespace {

/// In one layer, the member nearest to all is the one whose errors are shared most.
std::size_t most_typical(const ErrorMatrix& matrix, const std::vector<std::size_t>& members) {
  std::vector<long> erring(matrix.objects());
  for (const std::size_t a : members) {
    for_each_bit(matrix.bits(a), [&](std::size_t object) { ++erring[object]; });
  }
  std::pair<long, std::size_t> best{1, 0};
  for (const std::size_t a : members) {
    long shared = 0;
    for_each_bit(matrix.bits(a), [&](std::size_t object) { shared += erring[object]; });
    best = std::min(best, {-shared, a});
  }
  return best.second;
}

}  // namespace

ClusterTree cluster_tree(const ErrorMatrix& matrix, std::vector<std::size_t> members,
                         const RunControl& run) {
  check_stop(run);
  const std::size_t size = members.size();
  if (size == 1) return {members, members.front()};
  const auto distance = [&](std::size_t a, std::size_t b) {
    return count_difference(matrix.bits(a), matrix.bits(b));
  };
  const auto farthest_from = [&](std::size_t a) {
    return *std::ranges::max_element(members, {}, [&](std::size_t b) { return distance(a, b); });
  };
  const std::size_t centre = most_typical(matrix, members);
  const std::size_t north = farthest_from(centre);
  const std::size_t south = farthest_from(north);
  std::vector<std::pair<long, std::size_t>> leanings;
  leanings.reserve(size);
  for (const std::size_t a : members)
    leanings.emplace_back(distance(a, north) - distance(a, south), a);
  std::ranges::sort(leanings);

  const std::size_t least = (size + 3) / 4;
  std::vector<std::size_t> first;
  std::vector<std::size_t> second;
  for (std::size_t i = 0; i < size; ++i) {
    const bool northern = leanings[i].first < 0 || (leanings[i].first == 0 && i < size / 2);
    (i < least || (northern && i < size - least) ? first : second).push_back(leanings[i].second);
  }
  ClusterTree tree{std::move(members), centre};
  tree.parts.push_back(cluster_tree(matrix, std::move(first), run));
  tree.parts.push_back(cluster_tree(matrix, std::move(second), run));
  return tree;
}

}  // namespace overfit::combinatorial
