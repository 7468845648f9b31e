#include "families/models/branches.hpp"

#include <mutex>

#include "exact/urn.hpp"

namespace overfit::models {
namespace {

void extend_prefixes(const Branches& shape, long first_group, long budget, Column& column,
                     const ColumnSink& emit) {
  emit(column);
  const long longest = std::min(shape.length, budget);
  if (longest == 0) return;
  for (long branch = first_group * shape.sides; branch < shape.groups * shape.sides; ++branch) {
    const long start = shape.core + branch * shape.length;
    for (long prefix = 1; prefix <= longest; ++prefix) {
      column.flip(start + prefix - 1);
      extend_prefixes(shape, branch / shape.sides + 1, budget - prefix, column, emit);
    }
    column.flip_range(start, longest);
  }
}

}  // namespace

void Branches::columns(Column column, const ColumnSink& emit) const {
  column.flip_range(0, core);
  extend_prefixes(*this, 0, height, column, emit);
}

void count_by_excess(long core, const std::vector<std::vector<ControlTerm>>& by_excess,
                     CurveTally& tally) {
  const long train = tally.split().train();
  const long outside = tally.split().objects() - core;
  long deepest = 0;
  for (const auto& terms : by_excess) {
    for (const ControlTerm& term : terms) deepest = std::max(deepest, term.in_control);
  }
  const std::vector<Integer> of_core = binomial_row(core, train);
  std::mutex lock;
  tally.in_parallel(std::ssize(of_core), [&](long t) {
    const long drawn = train - t;
    if (drawn > outside) return;
    // The partitions with t training errors in the core, and s given other objects in control.
    std::vector<Integer> ways(std::min(deepest, outside - drawn) + 1);
    ways[0] = of_core[t] * binomial(outside, drawn);
    for (long s = 1; s < std::ssize(ways); ++s) {
      rescale(ways[s] = ways[s - 1], outside - drawn - s + 1, outside - s + 1);
    }
    std::vector<Integer> weights(by_excess.size() + 1);
    weights.back() = ways[0];
    for (std::size_t e = 0; e < by_excess.size(); ++e) {
      tally.check_stop();
      for (const auto& [in_control, factor] : by_excess[e]) {
        if (in_control < std::ssize(ways)) add_product(weights[e], ways[in_control], factor);
      }
      weights.back() -= weights[e];
    }
    const std::scoped_lock guard(lock);
    for (long e = 0; e < std::ssize(weights); ++e) tally.add(core + e, t, weights[e]);
  });
}

}  // namespace overfit::models
