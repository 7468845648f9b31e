#include "verify/stage.hpp"

#include <vector>

#include "core/parallel.hpp"

namespace overfit::verify {

Findings run_stage(const Stage& stage, const RunControl& run) {
  std::vector<Findings> parts(worker_count(run, stage.chunks));
  for_each_chunk(run, stage.name, stage.chunks, [&](std::size_t worker, std::uint64_t chunk) {
    Judge judge(chunk);
    stage.check(chunk, judge);
    parts[worker].merge(judge.findings());
  });
  Findings all;
  for (const Findings& part : parts) all.merge(part);
  return all;
}

}  // namespace overfit::verify
