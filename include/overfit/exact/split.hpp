#pragma once

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// Named sizes, so that the arguments of a Split cannot be swapped in silence.
struct Objects {
  long count;
};
struct Train {
  long count;
};
struct Control {
  long count;
};

/// The sizes of a partition of L objects into l for training and k = L - l for control.
class Split {
 public:
  static constexpr long max_objects = 1'000'000'000'000'000'000;

  /// Both throw InputError unless l >= 1 and k >= 1, and LimitError if L > max_objects.
  Split(Objects objects, Train train);
  Split(Train train, Control control);

  [[nodiscard]] long objects() const { return train_ + control_; }
  [[nodiscard]] long train() const { return train_; }
  [[nodiscard]] long control() const { return control_; }

  /// C(L, l). Throws as `binomial` does.
  [[nodiscard]] Integer partitions() const;

  /// The overfitting delta = (m - s)/k - s/l of a classifier with m errors, s of them in training.
  [[nodiscard]] Rational overfitting(long errors, long train_errors) const;

  friend bool operator==(Split, Split) = default;

 private:
  long train_;
  long control_;
};

}  // namespace overfit
