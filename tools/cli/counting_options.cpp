#include "cli/counting_options.hpp"

#include "cli/amounts.hpp"
#include "cli/common_options.hpp"

namespace overfit::cli {

Options counting_options() {
  return Options{
             {"--engine", "NAME", "auto (default) or enumerate"},
             {"--max-work", "TIME",
              "Refuse a count estimated at more time of one core: 90s, 20m, 8h, 3d or none "
              "(default: 1000s)"},
         } +
         threads_option();
}

CountOptions chosen_counting(const Arguments& arguments, Console& console) {
  CountOptions options{.run = chosen_run_control(arguments, console)};
  if (arguments.has("--engine")) options.engine = arguments.parsed("--engine", engine_named);
  if (arguments.has("--max-work")) {
    options.max_work_seconds = arguments.parsed("--max-work", parse_seconds);
  }
  return options;
}

}  // namespace overfit::cli
