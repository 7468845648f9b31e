// Fix a winner, and walk from it to one end of the chain. A table counts the choices of training
// objects that keep it unbeaten. The two walks pass different objects, so the row of one table with
// n objects taken is convolved with the row of the other with l - n, as one product of integers
// (Kronecker substitution). Each thread holds two tables of O(min(l, k)^2) counts.
#include "counting/chain/chain.hpp"

#include <memory>
#include <utility>

#include "counting/chain/column_chain.hpp"
#include "counting/chain/walk_table.hpp"
#include "counting/count_chunks.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// Chunk number i holds the partitions that the i-th column of the chain wins.
class ChainWinnerCounter final : public ChunkCounter {
 public:
  ChainWinnerCounter(const ColumnChain& chain, bool backwards, Split split, long bits,
                     const RunControl& run)
      : chain_(chain), backwards_(backwards), run_(run), left_(split, bits), right_(split, bits) {}

  void count(std::uint64_t chunk) override {
    const std::size_t place = backwards_ ? chain_.size() - 1 - chunk : chunk;
    const auto walks = chain_.walks(place);
    if (!walks) return;
    left_.count(walks->left, run_);
    right_.count(walks->right, run_);
    const std::vector<Integer> by_errors = left_.join(right_, run_);
    for (long s = 0; s < std::ssize(by_errors); ++s) {
      tally_.add({chain_.column(place), s}, by_errors[s]);
    }
  }

  void flush(Tally& tally) override { tally.add(std::exchange(tally_, {})); }

 private:
  const ColumnChain& chain_;
  bool backwards_;
  const RunControl& run_;
  WalkTable left_;
  WalkTable right_;
  Tally tally_;
};

}  // namespace

Tally count_by_chain(const CountingJob& job, const CountOptions& options) {
  const ColumnChain chain(job);
  if (chain.obstacle()) throw InputError(*chain.obstacle());
  const auto bits = static_cast<long>(mpz_sizeinbase(job.split.partitions().get_mpz_t(), 2));
  // The layout says from which end the chunks are numbered.
  const runs::Task task = count_task(job, options.run, "chain", {chain.column(0)});
  const bool backwards = task.layout != runs::Numbers{chain.column(0)};
  runs::require_well_formed(!backwards ||
                            task.layout == runs::Numbers{chain.column(chain.size() - 1)});
  const RunControl fitting = with_threads_that_fit(options.run, chain_cost(chain, job.split).bytes,
                                                   usable_memory(options.limits.max_memory_bytes));
  return count_chunks(job, fitting, task, chain.size(), [&](const RunControl& run) {
    return std::make_unique<ChainWinnerCounter>(chain, backwards, job.split, bits, run);
  });
}

}  // namespace overfit
