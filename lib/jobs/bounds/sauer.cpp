#include "jobs/bound.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit::jobs {

BoundKind sauer_kind() {
  return {"sauer",
          "The most error vectors at capacity h, and two relaxations",
          {"`objects=10` `capacity=3`", "`objects=10` `count=92`"},
          {{{"objects", "L", "Objects in all"}, true},
           {parameters::capacity.label},
           {{"count", "D", "In place of `capacity`: find the least that allows D"}}},
          [](BoundSheet& sheet) {
            const bool inverse = sheet.has("count");
            if (sheet.has("capacity") == inverse) {
              BoundSheet::refuse(
                  "give one of `capacity`, for the bound, and `count`, for the least capacity");
            }
            const Objects objects{*sheet.whole("objects")};
            const long h =
                inverse ? least_capacity(objects, sheet.count()) : *sheet.whole("capacity");
            sheet.give({"objects"}, objects.count);
            if (inverse) sheet.give({"count"}, Unrounded{sheet.count()});
            sheet.give({"capacity", inverse ? "least capacity" : ""}, h);
            sheet.give({"sauer", "Sauer's sum"}, Unrounded{sauer_sum(objects.count, h)});
            const auto where_it_applies = [&](const auto& bound) {
              try {
                return Quantity(bound());
              } catch (const InputError& condition) {
                sheet.session().tell(condition.note());
                return Quantity();
              }
            };
            sheet.give({"factorial", "$1.5 L^{h} / h!$"},
                       where_it_applies([&] { return sauer_factorial_bound(objects, h); }));
            sheet.give({"exponential", "$(e L / h)^{h}$"},
                       where_it_applies([&] { return sauer_exponential_bound(objects, h); }));
          }};
}

}  // namespace overfit::jobs
