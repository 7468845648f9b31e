#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

namespace {

void give_serfling_probabilities(BoundSheet& sheet) {
  check_at_least("the number of classifiers", sheet.count(), 1);
  const Split split = sheet.split(Train{*sheet.whole("train")});
  const Enclosure each(sheet.count());
  sheet.give({"train"}, split.train());
  sheet.give({"control"}, split.control());
  sheet.give({"eps", "$ε$"}, Unrounded{sheet["eps"]});
  sheet.give({"serfling"}, ProbabilityBound{each * serfling_bound(split, sheet["eps"])});
  sheet.give({"hoeffding"}, ProbabilityBound{each * hoeffding_bound(split, sheet["eps"])});
}

void give_serfling(BoundSheet& sheet) {
  const Integer count = sheet.count();
  sheet.give({"count"}, Unrounded{count});
  if (sheet.has("train") + sheet.has("eps") + sheet.has("eta") != 2) {
    BoundSheet::refuse("give two of `train`, `eps` and `eta`, to get the third");
  }
  if (!sheet.has("eta")) return give_serfling_probabilities(sheet);
  const Split split = sheet.split(sheet.give_train([&](const Rational& most) {
    if (!sheet.has("control")) return serfling_train_size(most, count, sheet["eta"]);
    return serfling_train_size(most, count, sheet["eta"], Control{*sheet.whole("control")});
  }));
  sheet.give({"control"}, split.control());
  sheet.give({"penalty"}, Quantity(serfling_penalty(split, count, sheet["eta"])));
}

}  // namespace

BoundKind serfling_kind() {
  using namespace parameters;
  return {"serfling",
          "Serfling's and Hoeffding's bounds, for any training and control",
          {"`train=100` `control=10` `eps=0.2`", "`eps=0.1` `count=92` `eta=0.05`"},
          {train,
           control,
           {{"eps", "E", "The overfitting. Give two of `train`, `eps` and `eta`"}},
           {eta.label},
           {{"count", "D", "Distinct classifiers (default: 1)"}}},
          give_serfling};
}

}  // namespace overfit::jobs
