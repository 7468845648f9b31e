// What the leading columns say for certain of the whole family's law. The questions are those of
// LawReader. An answer is absent if it needs a law that a single leading column lacks.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/law_reader.hpp"
#include "bounds/enclosed/rungs.hpp"

namespace overfit {

/// Refers to both arguments.
class LeadingReader {
 public:
  LeadingReader(const Analysis& analysis, const LeadingCount& count);

  [[nodiscard]] Quantity tail(const Rational& eps) const;
  [[nodiscard]] Quantity quantile(const Rational& eta) const;
  [[nodiscard]] Quantity probability(const std::function<bool(const Outcome&)>& happens) const;
  [[nodiscard]] std::vector<Quantity> choices(std::size_t groups,
                                              const LawReader::Grouping& group_of) const;

  [[nodiscard]] Quantity mean(const std::function<Rational(const Outcome&)>& value,
                              const Rational& least, const Rational& most) const;
  [[nodiscard]] Quantity mean(const std::function<Enclosure(std::size_t)>& value,
                              std::size_t groups, const LawReader::Grouping& group_of) const;
  [[nodiscard]] Quantity ccv() const;
  [[nodiscard]] Quantity mean_overfitting() const;
  [[nodiscard]] Quantity regret() const;

  [[nodiscard]] Quantity entropy() const;
  [[nodiscard]] Quantity effective_classifiers() const;

 private:
  /// The family's mean of a value in [least, most], from that of the leading columns.
  [[nodiscard]] Quantity widened(const Quantity& mean, const Rational& least,
                                 const Rational& most) const;

  const Analysis& analysis_;
  const LeadingCount& count_;
  /// Just one of these is there.
  std::optional<LawReader> leading_;
  std::optional<EnclosedRungs> single_;
  Rational width_;
};

}  // namespace overfit
