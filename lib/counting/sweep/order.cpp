#include "counting/sweep/order.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace overfit::sweep {
namespace {

/// First the objects on which the good contenders err most; one more error weighs `decay` times.
std::vector<long> hardest_first(const Plan& plan, double decay) {
  const ErrorMatrix& matrix = plan.matrix();
  long fewest = matrix.objects();
  for (const Contender& c : plan.contenders()) fewest = std::min(fewest, matrix.errors(c.column));
  std::vector<double> powers{1};
  while (powers.size() < 100) powers.push_back(powers.back() * decay);
  // The hash of its row keeps equal objects together.
  std::vector<std::pair<double, Word>> hardness(matrix.objects());
  for (const Contender& c : plan.contenders()) {
    const double weight = powers[std::min(matrix.errors(c.column) - fewest, 99L)];
    const Word hash = mix_bits(c.column + 1);
    for_each_bit(matrix.bits(c.column), [&](std::size_t object) {
      hardness[object].first -= weight;
      hardness[object].second += hash;
    });
  }
  std::vector<long> order = plan.order();
  std::ranges::sort(order, {}, [&](long object) { return std::pair(hardness[object], object); });
  return order;
}

}  // namespace

Trial choose_order(Plan& plan, const CountOptions& options) {
  plan.reorder(hardest_first(plan, 0.7));
  const TrialLimits limits{
      .effort = 2e8,
      .operations = 8 * static_cast<double>(options.max_work_seconds) * operations_per_second,
      .bytes = 8 * static_cast<double>(options.max_memory_bytes)};
  return run_trial(plan, limits, options.run);
}

}  // namespace overfit::sweep
