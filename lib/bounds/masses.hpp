// A prior as the bounds see it: its distinct masses, at any precision.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bounds/classical/rare_tail.hpp"
#include "bounds/decide.hpp"
#include "core/ranking.hpp"
#include "overfit/bounds/prior.hpp"

namespace overfit {

/// A positive mass.
struct Mass {
  /// Absent only if the mass is irrational.
  std::optional<Rational> exact;
  /// ln(1 / p).
  Real surprise;

  [[nodiscard]] Enclosure enclosure(long bits = Enclosure::default_bits) const;
  /// sqrt(ln(3 / (2 eta p)) / l).
  [[nodiscard]] Enclosure penalty(long train, const Rational& eta,
                                  long bits = Enclosure::default_bits) const;
  /// l times the penalty. It refers to this mass, and is never whole, by Lindemann's theorem.
  [[nodiscard]] Real bias(long train, const Rational& eta) const;
  /// eta p. It refers to this mass.
  [[nodiscard]] RareLevel level(const Rational& eta) const;
};

struct Prior::Definition {
  std::string name;
  ErrorMatrix matrix;
  /// Pairwise different, the largest first.
  std::vector<Mass> masses;
  /// For each column; absent for a mass of 0.
  std::vector<std::optional<std::size_t>> mass_of;
};

/// Throws InputError unless the matrices have the same columns in the same order.
void check_prior_fits(const Prior& prior, const ErrorMatrix& matrix);

/// A column's place in a rule of the least s + bias.
struct BiasedColumn {
  std::size_t column;
  std::size_t bias;  ///< Its index among the biases.
};

/// The biases ascend strictly, and no two differ by a whole number, so columns tie only if they
/// share one. Such a tie goes to the column that is listed first.
[[nodiscard]] Ranking rank_by_biases(const std::vector<Real>& biases,
                                     std::vector<BiasedColumn> columns, Split split);

/// Puts the columns with the most errors first, and otherwise keeps their order.
void sort_pessimistically(std::vector<BiasedColumn>& columns, const ErrorMatrix& matrix);

}  // namespace overfit
