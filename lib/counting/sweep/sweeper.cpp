#include "counting/sweep/sweeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/parallel.hpp"
#include "core/work.hpp"
#include "counting/sweep/cost.hpp"
#include "counting/sweep/shard.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::sweep {
namespace {

/// A level smaller than this is done before another thread has started.
constexpr std::size_t bytes_for_a_worker = 32 << 10;
constexpr std::size_t longest_run = 256;

/// Holds children back, so that the cache misses of their lookups overlap.
class LookupBatch {
 public:
  LookupBatch(StateIndex& index, std::size_t worker) : index_(index), worker_(worker) {}

  void add(Key key, Word hash, Term& term) {
    index_.prefetch_slot(hash);
    pending_[count_++] = {entries_.size(), key.size(), hash, &term};
    entries_.insert(entries_.end(), key.begin(), key.end());
    if (count_ == pending_.size()) flush();
  }

  /// Returns the bytes of all the new states so far.
  std::size_t flush() {
    const std::span<const Lookup> pending(pending_.data(), count_);
    for (const Lookup& lookup : pending) index_.prefetch_state(lookup.hash);
    for (const auto& [start, size, hash, term] : pending) {
      if (index_.add(worker_, {&entries_[start], size}, hash, *term).is_new)
        bytes_ += state_bytes(size);
    }
    count_ = 0;
    entries_.clear();
    return bytes_;
  }

 private:
  struct Lookup {
    std::size_t start;
    std::size_t size;
    Word hash;
    Term* term;
  };

  StateIndex& index_;
  std::size_t worker_;
  std::array<Lookup, 24> pending_{};
  std::size_t count_ = 0;
  std::vector<Entry> entries_;
  std::size_t bytes_ = 0;
};

/// Starts the chain of cache misses from a state to its terms to their tables, a link at a time.
void prefetch_terms(std::span<State* const> coming) {
  constexpr std::size_t spacing = 3;
  if (coming.size() <= 4 * spacing) return;
  const auto terms = [&](std::size_t link) {
    return coming[link * spacing]->terms.load(std::memory_order_relaxed);
  };
  const auto prefetch_table = [](const Term* term) {
    __builtin_prefetch(term->table);
    __builtin_prefetch(term->table + 3);
  };
  __builtin_prefetch(coming[4 * spacing]);
  __builtin_prefetch(terms(3));
  __builtin_prefetch(terms(2)->next);
  prefetch_table(terms(2));
  if (const Term* const second = terms(1)->next; second != nullptr) {
    prefetch_table(second);
    __builtin_prefetch(second->next);
  }
}

}  // namespace

void Sweeper::for_each_run(
    std::size_t count, std::size_t workers, int half,
    const std::function<void(std::size_t, std::size_t, std::size_t)>& work) const {
  const RunControl& outer = options_->run;
  RunControl run{.threads = static_cast<long>(workers), .stop = outer.stop};
  if (outer.progress) {
    run.progress = [&](const Progress& part) { outer.progress({{}, (half + part.done) / 2}); };
  }
  const std::size_t length = std::clamp<std::size_t>(count / (32 * workers), 1, longest_run);
  for_each_chunk(run, {}, (count + length - 1) / length, [&](std::size_t worker, std::size_t i) {
    work(worker, i * length, std::min(count, (i + 1) * length));
  });
}

// The sum only grows while a level is built, so whether it passes the limit does not depend on
// the order of the additions.
void Sweeper::hold(std::size_t bytes, long level) {
  const std::size_t held = bytes_ += bytes;
  if (std::cmp_less_equal(with_slack(held), options_->limits.max_memory_bytes)) return;
  throw LimitError(
      past_memory(fmt::format("at object {} of {}, the count", level, recurrence_->depth()),
                  options_->limits.max_memory_bytes));
}

