#include "counting/event/object_order.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "counting/sweep/order.hpp"

namespace overfit::event {
namespace {

void for_each_budget(const Condition& condition, const std::function<void(Budget)>& visit) {
  for (const auto* budgets : {&condition.some, &condition.none})
    std::ranges::for_each(*budgets, visit);
}

std::vector<long> touched_objects(const sweep::RowWeights& rows, long objects) {
  std::vector<long> touched;
  for (long object = 0; object < objects; ++object) {
    if (rows.erring(object) > 0) touched.push_back(object);
  }
  return touched;
}

}  // namespace

std::vector<long> order_for_a_race(const CountingJob& job, const std::vector<Condition>& conditions,
                                   const Watch& watch) {
  const long objects = job.split.objects();
  // Twice the errors by which a budget lies below the mean.
  const auto shortfall = [&](Budget budget) {
    return 2 * job.matrix.errors(budget.column) * job.split.train() / objects - 2 * budget.errors;
  };
  long least = std::numeric_limits<long>::max();
  for (const Condition& condition : conditions) {
    for_each_budget(condition, [&](Budget budget) { least = std::min(least, shortfall(budget)); });
  }
  sweep::RowWeights rows(job.matrix);
  for (const Condition& condition : conditions) {
    watch.spend((condition.some.size() + condition.none.size()) * (100 + objects));
    for_each_budget(condition, [&](Budget budget) {
      rows.add(budget.column,
               sweep::weight_of_column(shortfall(budget) - least) / conditions.size() + 1);
    });
  }
  return rows.most_disputed_first(touched_objects(rows, objects), 4);
}

std::vector<long> order_for_a_group(const CountingJob& job, const Condition& condition,
                                    const Watch& watch) {
  const long objects = job.split.objects();
  watch.spend((30 + condition.some.size() + condition.none.size()) * objects);
  sweep::RowWeights rows(job.matrix);
  for_each_budget(condition, [&](Budget budget) { rows.add(budget.column, 1); });
  std::vector<long> order = rows.most_disputed_first(touched_objects(rows, objects), 1);
  if (condition.some.size() == 1) {
    std::ranges::stable_partition(
        order, [&](long object) { return job.matrix.errs(object, condition.some[0].column); });
  }
  return order;
}

}  // namespace overfit::event
