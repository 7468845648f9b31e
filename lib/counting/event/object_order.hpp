// The order of the objects, on which the number of states depends. An order lists the objects on
// which a column of the conditions errs, and equal rows are adjacent in it.
#pragma once

#include <vector>

#include "counting/event/conditions.hpp"

namespace overfit::event {

/// First the objects on which the budgets that are likeliest to hold disagree most.
[[nodiscard]] std::vector<long> order_for_a_race(const CountingJob& job,
                                                 const std::vector<Condition>& conditions,
                                                 const Watch& watch);

/// For a group of wanted budgets, which are about equally likely. First the objects that divide the
/// columns most evenly; but before them the errors of a group of one, which leave it few ways.
[[nodiscard]] std::vector<long> order_for_a_group(const CountingJob& job,
                                                  const Condition& condition, const Watch& watch);

}  // namespace overfit::event
