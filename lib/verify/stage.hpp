#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "overfit/core/run_control.hpp"
#include "verify/judge.hpp"

namespace overfit::verify {

/// A part of a check, as numbered chunks. What a chunk finds depends on its number alone.
struct Stage {
  /// Unique within a run.
  std::string name;
  std::uint64_t chunks = 0;
  std::function<void(std::uint64_t chunk, Judge&)> check;
};

/// The merged findings of all chunks. Every claim and every conjecture runs through this.
[[nodiscard]] Findings run_stage(const Stage& stage, const RunControl& run);

}  // namespace overfit::verify
