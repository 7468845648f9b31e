// Structural risk minimisation (SRM; Vapnik and Chervonenkis, 1974), beside the truth.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/prior.hpp"
#include "overfit/core/data_set.hpp"
#include "overfit/families/families.hpp"

namespace overfit {

/// One of a list of nested families on the same objects: it holds every column of the one before.
struct Level {
  std::string name;
  ErrorMatrix matrix;
  /// A known upper limit on its capacity, which is taken on trust and spares a search.
  std::optional<long> capacity_at_most;
};

// Both throw InputError unless there is at least one level, and as their families do.

/// `linear_family` on the first 1, 2, ..., `levels` features, of which there must be that many.
[[nodiscard]] std::vector<Level> linear_levels(const DataSet& data, const std::string& positive,
                                               long levels, const LinearOptions& options = {});

/// `conjunction_family` of rank 1, 2, ..., `levels`, up to twice the number of features.
[[nodiscard]] std::vector<Level> conjunction_levels(const DataSet& data,
                                                    const std::string& positive, long levels,
                                                    const FamilyOptions& options = {});

/// Each of the N levels takes it at eta / N.
enum class SrmPenalty {
  capacity,  ///< `capacity_penalty`. Needs l = k.
  finite,    ///< `finite_penalty`. Needs l = k.
  serfling,  ///< `serfling_penalty`.
};

/// Throws InputError for any other name.
[[nodiscard]] SrmPenalty srm_penalty_named(std::string_view name);
[[nodiscard]] std::string_view srm_penalty_name(SrmPenalty penalty);

struct SelectionOptions {
  /// l; floor(L / 2) if absent.
  std::optional<long> train;
  Rational eta{1, 20};
  SrmPenalty penalty = SrmPenalty::capacity;
  CountOptions counting;
  /// The least probability that an estimate's interval holds the truth.
  Rational confidence = AnalysisOptions{}.confidence;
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

/// Takes N + 1 counts, and `measure_capacity` of each level. Throws InputError if the levels are
/// not nested or the penalty's conditions fail, and as `count_outcomes` does.
[[nodiscard]] Selection select_level(const std::vector<Level>& levels,
                                     const SelectionOptions& options = {});

// L2 regularisation as Occam's razor: penalised ERM under a Gaussian prior on a grid of weights.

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
