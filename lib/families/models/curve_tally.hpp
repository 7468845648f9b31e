#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "overfit/families/model.hpp"

namespace overfit::models {

/// What a formula will do, in operations on numbers of L bits.
struct Effort {
  double steps = 0;             ///< Additions, and products with a small number.
  double products = 0;          ///< Products of two large numbers.
  double denominator_bits = 0;  ///< The size of the common denominator under random ties.
};

/// Sums partitions by the eps that they reach. The law of (errors, training errors) has O(L^2)
/// entries of L bits, so it streams through here and is never stored.
class CurveTally {
 public:
  CurveTally(Split split, const std::vector<Rational>& eps, const ClosedFormOptions& options);

  [[nodiscard]] Split split() const { return split_; }

  /// The distinct ceil(eps l k), ascending: delta >= eps where l m - L t reaches the bar.
  [[nodiscard]] const std::vector<long>& bars() const { return bars_; }
  /// The most training errors with which a column reaches the bar, or -1.
  [[nodiscard]] long most_train_errors(long bar, long errors) const;

  /// Throws LimitError if the effort is past the limit. Call it before the work.
  void afford(const Effort& effort) const;
  /// Reports progress, and throws Interrupted after a stop.
  void progress(long done, long total) const;
  /// Calls work(i) for each i below `count`, on the job's threads. The tally itself has no lock.
  void in_parallel(long count, const std::function<void(long)>& work) const;
  void check_stop() const;

  /// On `weight` partitions the chosen column has these errors in all, and in training.
  void add(long errors, long train_errors, const Integer& weight);
  /// add(least_errors + e, t, by_excess[e] by_train_errors[t]) for every e and t.
  void add_independent(long least_errors, const std::vector<Integer>& by_excess,
                       const std::vector<Integer>& by_train_errors);
  /// For a formula that gives only the curve: the partitions that reach each bar.
  void add_curve(const std::vector<Integer>& reaching);

  /// Divides all that was added since the last such call.
  void divide(const Integer& denominator);

  [[nodiscard]] ClosedForm finish(const std::string& rule) &&;

 private:
  /// Numerators over one denominator. Entry b sums the weights that reach just the first b bars;
  /// the last two sum weight times errors, and weight times training errors.
  struct Sums {
    std::vector<Integer> numerators;
    Integer denominator = 1;
    long merged = 1;
  };

  [[nodiscard]] long bar_of(const Rational& eps) const;
  void add_reaching(std::size_t index, const Integer& weight);
  void merge_last_two();

  Split split_;
  const std::vector<Rational>& eps_;
  const ClosedFormOptions& options_;
  std::vector<long> bars_;
  std::vector<Integer> open_;
  std::vector<Sums> divided_;
  bool has_means_ = true;
};

}  // namespace overfit::models
