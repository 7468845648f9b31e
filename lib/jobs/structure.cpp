// The jobs that measure a family: its graph, its Hasse diagram and its capacity.
#include <fmt/core.h>

#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/input.hpp"

namespace overfit::jobs {
namespace {

Options graph_options(GraphRequest& request) {
  return run_options(request) + matrix_options(request);
}

Options hasse_options(HasseRequest& request) {
  return Options{option({"max_edges", "N",
                         fmt::format("Refuse a Hasse diagram past this size (default: {})",
                                     HasseDiagram::usual_max_edges)},
                        request.max_edges, 0)} +
         run_options(request) + matrix_options(request);
}

Options capacity_options(CapacityRequest& request) {
  // Unlike a count, this job has an answer with no search at all.
  const auto parse_work = [](const std::string& text) {
    return text == "0" || text == "0s" ? 0 : parse_seconds(text);
  };
  const CapacityOptions usual;
  return Options{work_option(
                     "Time of one core for the capacity, and again for the growth function, past "
                     "which they are lower bounds: 0, 90s, 20m, 8h or none",
                     request.max_work_seconds, usual.max_work_seconds, parse_work),
                 whole_option({"max_size", "N", "Give the growth function up to N objects"},
                              request.max_size, usual.max_size)
                     .checked([&request] { check_not_below(request.max_size, 0); })} +
         run_options(request) + matrix_options(request);
}

ErrorMatrix checked_matrix(Session& session, Input& input) {
  check_matrix_input(session, input);
  session.start();
  return take_matrix(session, input).matrix;
}

}  // namespace

Answer<FamilyGraph> run(GraphRequest request) {
  Session session(request, graph_options(request));
  return session.answer(family_graph(checked_matrix(session, request), request.run));
}

Answer<HasseDiagram> run(HasseRequest request) {
  Session session(request, hasse_options(request));
  return session.answer(hasse_diagram(checked_matrix(session, request),
                                      request.max_edges.value_or(HasseDiagram::usual_max_edges),
                                      request.run));
}

Answer<Capacity> run(CapacityRequest request) {
  Session session(request, capacity_options(request));
  const ErrorMatrix matrix = checked_matrix(session, request);
  Capacity capacity = measure_capacity(matrix, request, request.run);
  if (!capacity.exact()) {
    session.tell(Note("capacity_unsettled", "the capacity is only a lower bound")
                     .advise("a larger `max_work` may settle it")
                     .as_doubt());
  }
  return session.answer(std::move(capacity));
}

Form graph_form(const std::string& /*kind*/) { return make_form(graph_options); }
Form hasse_form(const std::string& /*kind*/) { return make_form(hasse_options); }
Form capacity_form(const std::string& /*kind*/) { return make_form(capacity_options); }

}  // namespace overfit::jobs
