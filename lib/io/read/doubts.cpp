#include "io/read/doubts.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::reading {
namespace {

/// With fewer objects or columns, chance explains any pattern.
constexpr std::size_t fewest_to_judge = 20;
/// A table with so many columns to a row is likelier to have its objects there.
constexpr std::size_t lopsided = 4;
/// With fewer objects, a column that is half empty is no sign of anything.
constexpr std::size_t fewest_to_miss = 6;

/// What the doubts of a matrix look at.
struct Suspect {
  Input& input;
  const ErrorMatrix& matrix;
  const Columns& classifiers;
  const ReadOptions& options;
  /// Of the classifiers that are read.
  Numbering numbering;
  bool is_named;

  [[nodiscard]] std::size_t objects() const { return matrix.objects(); }
  [[nodiscard]] std::size_t given() const { return classifiers.used.size(); }
  /// It may hold anything.
  [[nodiscard]] bool is_theorists() const { return !is_named || numbering.counts; }

  [[nodiscard]] std::vector<std::size_t> named(
      const std::function<bool(const std::string&)>& test) const {
    std::vector<std::size_t> columns;
    // Names that share a stem pass or fail together.
    if (!is_named || (numbering.shares_stem && !test(matrix.given_name(0)))) return columns;
    for (const std::size_t column : classifiers.used) {
      if (test(classifiers.names[column])) columns.push_back(column);
    }
    return columns;
  }

  [[nodiscard]] Note about(const std::vector<std::size_t>& columns, const char* code,
                           const char* pattern) const {
    return cell_note(code, classifiers.names[columns.front()], pattern);
  }

