// The ground truth on at most 12 objects: every partition is visited, straight from the
// definitions, in word-sized integers. It shares no code with the library's engines.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <vector>

#include "overfit/core/outcome_law.hpp"
#include "proofs/claim.hpp"

namespace overfit::proofs {

using verify::Columns;
using verify::Mask;
using verify::SmallFamily;

inline constexpr long most_objects = SearchOptions::max_objects;

[[nodiscard]] inline long size_of(Mask set) { return std::popcount(set); }

/// A count of partitions for each attainable eps.
using Curve = std::array<long, 28>;

/// One split, with all that does not depend on the family.
struct Partitions {
  explicit Partitions(Split sizes);

  Split split;
  long objects;
  long train;
  long control;
  /// N = C(L, l), and the training sets.
  long count;
  std::vector<Mask> training_sets;
  /// The values of delta from 0 up.
  std::vector<Rational> eps;
  /// A column with m errors, t in training, overfits at the first reach[m][t] values of eps.
  std::array<std::array<std::size_t, most_objects + 1>, most_objects + 1> reach{};
  /// threshold[m][e] = floor(l (m - eps k) / L).
  std::array<Curve, most_objects + 1> threshold{};
  /// single[m][e] = N H(m, eps), by enumeration.
  std::array<Curve, most_objects + 1> single{};
};

/// For l = 1, ..., L - 1.
[[nodiscard]] const std::vector<Partitions>& splits_of(long objects);

enum class Learner { optimistic, first, random, pessimistic, discrepancy };

[[nodiscard]] Rule rule_of(Learner learner);

/// The least common multiple of 1, ..., 33: any tie in a SmallFamily divides it.
inline constexpr long tie_scale = 144'403'552'893'600;

/// What a learner does, summed over the partitions. For random ties all is times `tie_scale`, and
/// there must be at most 32 columns.
struct Learned {
  Curve overfits{};
  /// N k CCV.
  long control_errors = 0;
  /// N q(a), for the first 32 columns.
  std::array<long, SmallFamily::max_columns> chosen{};
};

[[nodiscard]] Learned learn(Columns columns, const Partitions& on, Learner learner);

/// The partitions on which some column overfits.
[[nodiscard]] Curve uniform_counts(Columns columns, const Partitions& on);

/// R for each eps, on any number of columns.
[[nodiscard]] std::vector<Rational> true_curve(Columns columns, const Partitions& on,
                                               Learner learner);

/// One family on one split, and the judge of its cases.
struct Trial {
  const SmallFamily& family;
  const Partitions& on;
  /// Whether to call the library too.
  bool thorough;
  Judge& judge;

  [[nodiscard]] Learned learn(Learner learner) const {
    return proofs::learn(family.columns(), on, learner);
  }
  [[nodiscard]] Curve uniform() const { return uniform_counts(family.columns(), on); }

  static constexpr std::size_t no_eps = std::numeric_limits<std::size_t>::max();
  [[nodiscard]] Case describe(const char* what, std::size_t e) const;
  [[nodiscard]] auto at(const char* what, std::size_t e = no_eps) const {
    return [this, what, e] { return describe(what, e); };
  }

  // These compare at every eps. The counts are over N times `scale`.
  void at_most(const Curve& left, const Curve& right, const char* what, long scale = 1) const;
  void equal(const Curve& left, const Curve& right, const char* what, long scale = 1) const;
  void equal(const std::vector<Rational>& left, const Curve& right, const char* what,
             long scale = 1) const;
};

[[nodiscard]] Curve times(Curve curve, long factor);

/// Runs the check for every l.
[[nodiscard]] FamilyCheck on_every_split(std::function<void(const Trial&)> check);

}  // namespace overfit::proofs
