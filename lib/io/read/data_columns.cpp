#include "io/read/data_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "exact/quote.hpp"
#include "io/read/cell.hpp"
#include "io/read/choice.hpp"
#include "io/read/hints.hpp"

namespace overfit::reading {
namespace {

std::optional<std::size_t> declared_label(const DataColumns& columns, const Input& input,
                                          const std::vector<bool>& taken) {
  const std::vector<std::size_t>& labels = columns.declared_labels;
  if (labels.size() > 1) {
    input.fail(
        Note("unsure_label", "the header declares {count} classes", {{"count", labels.size()}})
            .advise("name one, as in `label={name}`",
                    {{"name", column_word(columns.names, labels.back())}}));
  }
  return labels.empty() || taken[labels[0]] ? std::nullopt : std::optional(labels[0]);
}

/// The last column that is free. `columns` may list the class too, if it is the last and looks so.
std::size_t default_label(const DataColumns& columns, const Input& input,
                          const DataReadOptions& options, const std::vector<bool>& taken,
                          const std::vector<bool>& dropped) {
  const auto& names = columns.names;

  if (const auto declared = declared_label(columns, input, taken)) return *declared;
  std::vector<bool> busy = taken;
  for (const std::string& name : options.columns) {
    const std::size_t column = find_column(input, names, name);
    if (!hints_classes(names[column])) busy[column] = true;
  }
  std::optional<std::size_t> label;
  for (const bool listed_too : {false, true}) {
    for (std::size_t column = names.size(); !label && column-- > (columns.ids ? 1U : 0U);) {
      if (!dropped[column] && !(listed_too ? taken : busy)[column]) label = column;
    }
  }
  if (!label) input.fail({"no_label", "no column is left for the label"});
  for (std::size_t column = 0; column < names.size() && !names_classes(names[*label]); ++column) {
    if (dropped[column] || !names_classes(names[column])) continue;
    input.fail(
        Note("unsure_label", "the label may be {name} or the last column, {last}",
             {{"name", quote(names[column])}, {"last", quote(names[*label])}})
            .advise("name it, as in `label={word}`", {{"word", column_word(names, column)}}));
  }
  return *label;
}

}  // namespace

void pick_columns(DataColumns& columns, Input& input, const DataReadOptions& options) {
  auto& names = columns.names;
  const std::size_t first = columns.ids ? 1 : 0;
  for (std::size_t column = first; column < names.size(); ++column) {
    std::string& name = names[column];
    name =
        trimmed(name).empty() ? fmt::format("x{}", column + 1 - first) : std::string(trimmed(name));
  }
  std::vector<bool> taken(names.size());
  const auto take = [&](const std::string& wanted) {
    const std::size_t column = find_column(input, names, wanted);
    if (taken[column])
      input.fail(cell_note("same_column", names[column],
                           "is given twice among the label and the features"));
    taken[column] = true;
    return column;
  };
  if (options.label) columns.label = take(*options.label);
  for (const std::string& wanted : options.features) columns.features.push_back(take(wanted));
  const std::vector<bool> dropped = Choice({}, options.drop).left_out(input, names);
  if (!options.label) columns.label = default_label(columns, input, options, taken, dropped);
  std::erase_if(columns.features, [&](std::size_t column) { return dropped[column]; });

  const std::vector<bool> left_out = Choice(options.columns, options.drop).left_out(input, names);
  columns.unused.resize(names.size());
  for (const std::size_t column : columns.declared_labels) {
    if (columns.declared_labels.size() > 1) columns.unused[column] = true;
  }
  std::size_t unused = 0;
  for (std::size_t column = first; column < names.size() && options.features.empty(); ++column) {
    if (column == columns.label || left_out[column]) continue;
    if (columns.unused[column] && options.columns.empty()) {
      ++unused;
    } else {
      columns.features.push_back(column);
    }
  }
  if (unused > 0) input.phrases.push_back(counted(unused, "unused column") + " left out");
  if (!columns.features.empty()) return;
  const Note note("no_features", "no column is left for a feature, beside the label {label}",
                  {{"label", quote(names[columns.label])}});
  input.fail(columns.ids ? note.advise("if the first column holds no ids, give `ids=no`") : note);
}

}  // namespace overfit::reading
