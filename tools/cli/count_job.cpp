#include "cli/count_job.hpp"

#include <utility>

#include "cli/amounts.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

CountOptions chosen_count(const Arguments& arguments, RunControl run) {
  CountOptions options{.run = std::move(run)};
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

void check_only_if_sampled(const Arguments& arguments, bool sampled) {
  for (const std::string name : {"--samples", "--seed", "--confidence"}) {
    if (arguments.has(name) && !sampled) throw InputError(name + " needs --engine sample");
  }
}

}  // namespace overfit::cli