void Sweeper::add_tables(Level& level, std::size_t held_bytes) {
  const std::size_t limbs = recurrence_->limbs(level.number);
  const std::vector<State*>& states = level.states;
  const auto add = [&](std::size_t worker, std::size_t begin, std::size_t end) {
    TableAdder adder(recurrence_->feasible(level.number), limbs);
    std::size_t bytes = 0;
    std::uint64_t operations = 0;
    for (std::size_t i = begin; i < end; ++i) {
      prefetch_terms(std::span(states).subspan(i));
      const Term* const terms = states[i]->terms.load(std::memory_order_relaxed);
      const Table& head = adder.measure(terms);
      operations += table_operations(head, limbs);
      bytes += head.bytes();
      if (bytes > BlockPool::block_bytes) {
        check_stop(options_->run);
        hold(std::exchange(bytes, 0), level.number);
      }
      states[i]->table = adder.add(terms, level.arenas[worker]);
    }
    hold(bytes, level.number);
    operations_ += operations;
  };
  for_each_run(states.size(), level.arenas.size(), 1, add);
  level.bytes = bytes_ - held_bytes;
}

Level Sweeper::first_level() {
  std::uint64_t operations = 0;
  const std::vector<Root> roots = recurrence_->roots(operations);
  operations_ += operations;
  std::vector<Term> terms(roots.size());
  StateIndex index(terms.size(), 1, pool_);
  bytes_ = 0;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Key key = roots[i].key;
    terms[i] = {.table = unit_table(), .more_score = roots[i].score};
    if (index.add(0, key, hash_key(key), terms[i]).is_new) bytes_ += state_bytes(key.size());
  }
  Level level = std::move(index).release(0);
  add_tables(level, 0);
  return level;
}

Level Sweeper::advance(const Level& level) {
  const std::vector<State*>& states = level.states;
  const std::size_t workers = worker_count(options_->run, level.bytes / bytes_for_a_worker);
  bytes_ = level.bytes;
  std::vector<Term> terms(2 * states.size());
  StateIndex index(terms.size(), workers, pool_);
  const auto transition = recurrence_->transition(level.number + 1);
  operations_ += recurrence_->transition_operations(level.number + 1);
  std::vector<std::unique_ptr<Branching>> branchings(workers);
  const auto expand = [&](std::size_t worker, std::size_t begin, std::size_t end) {
    if (!branchings[worker]) branchings[worker] = transition->branching();
    Branching& branching = *branchings[worker];
    LookupBatch lookups(index, worker);
    std::uint64_t operations = 0;
    for (std::size_t i = begin; i < end; ++i) {
      check_stop(options_->run);
      if (i + 4 < end) __builtin_prefetch(states[i + 4]);
      if (i + 2 < end) __builtin_prefetch(states[i + 2]->table);
      const State& state = *states[i];
      const auto children = branching.branch(state.key(), state.table->taken, operations);
      for (const std::int32_t took : {0, 1}) {
        const auto& [key, more_score] = children[took];
        if (key.empty()) continue;
        Term& term = terms[2 * i + took];
        term = {.table = state.table, .more_score = more_score, .more_taken = took};
        const Word hash = key.data() == state.key().data() ? state.hash : hash_key(key);
        lookups.add(key, hash, term);
        operations += lookup_operations(key.size());
      }
    }
    hold(lookups.flush(), level.number + 1);
    operations_ += operations;
  };
  for_each_run(states.size(), workers, 0, expand);
  Level next = std::move(index).release(level.number + 1);
  add_tables(next, level.bytes);
  return next;
}

Level Sweeper::merge(long number, std::span<const std::string> shards) {
  Arena copies(pool_);
  std::vector<StoredState> stored;
  bytes_ = 0;
  for (const std::string& shard : shards) {
    hold(shard.size(), number);
    read_shard(shard, *recurrence_, number, copies, stored);
  }
  const std::size_t held_bytes = bytes_;
  std::vector<Term> terms(stored.size());
  StateIndex index(terms.size(), worker_count(options_->run, held_bytes / bytes_for_a_worker),
                   pool_);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const auto& [key, table] = stored[i];
    terms[i].table = table;
    if (index.add(0, key, hash_key(key), terms[i]).is_new) hold(state_bytes(key.size()), number);
  }
  Level level = std::move(index).release(number);
  add_tables(level, held_bytes);
  return level;
}

}  // namespace overfit::sweep
