#include "cli/bound_options.hpp"

#include <fmt/core.h>

#include "cli/amounts.hpp"

namespace overfit::cli {

Options bound_options() {
  std::string names;
  for (const BoundDescription& bound : combinatorial_bound_list()) names += ", " + bound.name;
  const CombinatorialBoundOptions defaults;
  return {{"--bounds", "LIST", "Combinatorial bounds to put beside the truth: all" + names},
          {"--shares", "", "Each column's share of each bound"},
          {"--max-bound-work", "TIME",
           fmt::format("Skip a bound estimated at more time of one core: 90s, 20m or none "
                       "(default: {}s)",
                       defaults.max_work_seconds)},
          {"--max-bound-memory", "SIZE",
           fmt::format("Skip a bound estimated at more memory: 500M, 16G or none (default: {}G)",
                       defaults.max_memory_bytes >> 30)}};
}

std::vector<std::string> chosen_bounds(const Arguments& arguments, bool all_by_default) {
  if (arguments.has("--bounds")) {
    std::vector<std::string> names;
    try {
      for (const std::string& list : arguments.words("--bounds")) {
        for (const std::string& name : split_list(list)) {
          names.push_back(name == "all" ? name : combinatorial_bound_named(name).name);
        }
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("--bounds: {}", error.what()));
    }
    return names;
  }
  if (all_by_default) return {"all"};
  for (const std::string option : {"--shares", "--max-bound-work", "--max-bound-memory"}) {
    if (arguments.has(option)) throw InputError(option + " needs --bounds");
  }
  return {};
}

CombinatorialBoundOptions chosen_bound_options(const Arguments& arguments) {
  CombinatorialBoundOptions options{.terms = arguments.has("--shares")};
  if (arguments.has("--max-bound-work")) {
    options.max_work_seconds = arguments.parsed("--max-bound-work", parse_seconds);
  }
  if (arguments.has("--max-bound-memory")) {
    options.max_memory_bytes = arguments.parsed("--max-bound-memory", parse_bytes);
  }
  return options;
}

}  // namespace overfit::cli
