#include <algorithm>
#include <utility>

#include "exact/quote.hpp"
#include "io/result/result_start.hpp"
#include "jobs/input.hpp"
#include "jobs/peeked_input.hpp"
#include "overfit/families/ten_points.hpp"
#include "overfit/io/saved_result.hpp"

namespace overfit::jobs {
namespace {

MatrixInput matrix_from_source(const Session& session, Input& input) {
  if (input.family) return {take_family(session, input).matrix};
  if (const auto* matrix = std::get_if<ErrorMatrix>(&input.source)) return {*matrix};
  if (const auto* analysis = std::get_if<Analysis>(&input.source)) return {analysis->matrix};
  const MatrixReadOptions options{.transpose = input.transpose,
                                  .correct = input.correct,
                                  .records = input.records,
                                  .predictions = input.predictions,
                                  .missing = input.missing.value_or(Missing::refuse),
                                  .layout = input.layout,
                                  .run = session.run(),
                                  .columns = input.columns,
                                  .drop = input.drop,
                                  .labels = labels_of(input),
                                  .per_file = input.per_file};
  if (!input.more_sources.empty()) {
    Words paths = input.more_sources;
    paths.insert(paths.begin(), std::get<std::string>(input.source));
    std::ranges::replace(paths, "-", "/dev/stdin");
    return {read_matrix_files(paths, options).matrix};
  }
  if (const auto* frame = std::get_if<Frame>(&input.source)) {
    return {read_matrix(*frame, options).matrix};
  }
  PeekedInput file(std::get<std::string>(input.source));
  if (!starts_like_result(file.start())) {
    return {read_matrix(file.stream(), file.name(), options).matrix};
  }
  refuse_reading_options(input);
  Analysis saved = open_result(file.stream(), file.name());
  session.tell(Note("saved_result", "a saved result").about(printable(file.name())));
  return {saved.matrix, std::move(saved)};
}

}  // namespace

MatrixInput take_matrix(Session& session, Input& input) {
  if (input.source.index() == 0) {
    session.tell(
        {"built_in", "no matrix given: using the built-in 92 linear classifiers on ten points"});
  }
  return session.reading([&] {
    MatrixInput taken = input.source.index() == 0 ? MatrixInput{ten_points_matrix()}
                                                  : matrix_from_source(session, input);
    if (input.family || !input.max_errors) return taken;
    const std::size_t given = taken.matrix.classifiers();
    taken.matrix = layers_up_to(taken.matrix, *input.max_errors);
    if (taken.matrix.classifiers() < given) session.tell(layers_left_out(*input.max_errors));
    return taken;
  });
}

ErrorMatrix layers_up_to(const ErrorMatrix& matrix, long max_errors) {
  std::vector<std::size_t> kept;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    if (matrix.errors(a) <= max_errors) kept.push_back(a);
  }
  if (kept.empty()) {
    throw InputError(Note("no_column_kept", "no column has as few errors as `max_errors={errors}`",
                          {{"errors", max_errors}}));
  }
  return kept.size() == matrix.classifiers() ? matrix : matrix.select(kept);
}

Note layers_left_out(long max_errors) {
  return {
      "layers_left_out",
      "left out any with more than {errors} errors; this changes the probability of overfitting",
      {{"errors", max_errors}}};
}

void check_has_laws(std::optional<Scope> scope, bool deep_tail) {
  if (!deep_tail && scope != Scope::bounds) return;
  throw InputError(Note("no_laws",
                        "only counted laws can be saved or used again, and neither `deep_tail` nor "
                        "`only=bounds` gives them"));
}

}  // namespace overfit::jobs
