#include "verify/findings.hpp"

namespace overfit::verify {
namespace {

bool displaces(int direction, const Rational& left, const Rational& right, const Rank& rank,
               const std::optional<Witness>& held) {
  if (!held) return true;
  const int order = sgn(Rational(left * held->right - held->left * right));
  return order == 0 ? rank < held->rank : order == direction;
}

}  // namespace

bool is_tighter(const Rational& left, const Rational& right, const Rank& rank,
                const std::optional<Witness>& held) {
  return displaces(1, left, right, rank, held);
}

bool is_looser(const Rational& left, const Rational& right, const Rank& rank,
               const std::optional<Witness>& held) {
  return displaces(-1, left, right, rank, held);
}

void Findings::merge(const Findings& other) {
  families += other.families;
  cases += other.cases;
  undecided += other.undecided;
  if (const auto& w = other.tightest; w && is_tighter(w->left, w->right, w->rank, tightest)) {
    tightest = w;
  }
  if (const auto& w = other.loosest; w && is_looser(w->left, w->right, w->rank, loosest)) {
    loosest = w;
  }
  if (const auto& w = other.counterexample;
      w && (!counterexample || w->rank < counterexample->rank)) {
    counterexample = w;
  }
}

}  // namespace overfit::verify
