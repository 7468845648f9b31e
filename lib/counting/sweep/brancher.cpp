// With the potential 2 score + errors to come, b beats a on every completion exactly if
//   potential(b) + distance(a, b) < potential(a),
// where the distance counts the objects to come on which they differ. Priority rides below.
#include "counting/sweep/brancher.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace overfit::sweep {
namespace {
constexpr int priority_bits = 24;
constexpr std::size_t largest_exact_key = 6000;
constexpr std::size_t leaders_of_large_key = 64;
}  // namespace

void Brancher::load(Key key, long rest) {
  size_ = key.size();
  words_ = std::max<std::size_t>(1, words_for(rest));
  if (gaps_.size() < size_) {
    gaps_.resize(size_);
    rest_errors_.resize(size_);
    for (auto& live : live_) live.resize(size_);
    for (auto& child : children_) child.resize(size_);
  }
  if (rest_.size() < size_ * words_) rest_.resize(size_ * words_);
  const Entry mask = plan_->index_mask();
  const unsigned shift = plan_->index_bits();
  const std::size_t size = size_;
  for (std::size_t i = 0; i < size; ++i) gaps_[i] = static_cast<std::int32_t>(key[i] >> shift);
  std::fill_n(rest_errors_.begin(), size, 0);
  for (std::size_t w = 0; w < words_; ++w) {
    const Word* const plane = plan_->plane(w);
    const Word to_come = low_bits(rest - w * word_bits);
    for (std::size_t i = 0; i < size; ++i) {
      const Word bits = plane[key[i] & mask] & to_come;
      rest_[w * size + i] = bits;
      rest_errors_[i] += std::popcount(bits);
    }
  }
  for (auto& live : live_) std::fill_n(live.begin(), size, 1);
  operations_ += size * (4 + words_);
}

void Brancher::compare_sides(Key /*key*/) {
  const std::size_t size = size_;
  const std::int64_t priority = plan_->random_ties() ? 0 : 1;
  for (Side& side : sides_) {
    side.size = 0;
    if (side.potentials.size() < size) side.potentials.resize(size), side.bounds.resize(size);
    if (side.rest.size() < size * words_) side.rest.resize(size * words_);
  }
  for (std::size_t i = 0; i < size; ++i) {
    Side& side = sides_[errs_[i]];
    const std::size_t at = side.size++;
    side.potentials[at] =
        (std::int64_t{2 * gaps_[i] + rest_errors_[i]} << priority_bits) + priority * i;
    side.bounds[at] = std::numeric_limits<std::int64_t>::max();
    for (std::size_t w = 0; w < words_; ++w) side.rest[at * words_ + w] = rest_[w * size + i];
  }
  const std::size_t few = sides_[0].size < sides_[1].size ? 0 : 1;
  Side& outer = sides_[few];
  Side& inner = sides_[1 - few];
  const auto run = [&](auto words) {
    const std::size_t count = inner.size;
    for (std::size_t a = 0; a < outer.size; ++a) {
      std::int64_t bound = outer.bounds[a];
      const std::int64_t own = outer.potentials[a];
      for (std::size_t b = 0; b < count; ++b) {
        std::int64_t distance = 0;
        for (std::size_t w = 0; w < words; ++w) {
          distance += std::popcount(outer.rest[a * words + w] ^ inner.rest[b * words + w]);
        }
        distance <<= priority_bits;
        bound = std::min(bound, inner.potentials[b] + distance);
        inner.bounds[b] = std::min(inner.bounds[b], own + distance);
      }
      outer.bounds[a] = bound;
    }
  };
  if (words_ == 1) {
    run(std::integral_constant<std::size_t, 1>{});
  } else {
    run(words_);
  }
  operations_ += outer.size * inner.size * words_;
  std::array<std::size_t, 2> at{};
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t errs = errs_[i];
    const Side& side = sides_[errs];
    const std::size_t j = at[errs]++;
    live_[errs][i] = side.bounds[j] >=
                     side.potentials[j] + (static_cast<std::int64_t>(2 * errs) << priority_bits);
  }
}

