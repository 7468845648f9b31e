#include "io/read/data_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/labels.hpp"

namespace overfit::reading {
namespace {

/// With fewer objects, neither record numbers nor classes show in the values.
constexpr std::size_t fewest_objects = 5;
/// With fewer, distinct measurements may well be in order, or leave few gaps.
constexpr std::size_t fewest_for_trends = 20;
/// A column with more values is not taken for the likelier class.
constexpr std::size_t most_likely_classes = 20;
/// A nameless class of numbers with more values is doubted, unless each has this many objects.
constexpr std::size_t most_numbered_classes = 30;
constexpr std::size_t ample_class_size = 25;
/// Most of the codes of records, such as 1000025, are at least this.
constexpr long least_code = 500'000;

/// `free` are the columns that are not dropped or named as features.
std::size_t default_label(const Table& table, const Columns& columns, std::vector<std::size_t> free,
                          const ReadOptions& options) {
  std::vector<std::size_t> declared = free;
  std::erase_if(declared, [&](std::size_t column) { return table.role(column) != Role::label; });
  if (declared.size() > 1) {
    table.input().fail(
        Note("unsure_label", "the header declares {count} classes", {{"count", declared.size()}})
            .advise("name one, as in `label={name}`", {{"name", columns.word(declared.back())}}));
  }
  if (free.empty()) table.input().fail({"no_label", "no column is left for the label"});
  if (!declared.empty()) return declared.front();
  // Measurements are no class, and so one that is named as the class need not be last.
  std::vector<std::size_t> named = free;
  std::erase_if(named, [&](std::size_t column) {
    return !hints_classes(columns.names[column], columns.names) ||
           ColumnLook(table.first_rows(), column).is_measured();
  });
  if (named.size() == 1 && ColumnLook(table.first_rows(), free.back()).is_measured())
    return named.front();
  // `columns` may list the class too, if it looks so or no other is left.
  const std::size_t last = free.back();
  for (const std::string& name : options.columns) {
    const std::size_t column = find_column(table.input(), columns.names, name);
    if (!hints_classes(columns.names[column])) std::erase(free, column);
  }
  return free.empty() ? last : free.back();
}

/// A feature that holds only whole numbers of a machine's size, in the order of the objects.
struct WholeColumn {
  std::vector<long> values;
  std::vector<long> distinct;
};

std::optional<WholeColumn> whole_column(const DataSet& data, std::size_t feature) {
  WholeColumn column;
  for (const auto& point : data.points()) {
    const Rational& value = point[feature];
    if (value.get_den() != 1 || mpz_sizeinbase(value.get_num_mpz_t(), 2) > 60) return std::nullopt;
    column.values.push_back(value.get_num().get_si());
  }
  column.distinct = column.values;
  std::ranges::sort(column.distinct);
  column.distinct.erase(std::unique(column.distinct.begin(), column.distinct.end()),
                        column.distinct.end());
  return column;
}

/// Three steps of four go up.
bool mostly_ascends(const std::vector<long>& values) {
  std::size_t rises = 0;
  for (std::size_t at = 1; at < values.size(); ++at) rises += values[at - 1] <= values[at] ? 1 : 0;
  return 4 * rises >= 3 * (values.size() - 1);
}

/// Whole numbers of which few repeat, and which have such a name, or count the rows, or leave few
/// gaps; or which, without a name, lead the rows in order or are as long as codes.
bool numbers_the_objects(const DataSet& data, std::size_t feature, std::string_view name) {
  const bool is_named = hints_ids(name) || hints_runs(name);
  const bool is_at_edge = feature == 0 || feature + 1 == data.features();
  // Among thousands of counts, some fill their range by chance.
  const bool is_nameless = name.empty() || is_digit(name.back());
  if (!is_named && (hints_coordinate(name) || (is_nameless && !is_at_edge))) return false;
  const auto column = whole_column(data, feature);
  if (!column || column->distinct.front() < 0) return false;
  const auto objects = static_cast<std::size_t>(data.objects());
  const std::size_t distinct = column->distinct.size();
  if (hints_runs(name)) return distinct <= most_likely_classes;
  if (names_ids(name)) return true;
  if (objects < fewest_objects || 5 * distinct < 4 * objects) return false;
  const auto span =
      static_cast<std::size_t>(column->distinct.back() - column->distinct.front()) + 1;
  const bool shows_trends = objects >= fewest_for_trends;
  if (is_named || (shows_trends && 2 * span <= 3 * objects && 10 * distinct >= 9 * objects))
    return true;
  if (feature > 0) return false;
  const bool counts =
      span == objects && column->distinct.front() <= 1 && column->values == column->distinct;
  return counts || (is_nameless && ((shows_trends && mostly_ascends(column->values)) ||
                                    column->distinct[distinct / 2] >= least_code));
}

/// Its values and the classes go one to one.
bool repeats_the_class(const DataSet& data, std::size_t feature, std::size_t classes) {
  const auto column = whole_column(data, feature);
  if (!column || column->distinct.size() != classes || classes < 2) return false;
  std::set<std::pair<long, std::string_view>> pairs;
  for (long object = 0; object < data.objects() && pairs.size() <= classes; ++object)
    pairs.emplace(column->values[object], data.labels()[object]);
  return pairs.size() == classes;
}

void doubt_features(const Table& table, const DataColumns& columns, const DataSet& data,
                    std::size_t classes, const ReadOptions& options) {
  std::vector<std::size_t> strays;
  for (std::size_t feature = 0; feature < data.features(); ++feature) {
    const std::size_t column = columns.used[feature];
    const std::string_view name = table.has_names() ? std::string_view(columns.names[column]) : "";
    const bool is_settled = column == 0 && options.layout.ids;
    if (hints_classes(name, columns.names) && repeats_the_class(data, feature, classes)) {
      table.input().doubt(
          cell_note("class_as_feature", name, "repeats the class, and is no feature")
              .advise("`drop={list}` leaves it out",
                      {{"list", columns.list(std::vector{column}, options.drop)}}));
    } else if (!is_settled && numbers_the_objects(data, feature, name)) {
      strays.push_back(column);
    }
  }
  if (strays.empty() || strays.size() == data.features()) return;
  const Note note = cell_note("id_column", columns.names[strays.front()],
                              "seems to number objects or runs, and to be no feature");
  const bool are_ids = strays.size() == 1 && strays[0] == 0 && !table.shape().layout.ids &&
                       !hints_runs(columns.names[0]);
  table.input().doubt(are_ids ? note.advise("give `ids=yes` if it holds ids, or `ids=no`")
                              : note.advise("`drop={list}` leaves it out",
                                            {{"list", columns.list(strays, options.drop)}}));
}

/// How plainly a name says that its column is the class.
int class_claim(const std::string& name, Names names) {
  return names_classes(name) ? 2 : int{hints_classes(name, names)};
}

/// The column with a better claim by its name, unless its first values are measurements.
std::optional<std::size_t> named_rival(const Table& table, const DataColumns& columns) {
  std::optional<std::size_t> rival;
  int claim = class_claim(columns.names[columns.label], columns.names);
  for (const std::size_t column : columns.free) {
    const int other = class_claim(columns.names[column], columns.names);
    if (other <= claim || ColumnLook(table.first_rows(), column).is_measured()) continue;
    rival = column;
    claim = other;
  }
  return rival;
}

void doubt_label(const Table& table, const DataColumns& columns, const DataSet& data,
                 const std::vector<std::string>& classes, const ReadOptions& options) {
  const std::string& name = columns.names[columns.label];
  if (const auto rival = columns.label_is_given ? std::nullopt : named_rival(table, columns)) {
    return table.input().doubt(
        cell_note("label_column", columns.names[*rival],
                  "or the last column, {last}, may be the class", {{"last", quote(name)}})
            .advise("name it, as in `label={word}`", {{"word", columns.word(*rival)}}));
  }
  const auto objects = static_cast<std::size_t>(data.objects());
  const bool is_named = columns.label_is_given || hints_classes(name);
  const bool are_numbers =
      std::ranges::all_of(classes, [](auto& label) { return is_value(kind_of(label)); });
  const bool are_measured =
      are_numbers && classes.size() > 3 && std::ranges::any_of(classes, [](auto& label) {
        return label.find_first_of(".,") != label.npos;
      });
  // A class often stands first, with the objects sorted by it.
  const auto first = options.features.empty() && columns.used[0] == (table.layout().ids ? 1U : 0U)
                         ? whole_column(data, 0)
                         : std::nullopt;
  const std::size_t values = first ? first->distinct.size() : 0;
  const bool first_fits = !columns.label_is_given && values > 1 && values <= most_likely_classes &&
                          2 * values <= classes.size();
  const bool first_is_sorted = first_fits && std::ranges::is_sorted(first->values);

  const bool are_counts = are_numbers && !is_named;
  const bool are_mostly_single = classes.size() > 2 && 2 * classes.size() > objects &&
                                 objects >= (are_counts ? fewest_objects : 2 * fewest_objects);
  const bool are_many =
      classes.size() > (first_fits ? most_numbered_classes / 3 : most_numbered_classes) &&
      objects < ample_class_size * classes.size();
  if (!are_measured && !are_mostly_single && !(are_counts && (are_many || first_is_sorted))) return;
  const Note note = cell_note(
      "label_column", name, "has {values} for {objects}, which is many for a class",
      {{"values", counted(classes.size(), "value")}, {"objects", counted(objects, "object")}});
  table.input().doubt(has_labels(options) ? note
                      : first_fits
                          ? note.advise("if the class is the first column, give `label={word}`",
                                        {{"word", columns.word(columns.used[0])}})
                          : note.advise("name the class with `label`"));
}

}  // namespace

DataColumns data_columns(const Table& table, std::vector<std::string> names,
                         const ReadOptions& options) {
  Input& input = table.input();
  const std::size_t first = table.layout().ids ? 1 : 0;
  for (std::size_t column = first; column < names.size(); ++column) {
    const std::string name(trimmed(names[column]));
    names[column] = name.empty() ? fmt::format("x{}", column + 1 - first) : name;
  }
  DataColumns columns{chosen_columns(input, names, first, options.columns, options.drop)};
  columns.free = chosen_columns(input, std::move(names), first, {}, options.drop).used;
  std::vector<std::size_t> features;
  for (const std::string& wanted : options.features)
    features.push_back(find_column(input, columns.names, wanted));
  std::set<std::size_t> taken(features.begin(), features.end());
  std::erase_if(columns.free, [&](std::size_t column) { return taken.contains(column); });
  if (has_labels(options)) columns.names.emplace_back("labels");
  columns.label = has_labels(options) ? table.width()
                  : options.label     ? find_column(input, columns.names, *options.label)
                                      : default_label(table, columns, columns.free, options);
  columns.label_is_given =
      options.label || has_labels(options) || table.role(columns.label) == Role::label;
  if (!taken.insert(columns.label).second || taken.size() <= features.size())
    input.fail({"same_column", "a column is given twice among the label and the features"});

  std::erase(columns.used, columns.label);
  for (const std::string& name : options.drop)
    std::erase(features, find_column(input, columns.names, name));
  if (!options.features.empty()) columns.used = features;
  const bool has_several_labels = std::ranges::count(table.shape().roles, Role::label) > 1;
  const auto unused = std::erase_if(columns.used, [&](std::size_t column) {
    const Role role =
        options.features.empty() && options.columns.empty() ? table.role(column) : Role::plain;
    return role == Role::unused || (role == Role::label && has_several_labels);
  });
  if (unused > 0) input.phrases.push_back(counted(unused, "unused column") + " left out");
  if (table.shape().rows * columns.used.size() > max_feature_values)
    input.fail_limit(
        past_limit(max_feature_values, "feature values").advise("pick some with `features`"));
  if (!columns.used.empty()) return columns;
  const Note note("no_features", "no column is left for a feature, beside the label {label}",
                  {{"label", quote(columns.names[columns.label])}});
  input.fail(first > 0 ? note.advise("if the first column holds no ids, give `ids=no`") : note);
}

void doubt_data(const Table& table, const DataColumns& columns, const DataSet& data,
                const ReadOptions& options) {
  const std::vector<std::string> classes = data.classes();
  if (!options.label) doubt_label(table, columns, data, classes, options);
  if (options.features.empty() && options.columns.empty() && data.features() > 1)
    doubt_features(table, columns, data, classes.size(), options);
}

Note unended_line() {
  return {"cut_row", "the last line has no line end; check that its last number was not cut"};
}

}  // namespace overfit::reading
