#include "cli/counting_options.hpp"

#include "cli/amounts.hpp"
#include "cli/checkpoint_options.hpp"
#include "cli/common_options.hpp"
#include "overfit/analysis/analyze.hpp"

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
  CountOptions options{.run = chosen_run_control(arguments, console)};
  if (arguments.has("--engine")) options.engine = arguments.parsed("--engine", engine_named);
  if (arguments.has("--max-work")) {
    options.max_work_seconds = arguments.parsed("--max-work", parse_seconds);
  }
  if (arguments.has("--max-memory")) {
    options.max_memory_bytes = arguments.parsed("--max-memory", parse_bytes);
  }
  options.sampling.samples =
      arguments.optional_integer("--samples").value_or(options.sampling.samples);
  const long seed = arguments.optional_integer("--seed").value_or(0);
  if (seed < 0) throw InputError("--seed: " + std::to_string(seed) + " is negative");
  options.sampling.seed = seed;
  return options;
}

Rational chosen_confidence(const Arguments& arguments) {
  return arguments.has("--confidence") ? arguments.rational("--confidence")
                                       : AnalysisOptions{}.confidence;
}

}  // namespace overfit::cli
