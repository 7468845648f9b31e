#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

namespace {

void give_occam(BoundSheet& sheet) {
  const Rational& prior = sheet["prior"];
  const Rational& eta = sheet["eta"];
  const bool exact = sheet.has("train_errors") || sheet.has("train_error_rate");
  sheet.give({"prior"}, Unrounded{prior});
  const Train train = sheet.give_train([&](const Rational& most) {
    if (!exact) return occam_train_size(most, prior, eta);
    return exact_occam_train_size(
        most, prior, eta, {sheet.whole("control"), sheet.error_rate(), sheet.session().run()});
  });
  if (!exact) {
    if (sheet.has("control"))
      check_equal_halves(sheet.split(train), "without the training errors, Occam's bound");
    return sheet.give({"penalty"}, Quantity(occam_penalty(train, prior, eta)));
  }
  const Split split = sheet.split(train);
  const long seen = sheet.train_errors(train);
  const long most = occam_control_errors(split, seen, prior, eta);
  sheet.give({"control"}, split.control());
  sheet.give({"train_errors", "train errors"}, seen);
  sheet.give({"control_errors", "most control errors"}, most);
  sheet.give({"exact_penalty", "exact penalty"}, Quantity(split.overfitting(seen + most, seen)));
  sheet.give({"penalty", "penalty (for $ℓ = k$)"}, split.control() == split.train()
                                                       ? Quantity(occam_penalty(train, prior, eta))
                                                       : Quantity());
}

}  // namespace

BoundKind occam_kind() {
  using namespace parameters;
  return {"occam",
          "Occam's razor: in closed form and, given the training errors, exact",
          {"`train=100` `prior=0.01` `eta=0.05` `control=37` `train_errors=3`",
           "`eps=0.1` `prior=0.01` `eta=0.05` `train_error_rate=0.05`"},
          {train,
           eps,
           {{"prior", "P", "The classifier's mass"}, true},
           eta,
           control,
           train_errors,
           error_rate},
          give_occam};
}

}  // namespace overfit::jobs