  [[nodiscard]] Note dropping(const Note& note, const char* way_on,
                              const std::vector<std::size_t>& columns) const {
    if (columns.size() == given()) return note;
    return note.advise(way_on, {{"list", classifiers.list(columns, options.drop)}});
  }
};

Note reversed(std::string_view name, Sense sense) {
  return sense == Sense::right ? cell_note("reversed", name, "says that 1 is a right answer")
                                     .advise("if so, give `correct`")
                               : cell_note("reversed", name, "says that 1 is an error")
                                     .advise("if so, leave out `correct`");
}

/// Folds, true classes, ids and sums. Returns whether the true classes are among them.
bool doubt_strays(const Suspect& suspect) {
  const Columns& classifiers = suspect.classifiers;
  const ReadOptions& options = suspect.options;
  if (!options.columns.empty()) return false;
  const auto truths =
      suspect.named([&](auto& name) { return hints_classes(name, classifiers.names); });
  if (!truths.empty()) {
    Note note = suspect.about(truths, "true_classes", "names true classes, and not a classifier");
    if (!predicts(options) && !options.correct && classifiers.have_positions)
      note = as_predictions(note, classifiers);
    // Without it, predictions of 0 and 1 would pass for errors.
    suspect.input.doubt(suspect.dropping(
        note, "if the others are not to be compared with it, give `drop={list}`", truths));
  }
  const auto strays = suspect.named([](auto& name) {
    return hints_runs(name) || names_ids(name) || lowered(name) == "total" ||
           lowered(name) == "sum";
  });
  if (!strays.empty()) {
    suspect.input.doubt(
        suspect.dropping(suspect.about(strays, "stray_column", "names no classifier"),
                         "give `drop={list}`", strays));
  }
  return !truths.empty();
}

/// Returns whether the names say what 1 means. One classifier may be called "best_match", but most
/// of them are not, and none is called "passed".
bool doubt_sense(const Suspect& suspect) {
  const auto telling = suspect.named([](auto& name) { return sense_of(name) != Sense::unknown; });
  const auto bare = suspect.named([](auto& name) { return is_bare_verdict(name); });
  if (bare.empty() && 2 * telling.size() < suspect.given()) return false;
  const Sense opposite = suspect.options.correct ? Sense::wrong : Sense::right;
  const auto contrary = suspect.named([&](auto& name) { return sense_of(name) == opposite; });
  if (!contrary.empty())
    suspect.input.doubt(reversed(suspect.classifiers.names[contrary.front()], opposite));
  // The log of one system has its verdict beside its settings.
  if (telling.size() < suspect.given() && !bare.empty() && suspect.options.columns.empty() &&
      !suspect.input.has_note("stray_column")) {
    suspect.input.doubt(suspect
                            .about(bare, "verdict_column",
                                   "names a verdict, so the other columns may be no classifiers")
                            .advise("name the classifiers, as in `columns={list}`",
                                    {{"list", suspect.classifiers.list(telling)}}));
  }
  return true;
}

void doubt_predictions(const Suspect& suspect) {
  const auto guesses = suspect.named([](auto& name) { return hints_predictions(name); });
  if (2 * guesses.size() <= suspect.given()) return;
  suspect.input.doubt(
      suspect.about(guesses, "predictions_as_errors", "names predictions, and not errors")
          .advise("give the true classes with `labels`"));
}

void doubt_mostly_ones(const Suspect& suspect, std::size_t filled_cells) {
  if (suspect.is_theorists() || suspect.objects() < fewest_to_judge || suspect.options.correct)
    return;
  std::size_t ones = 0;
  for (const std::size_t column : suspect.matrix.column_map())
    ones += suspect.matrix.errors(column);
  if (2 * (ones - filled_cells) <= suspect.given() * suspect.objects() - filled_cells) return;
  suspect.input.doubt(Note("mostly_ones", "most cells are 1, which stands for an error")
                          .advise("if 1 means right, give `correct`"));
}

/// Why the rows seem to be the classifiers; empty if they do not.
std::string_view sign_of_classifier_rows(const Suspect& suspect, std::string_view corner) {
  const std::string heading = lowered(corner);
  const bool is_any_index = heading == "id" || heading == "index" || heading == "row";
  if (hints_systems(corner)) return "the first column is headed as classifiers are";
  if (hints_items(corner) && !is_any_index) return "";
  const Numbering& columns = suspect.numbering;
  const std::vector<std::string>& ids = suspect.matrix.object_ids();
  const Numbering rows = numbering_of(ids);
  if (hints_systems(rows.stem)) return "the rows are named as classifiers are";
  if (suspect.is_named && suspect.given() > 1 && hints_items(columns.stem))
    return "the columns are named as objects are";
  // pandas and R number the columns of any array, and other stems are a theorist's choice.
  const bool is_blank =
      !suspect.is_named ||
      (columns.shares_stem && (columns.stem.empty() || columns.stem == "v" || columns.stem == "x"));
  if (!is_blank &&
      (hints_systems(columns.stem) || (columns.shares_stem && columns.stem.size() <= 2)))
    return "";

  const bool is_lopsided =
      suspect.given() >= std::max(fewest_to_judge, lopsided * suspect.objects());
  const auto is_word = [](const std::string& id) {
    return id.size() > 1 && kind_of(id) == CellKind::word;
  };
  const bool rows_have_names =
      !ids.empty() && !rows.shares_stem && std::ranges::all_of(ids, is_word);
  const bool only_columns_count =
      is_blank || columns.shares_stem || (columns.ends_in_numbers && !rows.ends_in_numbers);
  if (rows_have_names && suspect.given() > suspect.objects() && (only_columns_count || is_lopsided))
    return "the rows have names of their own, and are fewer than the columns";
  if (is_lopsided && 2 * suspect.matrix.classifiers() <= suspect.given())
    return "there are few rows, and most columns repeat another";
  return "";
}

const std::string* first_repeat(Names names) {
  HashIndex index(2 * names.size() + 1);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const Word hash = std::hash<std::string>{}(names[at]);
    if (index.find(hash, [&](std::size_t other) { return names[other] == names[at]; }))
      return &names[at];
    if (!names[at].empty()) index.add(hash, at);
  }
  return nullptr;
}

Note objects_repeat(std::string_view sign, std::string_view text) {
  return Note("objects_repeat", "objects repeat, and would count more than once: {sign} {text}",
              {{"sign", sign}, {"text", quote(text)}})
      .advise("keep one row for each object");
}

}  // namespace

void doubt_matrix(Input& input, const ErrorMatrix& matrix, const Columns& classifiers,
                  const MatrixOrigin& origin, const ReadOptions& options) {
  if (origin.are_records || origin.is_own) return;
  std::vector<std::string> some;
  for (std::size_t at = 0;
       classifiers.used.size() < classifiers.names.size() && at < classifiers.used.size(); ++at)
    some.push_back(matrix.given_name(at));
  const Names names = some.empty() ? classifiers.names : some;
  const Suspect suspect{input, matrix, classifiers, options, numbering_of(names), origin.is_named};
  const bool has_truth = doubt_strays(suspect);
  if (!predicts(options) && !has_truth) {
    doubt_predictions(suspect);
    if (!doubt_sense(suspect)) doubt_mostly_ones(suspect, origin.filled_cells);
  }
  const std::string_view sign =
      options.transpose || predicts(options) ? "" : sign_of_classifier_rows(suspect, origin.corner);
  if (!sign.empty())
    input.doubt(
        Note("classifier_rows", sign).advise("if each row is a classifier, give `transpose`"));
  if (const std::string* id = first_repeat(matrix.object_ids()))
    input.doubt(objects_repeat("several have the id", *id));
  if (const std::string* name = suspect.is_named ? first_repeat(names) : nullptr)
    input.remark(cell_note("repeated_name", *name, "names several classifiers"));
}