void Brancher::compare_all(std::size_t took) {
  std::vector<std::pair<long, std::size_t>> by_potential;
  for (std::size_t i = 0; i < size_; ++i) {
    if (live_[took][i] == 0) continue;
    by_potential.emplace_back(2 * (gaps_[i] + took * errs_[i]) + rest_errors_[i], i);
  }
  std::ranges::sort(by_potential);
  operations_ += 60 * by_potential.size();
  const auto pass = [&](std::size_t most_leaders) {
    std::vector<std::pair<long, std::size_t>> leaders;
    std::erase_if(by_potential, [&](const auto& own) {
      const auto [potential, a] = own;
      for (const auto& [other, b] : leaders) {
        long bound = other;
        for (std::size_t w = 0; w < words_; ++w) {
          bound += std::popcount(rest_[w * size_ + a] ^ rest_[w * size_ + b]);
        }
        operations_ += words_;
        if (bound < potential || (bound == potential && b < a && !plan_->random_ties())) {
          live_[took][a] = 0;
          return true;
        }
      }
      if (leaders.size() < most_leaders) leaders.push_back(own);
      return false;
    });
  };
  pass(leaders_of_large_key);
  if (by_potential.size() <= largest_exact_key) pass(largest_exact_key);
}

void Brancher::keep_in_reach(long level, Range taken, std::size_t took) {
  const std::int64_t priority = plan_->random_ties() ? 0 : 1;
  const std::int64_t to_take =
      std::min(plan_->split().train() - taken.least, plan_->depth() - level);
  const std::int64_t to_skip = plan_->split().control() - (level - taken.most);
  const auto now = [&](std::size_t i) {
    return (static_cast<std::int64_t>(gaps_[i] + took * errs_[i]) << priority_bits) +
           priority * static_cast<std::int64_t>(i);
  };
  const auto with_all = [&](std::size_t i) {
    return now(i) + (std::int64_t{rest_errors_[i]} << priority_bits);
  };
  std::int64_t best_now = now(0);
  std::int64_t best_with_all = with_all(0);
  for (std::size_t i = 1; i < size_; ++i) {
    best_now = std::min(best_now, now(i));
    best_with_all = std::min(best_with_all, with_all(i));
  }
  best_now += to_take << priority_bits;
  best_with_all += to_skip << priority_bits;
  for (std::size_t i = 0; i < size_; ++i) {
    if (now(i) > best_now || with_all(i) > best_with_all) live_[took][i] = 0;
  }
}

Child Brancher::emit(Key key, std::size_t took) {
  Entry* const child = children_[took].data();
  const unsigned shift = plan_->index_bits();
  std::size_t size = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    child[size] = key[i] + (static_cast<Entry>(took * errs_[i]) << shift);
    size += live_[took][i];
  }
  const Entry least = *std::min_element(child, child + size) >> shift;
  for (std::size_t i = 0; i < size; ++i) child[i] -= least << shift;
  return {{child, size}, static_cast<std::int32_t>(least)};
}

Child Brancher::root() {
  std::vector<Entry> key;
  for (std::size_t index = 0; index < plan_->contenders().size(); ++index) {
    const long handicap = plan_->contenders()[index].handicap;
    if (handicap > plan_->depth()) continue;
    key.push_back(static_cast<Entry>(handicap << plan_->index_bits() | index));
  }
  errs_.assign(key.size(), 0);
  load(key, plan_->depth());
  keep_in_reach(0, {0, 0}, 0);
  compare_all(0);
  return emit(key, 0);
}

std::array<Child, 2> Brancher::branch(long level, Key key, Range taken) {
  const long rest = plan_->depth() - level - 1;
  const Word* const plane = plan_->plane(rest / word_bits);
  const Entry mask = plan_->index_mask();
  if (errs_.size() < key.size()) errs_.resize(key.size());
  std::uint8_t* const errs = errs_.data();
  std::size_t erring = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    erring += errs[i] = plane[key[i] & mask] >> rest % word_bits & 1U;
  }
  operations_ += key.size();
  const bool agree = erring == 0 || erring == key.size();
  const bool large = key.size() > largest_exact_key;
  if (!agree) {
    load(key, rest);
    if (!large) compare_sides(key);
  }
  std::array<Child, 2> children;
  for (const std::int32_t took : {0, 1}) {
    const Range reached = taken.shifted(took).within(plan_->feasible(level + 1));
    if (reached.empty()) continue;
    if (agree) {
      children[took] = {key, erring == 0 ? 0 : took};
      continue;
    }
    keep_in_reach(level + 1, reached, took);
    if (large) compare_all(took);
    children[took] = emit(key, took);
  }
  return children;
}

}  // namespace overfit::sweep
