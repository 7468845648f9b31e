#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

BoundKind capacity_kind() {
  using namespace parameters;
  return {"capacity",
          "The VC bound for capacity h",
          {"`train=1000` `capacity=7` `eta=0.05`", "`eps=0.1` `capacity=7` `eta=0.05`"},
          {train, eps, capacity, eta, equal_control},
          [](BoundSheet& sheet) {
            const long h = *sheet.whole("capacity");
            sheet.give({"capacity"}, h);
            const Train size = sheet.give_train(
                [&](const Rational& most) { return capacity_train_size(most, h, sheet["eta"]); });
            if (sheet.has("control"))
              check_equal_halves(sheet.split(size), "this bound, unlike Serfling's,");
            sheet.give({"penalty"}, Quantity(capacity_penalty(size, h, sheet["eta"])));
          }};
}

}  // namespace overfit::jobs