bool would_be_doubted(const ErrorMatrix& matrix) {
  std::vector<std::string> names;
  std::vector<std::size_t> all;
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    names.push_back(matrix.name(column));
    all.push_back(column);
  }
  Input trial("", {});
  doubt_matrix(trial, all.size() < matrix.column_map().size() ? matrix.select(all) : matrix,
               all_columns(std::move(names), true), {}, {});
  // Either of these may pass for a second row of the header.
  return trial.has_doubts() || trial.has_note("repeated_name") ||
         (!matrix.object_ids().empty() && hints_runs(matrix.object_ids().front()));
}

bool records_mean_right(Input& input, const Columns& columns, std::size_t value,
                        const ReadOptions& options) {
  const std::string& name = columns.names[value];
  const Sense sense = sense_of(name);
  if (sense == Sense::right && is_bare_verdict(name) && !options.as_is) return true;
  if (sense == (options.correct ? Sense::wrong : Sense::right)) input.doubt(reversed(name, sense));
  if (sense != Sense::unknown || (options.correct && !hints_predictions(name)))
    return options.correct;
  const Note note("unsure_values", "nothing says that 1 in column {name} is an error",
                  {{"name", name.empty() ? columns.word(value) : quote(name)}});
  if (truth_among(columns) || hints_predictions(name)) {
    input.doubt(as_predictions(note, columns));
  } else {
    input.doubt(note.advise("if it is a right answer, give `correct`"));
  }
  return options.correct;
}

RepeatWatch::RepeatWatch(const Table& table, const Columns& columns) : table_(table) {
  for (std::size_t column = table.layout().ids ? 1 : 0; column < columns.names.size(); ++column) {
    const std::string& name = columns.names[column];
    if (std::ranges::binary_search(columns.used, column)) continue;
    has_runs_ = has_runs_ || hints_runs(name);
    if (hints_items(name) || hints_repeats(name)) watched_.push_back({column, name});
  }
}

void RepeatWatch::observe(const Row& row) {
  for (Watched& one : watched_) one.values.add(table_.input(), row.cells[one.column].text);
  ++rows_;
}

void RepeatWatch::raise_doubt() const {
  const auto is_item = [](const Watched& one) { return hints_items(one.name); };
  const auto tells_apart = [&](const Watched& one) {
    return is_item(one) && one.values.size() == rows_;
  };
  // Without runs, a column that repeats may group the objects that another one names.
  if (!has_runs_ && (table_.has_ids() || std::ranges::any_of(watched_, tells_apart))) return;
  const bool has_items = std::ranges::any_of(watched_, is_item);
  for (const Watched& one : watched_) {
    if (one.values.size() == 1 || tells_apart(one) || (has_items && !is_item(one))) continue;
    table_.input().doubt(objects_repeat(
        has_items ? "several rows have one value of" : "there are several values of", one.name));
  }
}

void doubt_gaps(Input& input, const Columns& columns, std::vector<std::size_t> gaps,
                ObjectCounts objects, const ReadOptions& options) {
  if (gaps.empty() && objects.kept > 0) return;
  gaps.resize(columns.names.size());
  std::vector<std::size_t> order = columns.used;
  std::ranges::stable_sort(order, {}, [&](std::size_t column) { return gaps[column]; });
  // Where few objects are kept, the others have too few gaps between them to reach half.
  const bool keeps_few = 4 * objects.kept < objects.offered;
  std::vector<std::size_t> emptiest;
  std::size_t sum = 0;
  for (const std::size_t column : order) {
    sum += gaps[column];
    if (2 * (keeps_few ? sum : gaps[column]) >= objects.offered) emptiest.push_back(column);
  }
  const auto dropping = [&](const Note& note) {
    if (emptiest.empty() || emptiest.size() == order.size()) return note;
    std::ranges::sort(emptiest);
    return note.advise("`drop={list}` leaves out the emptiest",
                       {{"list", columns.list(emptiest, options.drop)}});
  };
  if (objects.kept == 0)
    input.fail(dropping({"all_dropped", "every object has a missing cell, so none is left"}));
  if (emptiest.empty() || objects.offered < fewest_to_miss) return;
  input.doubt(dropping(cell_note("mostly_empty", columns.names[order.back()],
                                 "has no value for {gaps} of the {objects} objects",
                                 {{"gaps", gaps[order.back()]}, {"objects", objects.offered}})));
}

}  // namespace overfit::reading
