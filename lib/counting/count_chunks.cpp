#include "counting/count_chunks.hpp"

#include <vector>

#include "core/parallel.hpp"

namespace overfit {

Tally count_chunks(const CountingJob& job, const CountOptions& options, std::uint64_t chunks,
                   const std::function<std::unique_ptr<ChunkCounter>()>& new_counter) {
  std::vector<std::unique_ptr<ChunkCounter>> counters(worker_count(options.run, chunks));
  for_each_chunk(options.run, job.stage, chunks, [&](std::size_t worker, std::uint64_t chunk) {
    if (!counters[worker]) counters[worker] = new_counter();
    counters[worker]->count(chunk);
  });
  Tally tally;
  for (const auto& counter : counters) {
    if (counter) counter->flush(tally);
  }
  return tally;
}

}  // namespace overfit
