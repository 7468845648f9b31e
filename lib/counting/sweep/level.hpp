// The states of one level, and how the next level is put together.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "counting/sweep/arena.hpp"
#include "counting/sweep/law_recurrence.hpp"
#include "counting/sweep/table.hpp"

namespace overfit::sweep {

/// All prefixes with one key. The key's entries follow it in memory.
struct State {
  Word hash = 0;
  /// What adds up to the table. Valid only while the level is built.
  std::atomic<const Term*> terms = nullptr;
  const Table* table = nullptr;
  std::uint32_t size = 0;
  /// How many states its thread had made before it.
  std::uint32_t number = 0;

  [[nodiscard]] Key key() const { return {reinterpret_cast<const Entry*>(this + 1), size}; }
};

[[nodiscard]] Word hash_key(Key key);

/// What a state takes apart from its table: itself, and its share of the lists and of the index.
[[nodiscard]] std::size_t state_bytes(std::size_t entries);

/// All there is to a sweep between two objects. A state with one live contender stays among the
/// others, so nothing is tallied before the end. The order of the states means nothing.
struct Level {
  long number = 0;
  std::vector<State*> states;
  std::vector<Arena> arenas;
  /// Of the states and their tables. It does not depend on the number of threads.
  std::size_t bytes = 0;
};

/// Finds the state of each key, for several threads at once.
class StateIndex {
 public:
  struct Found {
    State* state;
    bool is_new;
  };

  /// For at most `most_states` distinct keys.
  StateIndex(std::size_t most_states, std::size_t workers, BlockPool& pool);

  /// The two cache misses of `add`, to be started in this order some time before it.
  void prefetch_slot(Word hash) const { __builtin_prefetch(&slots_[slot_of(hash)]); }
  void prefetch_state(Word hash) const {
    const State* const state = slots_[slot_of(hash)].load(std::memory_order_relaxed);
    if (state == nullptr) return;
    __builtin_prefetch(state);
    __builtin_prefetch(state + 2);
  }

  /// Links `term` into the state of `key`. The term must last until the tables are added.
  Found add(std::size_t worker, Key key, Word hash, Term& term);

  /// The states, still without tables, and an arena for each worker.
  [[nodiscard]] Level release(long number) &&;

 private:
  struct alignas(64) Maker {
    Arena arena;
    std::vector<State*> states;
  };

  [[nodiscard]] std::size_t slot_of(Word hash) const {
    return (hash >> 32U) * slots_.size() >> 32U;
  }

  std::vector<std::atomic<State*>> slots_;
  std::vector<Maker> makers_;
};

}  // namespace overfit::sweep
