#include "counting/sample/sample.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "counting/memory_limit.hpp"
#include "counting/sample/sample_counter.hpp"
#include "counting/sample/subset_draw.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

long column_blocks(const CountingJob& job) {
  return (job.ranking.contenders.size() - 1) / ScoreTable::column_block + 1;
}

long operations_per_sample(const CountingJob& job) {
  const long objects = job.split.objects();
  const long size = side_size(job.split);
  const bool sparse = SubsetDraw::is_sparse(objects, size);
  const long groups = sparse ? size : std::min(size, objects / 4 + 1);
  const long drawing = sparse ? 4 * size : 50 + objects / 3;
  return 70 + drawing + column_blocks(job) * (4 + groups / 2);
}

}  // namespace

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

Forecast forecast_sample(const CountingJob& job, const CountOptions& options,
                         const SamplingOptions& sampling) {
  check_samples(sampling.samples);
  const long bytes = (job.split.objects() + 3) / 4 * column_blocks(job) * ScoreTable::column_block;
  Forecast forecast{.operations = Integer(sampling.samples) * operations_per_sample(job) + bytes};
  if (bytes > options.max_memory_bytes)
    forecast.obstacle = past_memory("sample", options.max_memory_bytes);
  return forecast;
}

Tally count_by_sampling(const CountingJob& job, const CountOptions& options,
                        const SamplingOptions& sampling) {
  check_samples(sampling.samples);
  const ScoreTable table = score_table(job);
  const long operations = operations_per_sample(job);
  return count_samples(job, options, sampling, "sample", {}, operations, [&]() -> SampleTrial {
    return [split = job.split, side = SubsetDraw(),
            finder = WinnerFinder(job, table)](RandomStream& random) mutable {
      side.draw(random, split.objects(), side_size(split));
      return side.members().empty() ? finder.from_bits(side.bits(), random)
                                    : finder.from_members(side.members(), random);
    };
  });
}

}  // namespace overfit
