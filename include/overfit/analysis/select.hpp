// Structural risk minimisation (SRM; Vapnik and Chervonenkis, 1974), beside the truth.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/prior.hpp"

namespace overfit {

/// Each of the N levels takes it at eta / N.
enum class SrmPenalty {
  capacity,  ///< `capacity_penalty`. Needs l = k.
  finite,    ///< `finite_penalty`. Needs l = k.
  serfling,  ///< `serfling_penalty`.
};

[[nodiscard]] std::string_view srm_penalty_name(SrmPenalty penalty);

struct SelectionOptions {
  Rational eta = OccamOptions{}.eta;
  SrmPenalty penalty = SrmPenalty::capacity;
};

/// Pessimistic ERM within one level. Means and probabilities are estimates under `Engine::sample`.
struct LevelResult {
  std::string name;
  std::size_t classifiers = 0;
  /// On these L objects. It is an upper limit unless `capacity_is_exact`.
  long capacity = 0;
  bool capacity_is_exact = true;
  Quantity train_error;  ///< The mean of the least training error rate.
  Quantity penalty;
  Quantity ccv;
  Quantity picked;  ///< The probability that SRM picks this level.
};

struct Selection {
  Split split;
  SelectionOptions options;
  std::vector<LevelResult> levels;
  /// The law of SRM as a learning rule, on the last level's matrix. It picks the first level with
  /// the least training error rate plus penalty, and there a column by pessimistic ERM.
  OutcomeLaw law;
  Quantity ccv;  ///< Of SRM.
  /// Indices from 0: the first level with the least CCV, and the first that SRM picks most often.
  /// Under sampling, they are those of the sample.
  std::size_t best_level = 0;
  std::size_t most_picked_level = 0;
};

// L2 regularisation as Occam's razor: penalised ERM under a Gaussian prior on a grid of weights.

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

}  // namespace overfit
