#include "families/classes.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/input.hpp"

namespace overfit::jobs {
namespace {

Options neighbours_options(NeighboursRequest& request) {
  const NeighbourOptions usual;
  return Options{whole_option({"k", "N", "The neighbours that vote"}, request.neighbours,
                              usual.neighbours),
                 train_option(request.train),
                 option({"vote_ties", "RULE",
                         "pessimistic: a wrong class wins (default); optimistic: the right one; "
                         "first: the class that appears first"},
                        request.vote_ties, vote_ties_named),
                 work_option("Refuse a job estimated at more time of one core",
                             request.max_work_seconds, usual.max_work_seconds)} +
         data_options(request) + run_options(request);
}

}  // namespace

Answer<NeighbourResult> run(NeighboursRequest request) {
  Session session(request, neighbours_options(request));
  check_data_input(session, request);
  session.start();
  DataSet data = session.reading([&] { return take_data(session, request); });
  if (request.positive) data = one_against_rest(data, class_named(data, *request.positive));
  return session.answer(
      nearest_neighbours(data, split_of(request.train, data.objects()), request, request.run));
}

Form neighbours_form(const std::string& /*kind*/) { return make_form(neighbours_options); }

}  // namespace overfit::jobs
