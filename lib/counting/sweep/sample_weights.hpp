// How many states of the real run each state of a sample stands for.
//
// Two prefixes that would merge are seldom both in a sample, so its plain weights would count
// prefixes and not states. Two corrections allow for the merges that are not seen.
#pragma once

#include <cstddef>
#include <vector>

#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

/// The draws that the states of a sample and their ancestors have survived. Line 0 has had none.
class DrawTree {
 public:
  /// The line that goes on from `line` after a draw with this chance.
  [[nodiscard]] std::size_t survive(std::size_t line, double chance);

  /// The greater of the chances that the two lines have survived since they parted.
  [[nodiscard]] double chance_apart(std::size_t one, std::size_t other) const;

 private:
  struct Draw {
    std::size_t before;
    double chance;
  };
  std::vector<Draw> draws_{{0, 1}};
};

struct SampledState {
  double weight = 1;
  std::size_t line = 0;
  /// Another prefix most likely has the same key, whether it is in the sample or not.
  bool is_duplicate = false;
};

/// Those of one level, by State::number.
class SampleWeights {
 public:
  /// Starts with the empty prefix if `with_root`. The arguments must outlive it.
  SampleWeights(const Plan& plan, const DrawTree& draw_tree, bool with_root);

  [[nodiscard]] SampledState& operator[](std::size_t number) { return states_[number]; }

  /// Notes that a state of `earlier` leads to `child`, which may be the next new number. `key` is
  /// the child's, or empty if its contenders agree on the object, whose bit in the planes is given.
  void add(std::size_t child, const SampleWeights& earlier, std::size_t parent, Key key,
           std::size_t bit, bool took);

  /// Corrects the weights, once the level is whole.
  void allow_for_unseen_merges();

 private:
  bool forget_idle_decisions(Key key);

  const Plan* plan_;
  const DrawTree* draw_tree_;
  std::vector<SampledState> states_;
  /// For each state and word, the objects that all its prefixes skipped, then those that all took.
  std::vector<Word> decided_;
  /// The same for the way that is being added.
  std::vector<Word> way_;
  double unseen_merges_ = 0;
};

}  // namespace overfit::sweep
