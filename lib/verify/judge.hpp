// Decides the comparisons of one chunk exactly, and keeps its findings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "overfit/exact/enclosure.hpp"
#include "verify/findings.hpp"

namespace overfit::verify {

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
