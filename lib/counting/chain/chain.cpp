// Fix a winner, and walk from it to one end of the chain. A table counts the choices of training
// objects that keep it unbeaten. The two walks pass different objects, so the row of one table with
// n objects taken is convolved with the row of the other with l - n, as one product of integers
// (Kronecker substitution). Each thread holds two tables of O(min(l, k)^2) counts.
#include "counting/chain/chain.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "core/work.hpp"
#include "counting/chain/column_chain.hpp"
#include "counting/chain/walk_table.hpp"
#include "counting/count_task.hpp"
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

// The forecast comes from the outline of the tables, for a few winners and a few rows. Its costs
// are in picoseconds.
constexpr long chain_step_cost = 15'000;
constexpr long chain_row_cost = 10'000;
constexpr long chain_added_limb_cost = 330;
constexpr long chain_product_cost = 3'000;
constexpr long chain_joined_slot_cost = 20'000;

/// Estimates term(first) + ... + term(last) from at most `probes` evenly spaced terms.
template <typename Term>
Integer probed_sum(long first, long last, long probes, Term term) {
  const long terms = last - first + 1;
  if (terms <= 0) return 0;
  probes = std::min(probes, terms);
  Integer sum;
  for (long i = 0; i < probes; ++i) sum += term(first + (2 * i + 1) * terms / (2 * probes));
  return sum * terms / probes;
}

/// Which slots of a WalkTable can be other than 0.
struct TableOutline {
  long passed = 0;
  long right = 0;
  long most_errors = 0;
  long least_right = 0;
  long least_lead = 0;

  void advance(WalkStep step) {
    ++passed;
    const long errs = step.winner_errs ? 1 : 0;
    right += 1 - errs;
    least_lead = std::max(least_lead - errs, step.least_lead);
    most_errors = std::min(most_errors + errs, right - least_lead);
    least_right = std::max(least_right, least_lead);
  }

  [[nodiscard]] long first_row(Split split) const {
    return std::max(least_right, passed - split.control());
  }
  [[nodiscard]] long last_row(Split split) const { return std::min(passed, split.train()); }

  [[nodiscard]] long slots(long taken) const {
    const long high = std::min({most_errors, taken - least_right, (taken - least_lead) >> 1});
    return std::max(0L, high - std::max(0L, taken - right) + 1);
  }
};

/// An upper bound on the 64-bit limbs of C(L, n) <= (e L / n)^n, which may be too large to compute.
long chain_count_width(Split split) {
  const long n = std::min(split.train(), split.control());
  const auto bits_each = static_cast<long>(std::bit_width<unsigned long>(3 * split.objects() / n));
  return std::min(split.objects(), n * bits_each) / 64 + 1;
}

class ChainCostModel {
 public:
  explicit ChainCostModel(Split split) : split_(split), width_(chain_count_width(split)) {}

  Integer winner(const WinnerWalks& walks) {
    TableOutline left;
    TableOutline right;
    const Integer tables = walk(walks.left, left) + walk(walks.right, right);
    const long l = split_.train();
    const long first = std::max(left.first_row(split_), l - right.last_row(split_));
    const long last = std::min(left.last_row(split_), l - right.first_row(split_));
    return tables + probed_sum(first, last, 16, [&](long taken) {
             return product(left.slots(taken), right.slots(l - taken));
           });
  }

  /// The most that one thread's two tables hold.
  [[nodiscard]] Integer bytes() const { return 2 * 8 * most_slots_ * width_; }

 private:
  Integer walk(const Walk& steps, TableOutline& outline) {
    Integer cost = probed_sum(0, std::ssize(steps) - 1, 24, [&](long at) -> Integer {
      while (outline.passed <= at) outline.advance(steps[outline.passed]);
      const long first = outline.first_row(split_);
      const long last = outline.last_row(split_);
      const Integer slots = probed_sum(first, last, 12, [&](long n) { return outline.slots(n); });
      most_slots_ = std::max(most_slots_, slots);
      const Integer limbs = slots * std::min(width_, at / 64 + 1);
      return chain_step_cost + std::max(0L, last - first + 1) * chain_row_cost +
             limbs * chain_added_limb_cost;
    });
    while (outline.passed < std::ssize(steps)) outline.advance(steps[outline.passed]);
    return cost;
  }

  /// Toom-Cook multiplies a limbs by b <= a in about a sqrt(b) steps.
  [[nodiscard]] Integer product(long slots, long other_slots) const {
    const auto [fewer, more] = std::minmax(slots, other_slots);
    if (fewer == 0) return 0;
    return more *
           (sqrt(Integer(fewer * width_)) * width_ * chain_product_cost + chain_joined_slot_cost);
  }

  Split split_;
  long width_;
  Integer most_slots_;
};

struct ChainCost {
  Integer operations;
  /// Of one thread.
  Integer bytes;
};

/// Requires a chain without an obstacle.
ChainCost chain_cost(const ColumnChain& chain, Split split) {
  ChainCostModel model(split);
  // Each probe lists all the objects.
  const long probes = std::clamp(4'000'000 / split.objects(), 2L, 32L);
  const Integer picoseconds =
      probed_sum(0, static_cast<long>(chain.size()) - 1, probes, [&](long place) -> Integer {
        const auto walks = chain.walks(place);
        return split.objects() * chain_step_cost + (walks ? model.winner(*walks) : Integer(0));
      });
  return {picoseconds / 1000, model.bytes()};
}

}  // namespace

Forecast forecast_chain(const CountProblem& problem, const CountOptions& options) {
  const ColumnChain chain(problem);
  if (chain.obstacle()) return {.obstacle = chain.obstacle()};
  const auto [operations, bytes] = chain_cost(chain, problem.split);
  if (bytes <= options.limits.max_memory_bytes) return {operations};
  return {operations, past_memory("chain", options.limits.max_memory_bytes)};
}

Tally count_by_chain(const CountProblem& problem, const CountOptions& options) {
  const ColumnChain chain(problem);
  if (chain.obstacle()) throw InputError(*chain.obstacle());
  const auto bits = static_cast<long>(mpz_sizeinbase(problem.split.partitions().get_mpz_t(), 2));
  // The layout says from which end the chunks are numbered.
  const runs::Task task = count_task(problem, options.run, "chain", {chain.column(0)});
  const bool backwards = task.layout != runs::Numbers{chain.column(0)};
  runs::require_well_formed(!backwards ||
                            task.layout == runs::Numbers{chain.column(chain.size() - 1)});
  const RunControl fitting =
      with_threads_that_fit(options.run, chain_cost(chain, problem.split).bytes,
                            usable_memory(options.limits.max_memory_bytes));
  return count_chunks(problem, fitting, task, chain.size(), [&](const RunControl& run) {
    return std::make_unique<ChainWinnerCounter>(chain, backwards, problem.split, bits, run);
  });
}

}  // namespace overfit
