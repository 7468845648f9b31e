// The keys that follow a key, when the next object is skipped and when it is taken.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "counting/sweep/step.hpp"

namespace overfit::sweep {

class alignas(64) Brancher final : public Branching {
 public:
  explicit Brancher(const Step& step)
      : recurrence_(&step.recurrence),
        step_(&step),
        feasible_(step.recurrence.feasible(step.level)) {}

  /// The key of the empty prefix. Requires the step into level 0.
  [[nodiscard]] Child root(std::uint64_t& operations);
  [[nodiscard]] std::array<Child, 2> branch(Key key, Range taken,
                                            std::uint64_t& operations) override;

 private:
  /// Returns how many contenders err on the object.
  std::size_t load_error_counts(Key key);
  void load_rest(Key key);
  [[nodiscard]] std::int32_t distance(std::size_t a, std::size_t b) const;
  /// Whether b beats a on every completion, if a's potential is higher by `lead`.
  [[nodiscard]] bool beats(std::size_t b, std::size_t a, std::int32_t lead) const;

  void mark_dominated(std::size_t erring);
  void drop_beaten(std::int32_t took);
  void drop_trailing(std::int32_t reach);
  void drop_out_of_reach(Key key, Range taken, std::int32_t took);
  Child emit(Key key, std::int32_t took);

  const LawRecurrence* recurrence_;
  const Step* step_;
  Range feasible_;
  std::uint64_t operations_ = 0;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  // These have an element for each entry of the key; see DominanceTest.
  std::vector<std::uint32_t> error_counts_;
  std::vector<std::uint8_t> errs_;
  std::vector<std::int32_t> potentials_;
  std::vector<std::int32_t> scores_;
  std::vector<Lane> rest_;
  std::vector<std::uint32_t> minority_;
  std::vector<std::uint8_t> beaten_;
  std::vector<std::uint8_t> live_;
  std::array<std::vector<Entry>, 2> children_;
  /// At least the widest gap in the key.
  Entry widest_gap_ = 0;
};

}  // namespace overfit::sweep
