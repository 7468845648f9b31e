#include "jobs/bound.hpp"

namespace overfit::jobs {

BoundKind inversion_kind() {
  using namespace parameters;
  return {"inversion",
          "The risk for independent objects, by hypergeometric tail inversion",
          {"`train=1000` `train_errors=50` `capacity=10` `eta=0.05`",
           "`eps=0.1` `train_error_rate=0.05` `capacity=10` `eta=0.05`"},
          {train,
           eps,
           capacity,
           eta,
           {{"ghost", "N", "The ghost size (default: the best up to 15 times N)"}},
           train_errors,
           error_rate,
           {{"max_work", "TIME", "End a search after this time of one core (default: 1000s)"}}},
          [](BoundSheet& sheet) {
            const long h = *sheet.whole("capacity");
            TailInversionOptions options{sheet.whole("ghost"), sheet.session().run()};
            options.max_work_seconds = sheet.whole("max_work").value_or(options.max_work_seconds);
            sheet.give({"capacity"}, h);
            const Train size = sheet.give_train([&](const Rational& most) {
              if (!sheet.has("train_error_rate"))
                BoundSheet::refuse("`eps` needs `train_error_rate`");
              return tail_inversion_train_size(most, sheet.error_rate(), h, sheet["eta"], options);
            });
            const long seen = sheet.train_errors(size);
            const TailInversion bound = tail_inversion_bound(size, seen, h, sheet["eta"], options);
            sheet.give({"train_errors", "train errors"}, seen);
            sheet.give({"ghost", options.ghost ? "" : "best ghost"}, bound.ghost);
            sheet.give({"marked"}, bound.marked);
            sheet.give({"risk"}, Quantity(bound.risk));
            sheet.give({"penalty"}, Quantity(Rational(bound.risk - ratio(seen, size.count))));
          }};
}

}  // namespace overfit::jobs
