#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

BoundKind finite_kind() {
  using namespace parameters;
  return {"finite",
          "The VC bound for D classifiers",
          {"`train=1000` `count=92` `eta=0.05`", "`eps=0.1` `count=92` `eta=0.05`"},
          {train, eps, {{"count", "D", "Distinct classifiers"}, true}, eta, equal_control},
          [](BoundSheet& sheet) {
            const Integer count = sheet.count();
            sheet.give({"count"}, Unrounded{count});
            const Train size = sheet.give_train(
                [&](const Rational& most) { return finite_train_size(most, count, sheet["eta"]); });
            if (sheet.has("control"))
              check_equal_halves(sheet.split(size), "this bound, unlike Serfling's,");
            sheet.give({"penalty"}, Quantity(finite_penalty(size, count, sheet["eta"])));
          }};
}

}  // namespace overfit::jobs
