// What a check has found, as plain data that merges in any order.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "core/runs/bytes.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/quantity.hpp"
#include "verify/small_family.hpp"

namespace overfit::verify {

struct Case {
  /// The parameters, and what is compared.
  std::string text;
  /// These are for a case about a family; otherwise it has no columns.
  SmallFamily family;
  long train = 0;
  Rational eps;
};

/// L, D and the number of the chunk. Of two cases that are otherwise as good, the lower is kept.
using Rank = std::array<long, 3>;

/// One comparison: left <= right, or left = right.
struct Witness {
  Rank rank{};
  Case where;
  Rational left;
  Rational right;
  bool equality = false;
  /// The sides are ends of enclosures: those that settle the comparison.
  bool rounded = false;
};

struct Findings {
  std::uint64_t families = 0;
  std::uint64_t cases = 0;
  std::uint64_t undecided = 0;
  /// The largest and the least left / right among the inequalities that hold with left > 0. Those
  /// between word-sized counts are not considered for the least.
  std::optional<Witness> tightest;
  std::optional<Witness> loosest;
  std::optional<Witness> counterexample;

  /// Commutative and associative over the chunks of one stage, since their ranks differ.
  void merge(const Findings& other);
};

/// Whether a case with these sides and this rank takes the place of the one held.
[[nodiscard]] bool is_tighter(const Rational& left, const Rational& right, const Rank& rank,
                              const std::optional<Witness>& held);
[[nodiscard]] bool is_looser(const Rational& left, const Rational& right, const Rank& rank,
                             const std::optional<Witness>& held);

// Findings as bytes, for checkpoints and for other ranks.

void write_findings(runs::ByteWriter& out, const Findings& findings);
[[nodiscard]] Findings read_findings(runs::ByteReader& in);

// Decides the comparisons of one chunk exactly, and keeps its findings.

/// Called only for a case that is kept, so a case costs no text.
using Describe = std::function<Case()>;
/// A real number, enclosed at the given number of bits.
using Real = std::function<Enclosure(long bits)>;

class Judge {
 public:
  /// Enclosures start at the first precision. Past the last, a case is undecided.
  static constexpr long first_bits = 64;
  static constexpr long max_bits = 4096;

  explicit Judge(std::uint64_t chunk = 0) : rank_{0, 0, static_cast<long>(chunk)} {}

  /// L and D of the cases that follow.
  void set_size(long objects, long columns) { rank_ = {objects, columns, rank_[2]}; }

  /// left / scale <= right / scale. A case that is not kept allocates nothing.
  template <typename Where>
  void at_most(long left, long right, long scale, const Where& where) {
    if (passes_unnoticed(left, right)) return;
    if (left <= right) best_ = {left, right, rank_};
    at_most(ratio(left, scale), ratio(right, scale), std::cref(where));
  }

  /// left / scale = right / scale.
  template <typename Where>
  void equal(long left, long right, long scale, const Where& where) {
    if (left != right) return equal(ratio(left, scale), ratio(right, scale), std::cref(where));
    ++findings_.cases;
  }

  /// Counts the case, and returns true, if left <= right and it is not the tightest so far. `left`
  /// may be an upper limit for a value that is costly to find.
  [[nodiscard]] bool passes_unnoticed(long left, long right) {
    if (left > right) return false;
    if (left > 0) {
      const WideWord mine = WideWord{word(left)} * word(best_.right);
      const WideWord best = WideWord{word(right)} * word(best_.left);
      if (mine > best || (mine == best && rank_ < best_.rank)) return false;
    }
    ++findings_.cases;
    return true;
  }

  void at_most(const Rational& left, const Rational& right, const Describe& where);
  void equal(const Rational& left, const Rational& right, const Describe& where);
  void at_most(const Real& left, const Real& right, const Describe& where);

  /// floor(value); or nothing, and a case that is undecided.
  [[nodiscard]] std::optional<long> whole_part(const Real& value);

  void count_undecided();
  void count_family() { ++findings_.families; }
  void absorb(const Judge& other) { findings_.merge(other.findings_); }

  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  struct WordRatio {
    long left = 0;
    long right = 1;
    Rank rank{};
  };

  static std::uint64_t word(long positive) { return static_cast<std::uint64_t>(positive); }

  void record(const Rational& left, const Rational& right, bool rounded, const Describe& where);
  [[nodiscard]] bool wants_counterexample() const;

  Rank rank_;
  WordRatio best_;
  Findings findings_;
};

/// A rational as a Real.
[[nodiscard]] Real exactly(Rational value);

}  // namespace overfit::verify
