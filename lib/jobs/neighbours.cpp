#include "families/classes.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/input.hpp"

namespace overfit::jobs {
namespace {

Options neighbours_options(NeighboursRequest& request) {
  return Options{option({"k", "N", "The neighbours that vote (default: 1)"}, request.neighbours),
                 train_option(request.train),
                 option({"vote_ties", "RULE",
                         "pessimistic: a wrong class wins (default); optimistic: the right one; "
                         "first: the class that appears first"},
                        request.vote_ties, vote_ties_named),
                 option({"max_work", "TIME",
                         "Refuse a job estimated at more time of one core (default: 100s)"},
                        request.max_work_seconds, parse_seconds)} +
         data_options(request) + run_options(request);
}

}  // namespace

Answer<NeighbourResult> run(NeighboursRequest request) {
  Session session(request, neighbours_options(request));
  check_data_input(session, request);
  session.start();
  DataSet data = session.reading([&] { return take_data(session, request); });
  if (request.positive) data = one_against_rest(data, class_named(data, *request.positive));
  NeighbourOptions options{.neighbours = request.neighbours.value_or(1),
                           .train = split_of(request.train, data.objects()).train(),
                           .vote_ties = request.vote_ties.value_or(VoteTies::pessimistic),
                           .run = request.run};
  options.max_work_seconds = request.max_work_seconds.value_or(options.max_work_seconds);
  NeighbourResult result = nearest_neighbours(data, options);
  const bool may_tie =
      options.neighbours > 1 && (options.neighbours % 2 == 0 || data.classes().size() > 2);
  if (may_tie && !request.vote_ties) {
    session.tell(Note("tied_votes", "a tied vote counts as an error")
                     .advise("`vote_ties=optimistic` gives the least CCV of any rule"));
  }
  return session.answer(std::move(result));
}

Form neighbours_form(const std::string& /*kind*/) { return make_form(neighbours_options); }

}  // namespace overfit::jobs
