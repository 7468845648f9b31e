// Columns of a data set that do not look their part.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "io/read/cell.hpp"
#include "io/read/choice.hpp"
#include "io/read/data_columns.hpp"
#include "io/read/hints.hpp"

namespace overfit::reading {
namespace {

/// A feature that holds only whole numbers of a machine's size, in the order of the objects.
struct WholeColumn {
  std::vector<long> values;
  std::size_t distinct = 0;
  long least = 0;
  long most = 0;
};

std::optional<WholeColumn> whole_column(const DataSet& data, std::size_t feature) {
  WholeColumn column;
  for (const auto& point : data.points()) {
    const Rational& value = point[feature];
    if (value.get_den() != 1 || mpz_sizeinbase(value.get_num_mpz_t(), 2) > 60) return std::nullopt;
    column.values.push_back(value.get_num().get_si());
  }
  std::vector<long> sorted = column.values;
  std::ranges::sort(sorted);
  column.least = sorted.front();
  column.most = sorted.back();
  column.distinct = std::unique(sorted.begin(), sorted.end()) - sorted.begin();
  return column;
}

/// In the order of numbers, or of their text.
bool mostly_ascends(const std::vector<long>& values) {
  std::size_t by_value = 0;
  std::size_t by_text = 0;
  for (std::size_t at = 1; at < values.size(); ++at) {
    by_value += values[at - 1] <= values[at] ? 1 : 0;
    by_text += std::to_string(values[at - 1]) <= std::to_string(values[at]) ? 1 : 0;
  }
  const std::size_t steps = values.size() - 1;
  if (values.size() < 20) return values.size() > 5 && by_value == steps;
  return 4 * std::max(by_value, by_text) >= 3 * steps;
}

/// Codes such as 1000025, beside measurements that are far smaller.
bool dwarfs_the_others(const WholeColumn& column, const DataSet& data) {
  std::vector<long> values = column.values;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  const Rational limit = ratio(*middle, 100);
  const auto is_small = [&](const auto& point) {
    return std::all_of(point.begin() + 1, point.end(),
                       [&](const Rational& value) { return value < limit; });
  };
  return *middle >= 500'000 && std::ranges::all_of(data.points(), is_small);
}

/// Few of them repeat, and they have such a name, or leave few gaps, or lead the rows in order.
bool holds_record_numbers(const DataSet& data, std::size_t feature) {
  const auto objects = static_cast<std::size_t>(data.objects());
  const auto column = objects > 4 ? whole_column(data, feature) : std::nullopt;
  if (!column || column->least < 0 || 5 * column->distinct < 4 * objects) return false;
  if (hints_ids(data.feature_names()[feature])) return true;
  const auto span = static_cast<std::size_t>(column->most - column->least) + 1;
  if (objects >= 20 && 2 * span <= 3 * objects && 10 * column->distinct >= 9 * objects) return true;
  if (feature > 0) return false;
  const bool counts = span == objects && column->distinct == objects && column->least <= 1 &&
                      std::ranges::is_sorted(column->values);
  return counts || mostly_ascends(column->values) || dwarfs_the_others(*column, data);
}

}  // namespace

void doubt_ids(const DataColumns& columns, const DataSet& data, Input& input,
               const DataReadOptions& options) {
  if (!options.features.empty() || !options.columns.empty() || data.features() == 1) return;
  std::vector<std::size_t> suspects;
  for (std::size_t feature = 0; feature < data.features(); ++feature) {
    const std::size_t column = columns.features[feature];
    const std::string& name = columns.names[column];
    const bool numbered = is_digit(name.back());
    // Among thousands of counts, some fill their range by chance.
    const bool judged = !numbered || feature < 2 || feature + 1 == data.features();
    if (column == 0 && options.layout.ids) continue;
    const bool named = !numbered && (names_ids(name) || hints_runs(name));
    if (named || (judged && holds_record_numbers(data, feature))) suspects.push_back(column);
  }
  if (suspects.empty() || suspects.size() == data.features()) return;
  if (suspects.front() == 0 && columns.may_be_ids && !hints_runs(columns.names[0])) {
    input.doubt(cell_note("id_column", columns.names[0], "was read as a feature")
                    .advise("if it holds ids, give `ids=yes`"));
    suspects.erase(suspects.begin());
  }
  if (suspects.empty()) return;
  input.doubt(cell_note("id_column", columns.names[suspects.front()], "was read as a feature")
                  .advise("if it only numbers objects or runs, give `drop={list}`",
                          {{"list", drop_list(options.drop, columns.names, suspects)}}));
}

void doubt_label(const DataColumns& columns, const DataSet& data, Input& input,
                 const DataReadOptions& options) {
  if (options.label) return;
  const std::vector<std::string> classes = data.classes();
  const auto objects = static_cast<std::size_t>(data.objects());
  const bool declared = !columns.declared_labels.empty();
  const bool named = declared || hints_classes(columns.names[columns.label]);
  const auto is_number = [](const std::string& label) { return is_value(kind_of(label)); };
  const bool numbers = std::ranges::all_of(classes, is_number);
  const bool fractions = numbers && std::ranges::any_of(classes, [](const std::string& label) {
                           return label.find_first_of(".,") != label.npos;
                         });

  // The likeliest class among the features: by its name, or else by its few values.
  std::optional<std::size_t> likelier;
  bool hinted = false;
  std::size_t fewest = std::min<std::size_t>(classes.size() / 2, 20);
  for (std::size_t feature = 0;
       feature < data.features() && !hinted && !options.labels && options.features.empty();
       ++feature) {
    const std::string& name = data.feature_names()[feature];
    const bool hints = name.size() > 1 && !is_digit(name.back()) && hints_classes(name);
    if (!hints && feature > 1 && feature + 2 < data.features()) continue;
    const auto column = whole_column(data, feature);
    if (!column || column->distinct < 2 || (!hints && column->distinct > fewest)) continue;
    likelier = columns.features[feature];
    hinted = hints;
    fewest = column->distinct - 1;
  }
  const bool many =
      (objects > 4 && classes.size() > 2 && 2 * classes.size() > objects) ||
      (fractions && classes.size() > 3) ||
      (numbers && !named && classes.size() > (likelier ? 12 : 30) && objects < 25 * classes.size());
  if (!many && !(hinted && !named)) return;
  const Note note = cell_note(
      "label_column", columns.names[columns.label],
      "was read as the class, and has {values} for {objects}",
      {{"values", counted(classes.size(), "value")}, {"objects", counted(objects, "object")}});
  if (options.labels) return input.doubt(note);
  input.doubt(likelier
                  ? note.advise("if the class is another column, name it, as in `label={name}`",
                                {{"name", column_word(columns.names, *likelier)}})
                  : note.advise("if the class is another column, name it with `label`"));
}

}  // namespace overfit::reading
