// Polynomials in l and k with whole coefficients, through FLINT.
#pragma once

#include <vector>

#include "exact/flint.hpp"
#include "overfit/formulas/formulas.hpp"
// After FLINT's base.
#include <flint/fmpz_mpoly.h>

namespace overfit {

class Polynomial {
 public:
  /// a l + b k + c.
  explicit Polynomial(long a = 0, long b = 0, long c = 0);
  Polynomial(Polynomial&& other) noexcept;
  Polynomial& operator=(Polynomial&& other) noexcept;
  ~Polynomial();

  /// Adds weight * other.
  void add(const Integer& weight, const Polynomial& other);
  [[nodiscard]] Polynomial operator*(const Polynomial& other) const;

  /// This over `scale` and the divisors, which must be distinct and linear, with 1 or 0 as the
  /// coefficients of l and k.
  [[nodiscard]] Formula over(const Integer& scale, const std::vector<Polynomial>& divisors) &&;

 private:
  /// Divides, if that leaves no remainder.
  bool take_out(const Polynomial& divisor);

  fmpz_mpoly_struct value_;
};

}  // namespace overfit
