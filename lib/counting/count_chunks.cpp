#include "counting/count_chunks.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "core/runs/chunks.hpp"
#include "core/runs/cluster.hpp"

namespace overfit {
namespace {

class TallySum final : public runs::ChunkSum {
 public:
  explicit TallySum(Tally& tally) : tally_(tally) {}

  void write(runs::ByteWriter& out) const override { write_tally(out, tally_); }
  void add(runs::ByteReader& in) override { add_tally(in, tally_); }
  void clear() override { tally_ = {}; }

 private:
  Tally& tally_;
};

class TallyWorker final : public runs::ChunkWorker {
 public:
  TallyWorker(std::unique_ptr<ChunkCounter> counter, Tally& tally)
      : counter_(std::move(counter)), tally_(tally) {}

  void work(std::uint64_t chunk) override { counter_->count(chunk); }
  void flush() override { counter_->flush(tally_); }

 private:
  std::unique_ptr<ChunkCounter> counter_;
  Tally& tally_;
};

}  // namespace

RunControl with_threads_that_fit(RunControl run, const Integer& bytes_of_a_thread, long bytes) {
  if (run.cluster) run.threads = run.cluster->threads(run);
  const Integer wanted = worker_count(run, RunControl::max_threads);
  run.threads = std::clamp<Integer>(bytes / (bytes_of_a_thread + 1), 1, wanted).get_si();
  return run;
}

Tally count_chunks(const CountProblem& problem, const RunControl& run, const runs::Task& task,
                   std::uint64_t chunks, const NewChunkCounter& new_counter) {
  Tally tally;
  TallySum sum(tally);
  runs::run_chunks(run, task, {problem.stage, chunks, sum, [&](const RunControl& inner) {
                                 return std::make_unique<TallyWorker>(new_counter(inner), tally);
                               }});
  return tally;
}

}  // namespace overfit
