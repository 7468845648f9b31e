#include "counting/event/parts.hpp"

#include <algorithm>
#include <utility>

#include "core/bits.hpp"
#include "counting/event/groups.hpp"
#include "counting/event/object_order.hpp"

namespace overfit::event {
namespace {

/// With more, most prefixes merge anyway, and each group would repeat the work of the others.
constexpr long most_objects_for_groups = 128;

/// Whether a training set can keep to both.
bool are_compatible(const CountingJob& job, Budget a, Budget b) {
  const long either = job.matrix.errors(a.column) +
                      count_difference(job.matrix.bits(b.column), job.matrix.bits(a.column));
  return either - a.errors - b.errors <= job.split.control();
}

/// "One of this group holds, and none of an earlier group", for each group. Only the earlier
/// budgets that can hold together with the group matter, and an order that suits the group decides
/// them soon.
std::vector<Condition> by_first_group(const CountingJob& job, const std::vector<Budget>& budgets,
                                      const Watch& watch) {
  std::vector<Condition> conditions;
  std::vector<Budget> earlier;
  for (const std::vector<Budget>& group : group_budgets(job, budgets, watch)) {
    Condition& condition = conditions.emplace_back(Condition{group, {}});
    for (const Budget other : earlier) {
      const auto found =
          std::ranges::find_if(group, [&](Budget own) { return are_compatible(job, own, other); });
      if (found != group.end()) condition.none.push_back(other);
      watch.spend((found - group.begin() + 1) * (10 + words_for(job.split.objects())));
    }
    earlier.insert(earlier.end(), group.begin(), group.end());
  }
  return conditions;
}

}  // namespace

std::vector<Part> cut_into_parts(const CountingJob& job, const std::vector<Rational>& eps,
                                 const Watch& watch) {
  std::vector<Part> parts;
  for (std::size_t event = 0; event < eps.size(); ++event) {
    std::vector<Condition> conditions = overfitting_conditions(job, eps[event], watch);
    if (conditions.empty()) continue;
    const bool is_union = conditions.size() == 1 && conditions[0].none.empty();
    if (!is_union || job.split.objects() > most_objects_for_groups) {
      std::vector<long> order = order_for_a_race(job, conditions, watch);
      parts.push_back({event, std::move(conditions), std::move(order)});
      continue;
    }
    for (const Condition& condition : by_first_group(job, conditions[0].some, watch)) {
      parts.push_back({event, {condition}, order_for_a_group(job, condition, watch)});
    }
  }
  return parts;
}

void write_parts(runs::ByteWriter& out, std::span<const Part> parts) {
  for (const auto& [event, conditions, order] : parts) {
    out.number(event).numbers(runs::Numbers(order.begin(), order.end()));
    out.number(conditions.size());
    for (const Condition& condition : conditions) {
      for (const auto* budgets : {&condition.some, &condition.none}) {
        out.number(budgets->size());
        for (const auto& [column, errors] : *budgets) out.number(column).number(errors);
      }
    }
  }
}

std::vector<Part> read_parts(runs::ByteReader& in) {
  std::vector<Part> parts;
  while (!in.rest().empty()) {
    Part& part = parts.emplace_back();
    part.event = in.number();

    const runs::Numbers order = in.numbers();
    part.order.assign(order.begin(), order.end());
    part.conditions.resize(in.number());
    for (Condition& condition : part.conditions) {
      for (auto* budgets : {&condition.some, &condition.none}) {
        budgets->resize(in.number());
        for (Budget& budget : *budgets) budget = {in.number(), static_cast<long>(in.number())};
      }
    }
  }
  return parts;
}

}  // namespace overfit::event
