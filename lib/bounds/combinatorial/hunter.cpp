// The Hunter-Worsley bound: the union bound less the overlaps along a spanning tree, which is the
// heaviest one at each eps.
#include <numeric>

#include "bounds/combinatorial/shared/pairs.hpp"

namespace overfit::combinatorial {
namespace {

/// The others add nothing, wherever they hang in the tree.
std::vector<std::size_t> columns_that_can_overfit(const Job& job, std::size_t point) {
  std::vector<std::size_t> columns;
  for (std::size_t a = 0; a < job.columns(); ++a) {
    const long m = job.matrix().errors(a);
    if (job.threshold(point, m) >= std::max(0L, m - job.split().control())) columns.push_back(a);
  }
  return columns;
}

/// Each column's term is J(a, a) - J(a, parent), with the first column for the root. This is Prim's
/// method on the complete graph, whose edges are never stored and are compared by rank.
void add_heaviest_tree(const Job& job, const PairTable& table, std::size_t point, Counts& counts) {
  const auto weight = [&](std::uint32_t shape) -> const Integer& {
    return table.count(shape, point);
  };
  std::vector<std::uint32_t> by_weight(table.shapes());
  std::iota(by_weight.begin(), by_weight.end(), 0);
  std::ranges::stable_sort(by_weight, std::less{}, weight);
  std::vector<std::int32_t> rank(table.shapes());
  for (std::size_t i = 0; i < by_weight.size(); ++i) rank[by_weight[i]] = i;

  std::vector<std::size_t> outside = columns_that_can_overfit(job, point);
  std::vector<std::int32_t> link(outside.size(), -1);  // The heaviest edge into the tree.
  for (std::size_t next = 0; !outside.empty();) {
    check_stop(job.run());
    const std::size_t a = outside[next];
    Integer term = weight(table.shape(a, a));
    if (link[next] >= 0) term -= weight(by_weight[link[next]]);
    counts.totals[point].get_num() += term;
    if (job.options().terms) counts.terms[point][a] = term;

    outside[next] = outside.back();
    outside.pop_back();
    link[next] = link.back();
    link.pop_back();
    std::int32_t heaviest = -1;
    for (std::size_t i = 0; i < outside.size(); ++i) {
      link[i] = std::max(link[i], rank[table.shape(a, outside[i])]);
      if (link[i] <= heaviest) continue;
      heaviest = link[i];
      next = i;
    }
  }
}

}  // namespace

Counts hunter(Job& job) {
  job.charge(Integer(job.columns()) * job.points() * job.prices().sum);
  Integer pairs;
  const std::size_t stride = job.points() / 16 + 1;
  for (std::size_t point = 0; point < job.points(); point += stride) {
    const std::size_t size = columns_that_can_overfit(job, point).size();
    pairs += Integer(size * size / 2) * stride;
  }
  job.charge(pairs * (job.prices().overlap + 2));
  const PairTable& table = PairTable::of(job, Event::overfits);
  Counts counts = job.zero_counts();
  for_each_chunk(job.run(), "hunter bound", job.points(), [&](std::size_t, std::uint64_t point) {
    add_heaviest_tree(job, table, point, counts);
  });
  return counts;
}

}  // namespace overfit::combinatorial
