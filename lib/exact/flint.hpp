// The one place that includes FLINT's base and Arb. FLINT defines the macros `ulong` and `slong`,
// and aborts on bad input: keep it out of public headers, and check arguments before a call.
#pragma once

// FLINT declares its GMP and MPFR conversions only if their headers came first.
#include <gmpxx.h>
#include <mpfr.h>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#if __FLINT_VERSION >= 3
#include <flint/arb.h>
#else
#include <arb.h>
#endif

#include <optional>
#include <utility>

#include "overfit/exact/quantity.hpp"

namespace overfit {

/// Owns one FLINT value, and converts to the pointer that FLINT's functions take.
template <typename Struct, void (*init)(Struct*), void (*clear)(Struct*)>
class FlintValue {
 public:
  FlintValue() { init(&value_); }
  FlintValue(const FlintValue&) = delete;
  FlintValue& operator=(const FlintValue&) = delete;
  ~FlintValue() { clear(&value_); }

  // NOLINTBEGIN(google-explicit-constructor)
  operator Struct*() { return &value_; }
  operator const Struct*() const { return &value_; }
  // NOLINTEND(google-explicit-constructor)
  Struct* operator->() { return &value_; }
  const Struct* operator->() const { return &value_; }

 private:
  Struct value_;
};

// FLINT's own functions are static inline, which would give each unit a type of its own.
namespace flint_lifetime {
inline void init(fmpz* x) { fmpz_init(x); }
inline void clear(fmpz* x) { fmpz_clear(x); }
inline void init(fmpq* x) { fmpq_init(x); }
inline void clear(fmpq* x) { fmpq_clear(x); }
inline void init(arf_struct* x) { arf_init(x); }
inline void clear(arf_struct* x) { arf_clear(x); }
inline void init(arb_struct* x) { arb_init(x); }
inline void clear(arb_struct* x) { arb_clear(x); }
}  // namespace flint_lifetime

using Fmpz = FlintValue<fmpz, flint_lifetime::init, flint_lifetime::clear>;
using Fmpq = FlintValue<fmpq, flint_lifetime::init, flint_lifetime::clear>;
using Arf = FlintValue<arf_struct, flint_lifetime::init, flint_lifetime::clear>;
using Arb = FlintValue<arb_struct, flint_lifetime::init, flint_lifetime::clear>;

struct Enclosure::Ball {
  Arb value;
  long bits = Enclosure::default_bits;
  /// From `between`. A midpoint and a radius would lose an end that is near 0.
  std::optional<std::pair<Rational, Rational>> ends;
};

[[nodiscard]] inline Integer to_integer(const fmpz* value) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), value);
  return result;
}

}  // namespace overfit
