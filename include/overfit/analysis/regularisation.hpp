// L2 regularisation as Occam's razor: penalised ERM under a Gaussian prior on a grid of weights.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/analysis/occam.hpp"
#include "overfit/bounds/weight_grid.hpp"

namespace overfit {

struct RegularisationOptions {
  OccamOptions occam;
  CountOptions counting;
  /// The least probability that an estimate's interval holds the truth.
  Rational confidence = AnalysisOptions{}.confidence;
};

/// Penalised ERM under `Prior::gaussian` at one sigma. Values are estimates under `Engine::sample`.
struct SigmaResult {
  Rational sigma;
  Quantity ccv;
  Quantity mean_overfitting;
  /// q(a) for each column.
  std::vector<Quantity> chosen;
  /// The first of the columns that are chosen most often.
  std::size_t most_chosen = 0;
  OccamReport occam;
  Provenance provenance;
};

struct Regularisation {
  WeightGrid grid;
  Split split;
  /// Of pessimistic ERM on the whole matrix. Absent, with a note, if that count is past a limit.
  Quantity unpenalised_ccv;
  std::vector<SigmaResult> results;
  /// What was left out and why.
  std::vector<Note> notes;
};

/// Takes one count, and up to three for each sigma. Throws InputError if L is odd, since the rule
/// needs l = k, or if there is no sigma; and as `Prior::gaussian` and `analyze` do.
[[nodiscard]] Regularisation compare_sigmas(const WeightGrid& grid,
                                            const std::vector<Rational>& sigmas,
                                            const RegularisationOptions& options = {});

}  // namespace overfit
