#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"
#include "verify/findings.hpp"

namespace overfit::verify {

inline constexpr std::string_view verify_method = "verify";

/// All that fixes a stage's findings, and enough for another rank to make the stage. Checkpoints
/// hold a checksum of these values.
struct Recipe {
  enum class Kind { grid, families, random, climbing };

  std::string claim;
  Kind kind = Kind::grid;
  /// The grid's first size, or the number of objects.
  long size = 0;
  /// Of sizes, of columns at most, of random families or of climbs.
  long count = 0;
  std::uint64_t seed = 0;
};

/// From the subject of a task whose method is `verify_method`.
[[nodiscard]] Recipe read_recipe(std::string_view subject);

/// A part of a check, as numbered chunks. What a chunk finds depends on its number alone.
struct Stage {
  /// Unique within a run.
  std::string name;
  std::uint64_t chunks = 0;
  std::function<void(std::uint64_t chunk, Judge&)> check;
  Recipe recipe;
};

/// The merged findings of all chunks. Every claim and every conjecture runs through this.
[[nodiscard]] Findings run_stage(const Stage& stage, const RunControl& run);

}  // namespace overfit::verify
