#include "counting/sweep/level.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "overfit/exact/error.hpp"

namespace overfit::sweep {
namespace {

std::size_t record_bytes(std::size_t entries) {
  return sizeof(State) + (entries + 1) / 2 * sizeof(Word);
}

State* make_state(Key key, Word hash, std::size_t number, Arena& arena) {
  auto* const state = new (arena.allocate(record_bytes(key.size())))
      State{.hash = hash,
            .size = static_cast<std::uint32_t>(key.size()),
            .number = static_cast<std::uint32_t>(number)};
  std::uninitialized_copy(key.begin(), key.end(), reinterpret_cast<Entry*>(state + 1));
  return state;
}

}  // namespace

Word hash_key(Key key) {
  // The terms are independent, so that their multiplications overlap.
  Word sum = key.size() % 2 == 0 ? 0 : mix_bits(~Word{key.back()});
  for (std::size_t i = 0; i + 1 < key.size(); i += 2) {
    const Word product = (key[i] | Word{key[i + 1]} << 32U) * 0x9E3779B97F4A7C15;
    sum += (product ^ product >> 29U) * 0xBF58476D1CE4E5B9;
  }
  return mix_bits(sum);
}

std::size_t state_bytes(std::size_t entries) {
  return record_bytes(entries) + sizeof(Term) + 5 * sizeof(void*);
}

StateIndex::StateIndex(std::size_t most_states, std::size_t workers, BlockPool& pool) {
  if (most_states >= std::size_t{1} << 31U) throw LimitError("the sweep has over 2^30 states");
  slots_ = std::vector<std::atomic<State*>>(2 * most_states + 1);
  makers_.reserve(workers);
  for (std::size_t worker = 0; worker < workers; ++worker) makers_.push_back({Arena(pool), {}});
}

StateIndex::Found StateIndex::add(std::size_t worker, Key key, Word hash, Term& term) {
  Maker& maker = makers_[worker];
  State* made = nullptr;
  for (std::size_t slot = slot_of(hash);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
    State* state = slots_[slot].load(std::memory_order_acquire);
    if (state == nullptr) {
      if (made == nullptr) made = make_state(key, hash, maker.states.size(), maker.arena);
      term.next = nullptr;
      made->terms.store(&term, std::memory_order_relaxed);
      if (slots_[slot].compare_exchange_strong(state, made, std::memory_order_acq_rel)) {
        maker.states.push_back(made);
        return {made, true};
      }
    }
    if (state->hash == hash && std::ranges::equal(state->key(), key)) {
      // Nobody walks the list until the threads have been joined.
      term.next = state->terms.exchange(&term, std::memory_order_relaxed);
      return {state, false};
    }
  }
}

Level StateIndex::release(long number) && {
  slots_ = std::vector<std::atomic<State*>>();
  Level level{.number = number};
  std::size_t count = 0;
  for (const Maker& maker : makers_) count += maker.states.size();
  level.states.reserve(count);
  for (Maker& maker : makers_) {
    level.states.insert(level.states.end(), maker.states.begin(), maker.states.end());
    level.arenas.push_back(std::move(maker.arena));
  }
  makers_.clear();
  return level;
}

}  // namespace overfit::sweep
