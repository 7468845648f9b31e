// The slow twin of the combinatorial bounds: each formula as it is written, on sets of up to 32
// objects. Results are counts of partitions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reference {

class LiteralBounds {
 public:
  LiteralBounds(const ErrorMatrix& errors, Split split, Rational eps);

  /// Any bound but "cluster" and "minimal".
  [[nodiscard]] Rational bound(const std::string& name) const;

  /// A column's term in "sc", "connectivity", "expansion", "sources", "rival" or "hasse".
  [[nodiscard]] Integer term(const std::string& name, std::size_t column) const;

  /// A column's terms in the forms of "sc" or "hasse" for CCV, and for q(a) under pessimistic ERM.
  [[nodiscard]] Integer control_errors(const std::string& name, std::size_t column) const;
  [[nodiscard]] Integer chosen(const std::string& name, std::size_t column) const;

  /// min(box, ball).
  [[nodiscard]] Integer cover(const std::vector<std::size_t>& members, std::size_t centre) const;

  [[nodiscard]] std::vector<std::size_t> minimal_columns() const;

 private:
  using Set = std::uint32_t;

  /// C(n, l - v) ways to fill training, for each of `ways[v]` choices among the pinned objects.
  struct Pins {
    long free_objects;
    std::vector<Integer> ways;
  };

  [[nodiscard]] long threshold(long errors) const;
  [[nodiscard]] Set up(Set a) const;
  [[nodiscard]] Set down(Set a) const;
  [[nodiscard]] Set inferior(Set a) const;
  [[nodiscard]] Integer tail(long m, long u, long r) const;
  [[nodiscard]] Integer against_source(Set a, Set c) const;
  [[nodiscard]] Integer against_rival(Set a, Set c) const;
  [[nodiscard]] Pins pins(const std::string& name, Set a) const;
  [[nodiscard]] Integer joint(Set a, Set b, long most_a, long most_b) const;
  [[nodiscard]] Integer anchor() const;
  [[nodiscard]] Rational from_pairs(const std::string& name, bool for_erm) const;

  std::vector<Set> columns_;
  long objects_;
  long train_;
  Rational eps_;
};

}  // namespace overfit::reference
