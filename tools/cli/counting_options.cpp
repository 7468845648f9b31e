#include "cli/counting_options.hpp"

#include "cli/checkpoint_options.hpp"
#include "cli/common_options.hpp"

namespace overfit::cli {

Options counting_options() {
  return Options{
             {"--engine", "NAME",
              "auto (default: the cheapest exact one), enumerate, sweep, chain, or sample for an "
              "estimate"},
             {"--max-work", "TIME",
              "Refuse a count estimated at more time of one core: 90s, 20m, 8h, 3d or none "
              "(default: 1000s)"},
             {"--max-memory", "SIZE",
              "The most memory for the states of sweep on a rank, or a thread's tables in chain "
              "and sample (default: 4G)"},
             {"--samples", "N", "Partitions for sample to draw (default: 100000)"},
             {"--seed", "N", "Which partitions sample draws (default: 0)"},
             {"--confidence", "C", "Of the intervals around estimates (default: 0.999)"},
         } +
         threads_option() + checkpoint_options();
}

CountOptions chosen_counting(const Arguments& arguments, Console& console) {
  return chosen_count(arguments, chosen_run_control(arguments, console));
}

}  // namespace overfit::cli
