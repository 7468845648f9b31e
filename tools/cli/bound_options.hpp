// --bounds and the options that go with it.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"

namespace overfit::cli {

[[nodiscard]] Options bound_options();

/// The names that --bounds gives, all known; without it, all of them or none.
[[nodiscard]] std::vector<std::string> chosen_bounds(const Arguments& arguments,
                                                     bool all_by_default);

/// The limits and --shares. The rule and the run control are the caller's to set.
[[nodiscard]] CombinatorialBoundOptions chosen_bound_options(const Arguments& arguments);

}  // namespace overfit::cli
