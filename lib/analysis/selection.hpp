// The work of the jobs `select` and `gaussian`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/analysis/select.hpp"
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

/// Throws InputError for any other name.
[[nodiscard]] SrmPenalty srm_penalty_named(std::string_view name);

/// Takes N + 1 counts, and `measure_capacity` of each level. Throws InputError if the levels are
/// not nested or the penalty's conditions fail, and as `count_outcomes` does.
[[nodiscard]] Selection select_level(const std::vector<Level>& levels, Split split,
                                     const SelectionOptions& options = {},
                                     const CountOptions& counting = {},
                                     const Rational& confidence = AnalysisOptions{}.confidence);

/// Takes one count, and up to three for each sigma, with the counting and the confidence of
/// `options`. Throws InputError if L is odd, since the rule needs l = k, or if there is no sigma;
/// and as `Prior::gaussian` and `analyze` do.
[[nodiscard]] Regularisation compare_sigmas(const WeightGrid& grid,
                                            const std::vector<Rational>& sigmas,
                                            AnalysisOptions options = {},
                                            const OccamOptions& occam = {});

}  // namespace overfit
