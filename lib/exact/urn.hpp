// The terms of the hypergeometric law, each from its neighbour by a ratio of small numbers.
#pragma once

#include <algorithm>
#include <compare>
#include <utility>
#include <vector>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// Multiplies by `up` / `down`, where the result is known to be whole.
inline void rescale(Integer& value, long up, long down) {
  mpz_mul_ui(value.get_mpz_t(), value.get_mpz_t(), up);
  mpz_divexact_ui(value.get_mpz_t(), value.get_mpz_t(), down);
}

/// sum += a b, with no temporary.
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

/// C(n, 0), ..., C(n, min(n, last)).
[[nodiscard]] inline std::vector<Integer> binomial_row(long n, long last) {
  std::vector<Integer> row(std::min(n, last) + 1, 1);
  for (long j = 1; j < std::ssize(row); ++j) rescale(row[j] = row[j - 1], n - j + 1, j);
  return row;
}

/// So many of the objects are drawn, and i of those are marked.
struct Urn {
  long objects;
  long marked;
  long drawn;

  [[nodiscard]] long plain() const { return objects - marked; }
  /// The range of i. It is empty if there is no such draw.
  [[nodiscard]] long first() const { return std::max(0L, drawn - plain()); }
  [[nodiscard]] long last() const { return std::min(marked, drawn); }
  /// With the other objects marked, so that i becomes drawn - i.
  [[nodiscard]] Urn mirrored() const { return {objects, plain(), drawn}; }

  /// C(marked, i) C(plain, drawn - i).
  [[nodiscard]] Integer ways(long i) const {
    return binomial(marked, i) * binomial(plain(), drawn - i);
  }
  /// ways(i + 1) / ways(i), as a numerator and a denominator. Each is below (objects + 1)^2.
  template <typename Number = long>
  [[nodiscard]] std::pair<Number, Number> rise(long i) const {
    return {Number(marked - i) * Number(drawn - i),
            Number(i + 1) * Number(plain() - drawn + i + 1)};
  }

  friend auto operator<=>(const Urn&, const Urn&) = default;
};

/// Goes from term to term, up or down, until it leaves the range. For fewer than 2^31 objects.
class UrnWalk {
 public:
  /// Each term is multiplied by `scale`.
  UrnWalk(Urn urn, long start, const Integer& scale = 1) : urn_(urn), taken_(start) {
    if (!done()) ways_ = scale * urn.ways(start);
  }

  [[nodiscard]] bool done() const { return taken_ < urn_.first() || taken_ > urn_.last(); }
  /// i.
  [[nodiscard]] long taken() const { return taken_; }
  [[nodiscard]] const Integer& ways() const { return ways_; }

  void rise() {
    const auto [up, down] = urn_.rise(taken_++);
    rescale(ways_, up, down);
  }
  void fall() {
    const auto [down, up] = urn_.rise(--taken_);
    rescale(ways_, up, down);
  }

 private:
  Urn urn_;
  long taken_;
  Integer ways_;
};

/// Calls visit(i, scale ways(i)) over the range, by rising i.
template <typename Visit>
void for_each_draw(Urn urn, const Integer& scale, Visit visit) {
  for (UrnWalk walk(urn, urn.first(), scale); !walk.done(); walk.rise())
    visit(walk.taken(), walk.ways());
}

/// scale ways(i), for each i from 0 to the end of the range.
[[nodiscard]] inline std::vector<Integer> ways_by_marked(Urn urn, const Integer& scale = 1) {
  std::vector<Integer> terms(std::max(urn.last(), 0L) + 1);
  for_each_draw(urn, scale, [&](long i, const Integer& ways) { terms[i] = ways; });
  return terms;
}

}  // namespace overfit
