#include <sstream>
#include <utility>

#include "io/save.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/session.hpp"
#include "overfit/io/write.hpp"
#include "overfit/jobs/jobs.hpp"

namespace overfit::jobs {
namespace {

Options extremal_options(ExtremalRequest& request) {
  return Options{
             option({"objects", "L", "Objects in all"}, request.objects, 2).required(),
             option({"classifiers", "D", "The most columns"}, request.classifiers, 1).required(),
             train_option(request.train),
             option({"eps", "E", "The event is delta >= E"}, request.eps).required(),
             work_option(
                 "Refuse a full search estimated at more time of one core: 90s, 20m, 8h or none",
                 request.max_work_seconds, ExtremalOptions().max_work_seconds),
             flag("local_search",
                  "Do not refuse, but climb for up to 10 s of one core, and give the best family "
                  "found as a lower bound",
                  request.local_search),
             seed_option("The seed of those climbs", request.seed),
             option({"witness", "FILE", "Write the family there too, as a matrix file"},
                    request.witness, Option::File::written)} +
         run_options(request);
}

}  // namespace

Answer<Extremal> run(ExtremalRequest request) {
  Session session(request, extremal_options(request));
  if (!request.local_search) session.refuse({"seed"}, "needs `local_search`");
  const Split split = split_of(request.train, *request.objects);
  session.start();
  Extremal found = extremal_family(split, *request.classifiers, *request.eps, request, request.run);
  if (!found.exact()) {
    session.tell(Note("extremal_unsettled",
                      "a full search is out of reach, so the value is only a lower bound")
                     .advise("another `seed` may find a better family")
                     .as_doubt());
  }
  if (request.witness) {
    std::ostringstream file;
    write_matrix(file, found.witness);
    session.try_to_save([&] {
      save_file(*request.witness, std::move(file).str(), FileKind::listed, request.force);
    });
  }
  return session.answer(std::move(found));
}

Form extremal_form(const std::string& /*kind*/) { return make_form(extremal_options); }

}  // namespace overfit::jobs
