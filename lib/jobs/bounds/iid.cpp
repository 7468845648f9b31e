#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

BoundKind iid_kind() {
  using namespace parameters;
  return {"iid",
          "The deviation and the excess risk, for independent objects",
          {"`train=1000` `capacity=7` `eta=0.05`", "`eps=0.1` `capacity=7` `eta=0.05`"},
          {train,
           eps,
           capacity,
           eta,
           {{"excess_risk", "", "`eps` limits the excess risk and not the penalty"}}},
          [](BoundSheet& sheet) {
            const long h = *sheet.whole("capacity");
            if (sheet.has("excess_risk") && !sheet.has("eps")) {
              BoundSheet::refuse("`excess_risk` says what `eps` limits, so it needs `eps`");
            }
            sheet.give({"capacity"}, h);
            const Train size = sheet.give_train([&](const Rational& most) {
              check_wanted_eps(most);
              return iid_train_size(most / (sheet.has("excess_risk") ? 2 : 1), h, sheet["eta"]);
            });
            sheet.give({"penalty"}, Quantity(iid_penalty(size, h, sheet["eta"])));
            sheet.give({"excess_risk", "excess risk"},
                       Quantity(iid_excess_risk(size, h, sheet["eta"])));
          }};
}

}  // namespace overfit::jobs
