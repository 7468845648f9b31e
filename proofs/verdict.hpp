#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "core/runs/task.hpp"
#include "io/write/document.hpp"
#include "proofs/claim.hpp"

namespace overfit::proofs {

struct Verdict {
  const Claim* claim = nullptr;
  verify::Findings findings;
  /// What was covered, in words.
  std::string range;
  /// How many families were visited at `SearchOptions::objects`.
  std::uint64_t families = 0;

  [[nodiscard]] bool refuted() const { return findings.counterexample.has_value(); }
  [[nodiscard]] bool holds() const {
    return !refuted() && findings.undecided == 0 && findings.cases > 0;
  }
  [[nodiscard]] bool as_expected() const { return claim->expected ? holds() : refuted(); }
};

/// The options' sizes limit only the claims about families, and a false one of these is followed to
/// at least 4 objects. The search for a false claim ends at the first size that refutes it.
[[nodiscard]] Verdict check_claim(const Claim& claim, const SearchOptions& options,
                                  const RunControl& run = {});

/// Throws InputError if the checkpoint, if any, is of other claims or options. No claims stands for
/// the whole catalogue, which a later release may have added to.
void name_job(const std::vector<const Claim*>& claims, const SearchOptions& options,
              const RunControl& run);

/// A helping rank's part of a check, for `Cluster::serve`.
void help_verify(const runs::Task& task, const RunControl& run);

// Each document refers to its argument.
[[nodiscard]] Document describe(const std::vector<Verdict>& verdicts, long objects);
[[nodiscard]] Document describe(const std::vector<const Claim*>& claims);

}  // namespace overfit::proofs
