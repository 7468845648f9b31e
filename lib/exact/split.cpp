#include "overfit/exact/split.hpp"

#include <fmt/core.h>

#include "overfit/exact/error.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit {
namespace {

Control control_of(Objects objects, Train train) {
  if (objects.count < 2) {
    throw InputError(fmt::format("a split needs at least 2 objects, not {}", objects.count));
  }
  if (train.count < 1 || train.count >= objects.count) {
    throw InputError(fmt::format("the training size is {}; with {} objects it must be from 1 to {}",
                                 train.count, objects.count, objects.count - 1));
  }
  return {objects.count - train.count};
}

}  // namespace

Split::Split(Objects objects, Train train) : Split(train, control_of(objects, train)) {}

Split::Split(Train train, Control control) : train_(train.count), control_(control.count) {
  if (train_ < 1 || control_ < 1) {
    throw InputError(
        fmt::format("the training size is {} and the control size {}; both must be at "
                    "least 1",
                    train_, control_));
  }
  if (train_ > max_objects - control_) {
    throw LimitError(fmt::format("{} objects are past the limit of 10^18",
                                 Integer(Integer(train_) + control_).get_str()));
  }
}

Integer Split::partitions() const { return binomial(objects(), train_); }

Rational Split::overfitting(long errors, long train_errors) const {
  return ratio(Integer(train_) * errors - Integer(objects()) * train_errors,
               Integer(train_) * control_);
}

}  // namespace overfit
