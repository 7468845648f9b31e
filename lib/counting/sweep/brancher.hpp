// The keys that follow a key, when the next object is skipped and when it is taken.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

struct Child {
  Key key;                      ///< Empty if no prefix can go this way and end with l objects.
  std::int32_t more_score = 0;  ///< By how much the least score rises.
};

/// One thread's working memory. What it returns lasts until its next call.
class Brancher {
 public:
  explicit Brancher(const Plan& plan) : plan_(&plan) {}

  /// The key of the empty prefix.
  [[nodiscard]] Child root();

  /// The children of a state whose prefixes took `taken` objects: skipping first, then taking.
  /// If the live contenders agree on the object, a child's key is `key` itself.
  [[nodiscard]] std::array<Child, 2> branch(long level, Key key, Range taken);

  /// The work done so far, in the units of Forecast.
  [[nodiscard]] std::uint64_t operations() const { return operations_; }

 private:
  /// The contenders that are right on the object, or those that err on it.
  struct Side {
    std::size_t size = 0;
    std::vector<std::int64_t> potentials;
    std::vector<std::int64_t> bounds;
    std::vector<Word> rest;
  };

  void load(Key key, long rest);
  void compare_sides(Key key);
  void compare_all(std::size_t taken);
  void keep_in_reach(long level, Range taken, std::size_t took);
  Child emit(Key key, std::size_t took);

  const Plan* plan_;
  std::uint64_t operations_ = 0;
  std::size_t size_ = 0;
  std::size_t words_ = 0;
  // These have an element for each entry of the key.
  std::vector<std::uint8_t> errs_;
  std::vector<std::int32_t> gaps_;
  std::vector<std::int32_t> rest_errors_;
  std::vector<Word> rest_;
  std::array<std::vector<std::uint8_t>, 2> live_;
  std::array<std::vector<Entry>, 2> children_;
  std::array<Side, 2> sides_;
};

}  // namespace overfit::sweep
