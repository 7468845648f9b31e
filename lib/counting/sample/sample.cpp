#include "counting/sample/sample.hpp"

#include "counting/sample/sample_counter.hpp"
#include "counting/sample/subset_draw.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

void check_samples(long samples) {
  if (samples < 1) {
    throw InputError(
        Note("no_samples", "{samples} samples: must be at least 1", {{"samples", samples}}));
  }
  if (samples > SamplingOptions::max_samples) {
    throw LimitError(Note("sample_limit", "{samples} samples: the limit is {limit}",
                          {{"samples", samples}, {"limit", SamplingOptions::max_samples}}));
  }
}

Forecast forecast_sample(const CountingJob& job, const CountOptions& options) {
  return {.operations = sample_cost(job, options).operations(options.sampling.samples)};
}

Tally count_by_sampling(const CountingJob& job, const CountOptions& options) {
  return count_with_kernel(job, options, sample_cost(job, options));
}

Tally count_with_kernel(const CountingJob& job, const CountOptions& options,
                        const SampleCost& kernel) {
  const auto new_draw = [split = job.split]() -> TrialDraw {
    return [split, side = SubsetDraw()](RandomStream& random) mutable {
      side.draw(random, split.objects(), side_size(split));
      return Trial{{side.bits(), side.members()}};
    };
  };
  return count_samples(job, options, sampling_task(job, options, "sample", {}, kernel.chunk_size()),
                       kernel.finders(job, options.run), new_draw);
}

}  // namespace overfit
