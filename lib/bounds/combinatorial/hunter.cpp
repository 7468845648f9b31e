// The Hunter-Worsley bound: the union bound less the overlaps along a spanning tree, which is the
// heaviest one at each eps.
#include <algorithm>
#include <bit>
#include <numeric>

#include "bounds/combinatorial/enclosed/pair_chances.hpp"
#include "bounds/combinatorial/enclosed/sums.hpp"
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

/// Prim's method on the complete graph, whose edges are never stored. Calls join(a, link) for each
/// column in turn, with the weight of its edge into the tree: `none`, the lightest, for the root.
template <typename Weight, typename WeightOf, typename Join>
void grow_heaviest_tree(const Job& job, std::size_t point, Weight none, WeightOf weight_of,
                        Join join) {
  std::vector<std::size_t> outside = columns_that_can_overfit(job, point);
  std::vector<Weight> link(outside.size(), none);
  for (std::size_t next = 0; !outside.empty();) {
    job.pulse();
    const std::size_t a = outside[next];
    join(a, link[next]);
    outside[next] = outside.back();
    outside.pop_back();
    link[next] = link.back();
    link.pop_back();
    next = 0;
    for (std::size_t i = 0; i < outside.size(); ++i) {
      link[i] = std::max(link[i], weight_of(a, outside[i]));
      if (link[i] > link[next]) next = i;
    }
  }
}

/// Each column's term is J(a, a) - J(a, parent), with the first column for the root. Edges are
/// compared by rank.
void add_heaviest_tree(const Job& job, const PairTable& table, std::size_t point, Counts& counts) {
  const auto weight = [&](std::uint32_t shape) -> const Integer& {
    return table.count(shape, point);
  };
  std::vector<std::uint32_t> by_weight(table.shapes());
  std::iota(by_weight.begin(), by_weight.end(), 0);
  std::ranges::stable_sort(by_weight, std::less{}, weight);
  std::vector<std::int32_t> rank(table.shapes());
  for (std::size_t i = 0; i < by_weight.size(); ++i) rank[by_weight[i]] = i;

  grow_heaviest_tree(
      job, point, std::int32_t{-1},
      [&](std::size_t a, std::size_t b) { return rank[table.shape(a, b)]; },
      [&](std::size_t a, std::int32_t link) {
        Integer term = weight(table.shape(a, a));
        if (link >= 0) term -= weight(by_weight[link]);
        counts.totals[point].get_num() += term;
        if (job.options().terms) counts.terms[point][a] = term;
      });
}

/// The heaviest tree weighs no less than the heaviest by lower ends, nor more than that by upper.
Wide enclose_heaviest_tree(const Job& job, const PairChances& pairs, std::size_t point) {
  const auto heaviest_by = [&](End (Wide::*end)() const) {
    Wide sum;
    grow_heaviest_tree(
        job, point, End(),
        [&](std::size_t a, std::size_t b) { return (pairs.both(a, b, point).*end)(); },
        [&](std::size_t, End link) { sum += Wide(link, link); });
    return (sum.*end)();
  };
  return {heaviest_by(&Wide::lower), heaviest_by(&Wide::upper)};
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
  job.charge(Integer(table.shapes()) * std::bit_width(table.shapes()) * job.points() * 20);
  Counts counts = job.zero_counts();
  for_each_chunk(job.run(), "hunter bound", job.points(), [&](std::size_t, std::uint64_t point) {
    add_heaviest_tree(job, table, point, counts);
  });
  return counts;
}

Enclosures enclosed_hunter(Job& job) {
  job.charge(Integer(job.columns()) * job.columns() * job.points() * 8);
  const PairChances& pairs = PairChances::of(job, Event::overfits);
  std::vector<Wide> totals(job.points());
  for_each_chunk(job.run(), "hunter bound", job.points(), [&](std::size_t, std::uint64_t point) {
    Wide sum;
    for (std::size_t a = 0; a < job.columns(); ++a) sum += pairs.both(a, a, point);
    totals[point] = excess(sum, enclose_heaviest_tree(job, pairs, point));
  });
  return as_enclosures(totals);
}

}  // namespace overfit::combinatorial
