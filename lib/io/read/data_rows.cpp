#include "io/read/data_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/decimal_mark.hpp"
#include "io/read/labels.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {
namespace {

struct ClassTally {
  std::string_view label;
  std::size_t first_object;
  std::size_t objects = 0;
};

/// In the order of first appearance.
std::vector<ClassTally> tally_classes(const std::vector<std::string>& labels) {
  std::vector<ClassTally> classes;
  std::unordered_map<std::string_view, std::size_t> indices;
  for (std::size_t object = 0; object < labels.size(); ++object) {
    const auto [entry, is_new] = indices.emplace(labels[object], classes.size());
    if (is_new) classes.push_back({labels[object], object});
    ++classes[entry->second].objects;
  }
  return classes;
}

std::string classes_phrase(const std::vector<ClassTally>& classes) {
  if (classes.size() > 6) return fmt::format("{} classes", classes.size());
  std::string phrase;
  for (const ClassTally& tally : classes) {
    phrase +=
        fmt::format("{}{} of {}", phrase.empty() ? "" : ", ", tally.objects, quote(tally.label));
  }
  return phrase;
}

/// Such as 1.000000000000000056e-01, which is how NumPy's savetxt writes 0.1 by default.
bool shows_binary_rounding(std::string_view text) {
  const std::size_t point = text.find('.');
  return point != std::string_view::npos && text.find('e') == point + 19 &&
         text.substr(point + 16, 3) != "000";
}

}  // namespace

DataRows::DataRows(Input& input, const DataReadOptions& options, Shape shape)
    : input_(input), options_(options), shape_(std::move(shape)) {
  const std::size_t first = shape_.ids ? 1 : 0;
  for (std::size_t column = first; column < shape_.names.size(); ++column) {
    std::string& name = shape_.names[column];
    name =
        trimmed(name).empty() ? fmt::format("x{}", column + 1 - first) : std::string(trimmed(name));
  }
  pick_columns();
}

void DataRows::pick_columns() {
  const auto& names = shape_.names;
  std::vector<bool> taken(names.size());
  const auto take = [&](const std::string& wanted) {
    const std::size_t column = find_column(input_, names, wanted);
    if (taken[column]) {
      input_.fail(cell_note("same_column", names[column],
                            "is given twice among the label and the features"));
    }
    taken[column] = true;
    return column;
  };
  if (options_.label) label_ = take(*options_.label);
  for (const std::string& wanted : options_.features) features_.push_back(take(wanted));
  if (shape_.ids) taken[0] = true;
  if (!options_.label) {
    const auto last = std::find(taken.rbegin(), taken.rend(), false);
    if (last == taken.rend()) input_.fail({"no_label", "no column is left for the label"});
    label_ = taken.rend() - last - 1;
    taken[label_] = true;
  }
  for (std::size_t column = 0; column < names.size() && options_.features.empty(); ++column) {
    if (!taken[column]) features_.push_back(column);
  }
  if (features_.empty()) {
    const Note note("no_features", "no column is left for a feature, beside the label {label}",
                    {{"label", quote(names[label_])}});
    input_.fail(shape_.ids ? note.advise("if the first column holds no ids, give `ids=no`") : note);
  }
  const auto likelier = std::ranges::find_if(names, names_classes);
  if (!options_.label && likelier != names.end() && !names_classes(names[label_])) {
    input_.fail(Note("unsure_label", "the label may be {name} or the last column, {last}",
                     {{"name", quote(*likelier)}, {"last", quote(names[label_])}})
                    .advise("name it with `label`"));
  }
}

Note DataRows::placed(long line, std::size_t column, const Note& cause) const {
  return {cause.code(),
          "{unit} {line}, column {column} ({name}): {cause}",
          {{"unit", input_.unit},
           {"line", line},
           {"column", column + 1},
           {"name", quote(shape_.names[column])},
           {"cause", cause}}};
}

void DataRows::add(long line, std::span<const Cell> cells, std::optional<std::string_view> id) {
  const std::string_view label = trimmed(cells[label_].text);
  const auto gap = std::ranges::find_if(features_, [&](std::size_t column) {
    return kind_of(cells[column].text) == CellKind::missing;
  });
  const bool unlabelled = options_.exact_labels ? label.empty() : is_missing_label(label);
  if (unlabelled || gap != features_.end()) {
    const std::size_t column = gap != features_.end() ? *gap : label_;
    if (options_.missing == Missing::refuse) {
      input_.fail(
          placed(line, column, cell_note("missing_cell", cells[column].text, "is a missing value"))
              .advise("`missing=drop` leaves its object out"));
    }
    ++input_.found.dropped_objects;
    input_.count_idle_line();
    return;
  }
  if (texts_.size() + features_.size() > max_cells) input_.fail_limit(max_cells, "feature values");
  for (const std::size_t column : features_) {
    texts_.push_back(input_.keep(cells[column].text));
    typed_.push_back(cells[column].typed);
  }
  labels_.push_back(input_.keep(options_.exact_labels ? std::string(label) : plain_label(label)));
  if (id) ids_.push_back(input_.keep(*id));
  lines_.push_back(line);
}

std::vector<std::vector<Rational>> DataRows::read_points() {
  const DecimalMark point('.', ',');
  DecimalMark mark(options_.layout.decimal, input_.found.layout.separator.value_or(','));
  for (std::size_t at = 0; at < texts_.size(); ++at) {
    if (!typed_[at]) mark.observe(texts_[at]);
  }
  input_.found.layout.decimal = mark.is_comma() ? ',' : '.';
  if (mark.is_comma()) input_.phrases.emplace_back("decimal commas");
  if (const auto rounded = std::ranges::find_if(texts_, shows_binary_rounding);
      rounded != texts_.end()) {
    input_.doubt(cell_note("float_noise", *rounded,
                           "was read digit for digit, which can move a point off a line")
                     .advise("if it stands for a shorter decimal, save with fmt='%s' or as .npy"));
  }
  std::vector<std::vector<Rational>> points(lines_.size());
  for (std::size_t object = 0, at = 0; object < points.size(); ++object) {
    check_stop(input_.run());
    points[object].reserve(features_.size());
    for (const std::size_t column : features_) {
      try {
        points[object].push_back((typed_[at] ? point : mark).read(texts_[at]));
      } catch (const InputError& error) {
        const Note note = placed(lines_[object], column, error.note());
        const bool is_text = object == 0 && starts_with_letter(texts_[at]);
        input_.fail(is_text ? note.advise("see `label`, `features`, `ids` and `header`") : note);
      } catch (const LimitError& error) {
        input_.fail_limit(placed(lines_[object], column, error.note()));
      }
      ++at;
    }
  }
  return points;
}

/// Refuses a class that is likely a slip, a header or a stump. Returns a phrase on the classes.
std::string DataRows::check_classes() const {
  const std::vector<ClassTally> classes = tally_classes(labels_);
  const ClassTally& first = classes.front();
  if (shape_.header_is_unsure && first.objects == 1 && labels_.size() > 2 * classes.size() &&
      kind_of(first.label) == CellKind::word) {
    input_.fail(lines_.front(), cell_note("unsure_header", first.label,
                                          "is the class of one object, or the name of a column")
                                    .advise("give `header=yes` or `header=no`"));
  }
  if (options_.exact_labels) return classes_phrase(classes);
  const auto fail = [&](const ClassTally& odd, std::string_view relation, std::string_view other) {
    input_.fail(placed(lines_[odd.first_object], label_,
                       cell_note("alike_classes", odd.label, "{relation} {other}",
                                 {{"relation", relation}, {"other", quote(other)}}))
                    .advise("mend it, or give `exact_labels` if they are two classes"));
  };
  const ClassTally& last = classes.back();
  const bool cut = last_cell_is_unsure_ && label_ + 1 == shape_.names.size() &&
                   last.first_object + 1 == labels_.size();
  std::unordered_map<std::string, const ClassTally*> alike;
  for (const ClassTally& tally : classes) {
    const ClassTally& other = *alike.emplace(label_likeness(tally.label), &tally).first->second;
    if (&other != &tally) {
      const bool rarer = tally.objects <= other.objects;
      fail(rarer ? tally : other, "looks like", (rarer ? other : tally).label);
    }
    if (cut && &tally != &last && tally.label.starts_with(last.label)) {
      fail(last, "ends the file, and looks like the start of", tally.label);
    }
  }
  return classes_phrase(classes);
}

/// Ids among the features would give a family that is too rich.
void DataRows::doubt_ids(const std::vector<std::vector<Rational>>& points) {
  if (!options_.features.empty() || features_.size() == 1) return;
  bool counts = !options_.layout.ids && points.size() > 4 && points[0][0] * (points[0][0] - 1) == 0;
  for (std::size_t object = 1; counts && object < points.size(); ++object) {
    counts = points[object][0] == points[object - 1][0] + 1;
  }
  for (const std::size_t column : features_) {
    if (names_ids(shape_.names[column]) || (counts && column == features_.front())) {
      input_.doubt(cell_note("id_column", shape_.names[column], "was read as a feature")
                       .advise("if it holds ids, leave it out with `features`"));
    }
  }
}

DataFile DataRows::finish() && {
  const long dropped = input_.found.dropped_objects;
  if (lines_.empty() && dropped > 0)
    input_.fail({"all_dropped", "every object has a missing cell, so none is left"});
  if (lines_.empty()) input_.fail({"no_rows", "has a header and no rows"});
  std::vector<std::vector<Rational>> points = read_points();
  texts_ = {};
  if (dropped > 0)
    input_.phrases.push_back(counted(dropped, "object") + " dropped for missing cells");
  const std::string_view chosen =
      label_ + 1 == shape_.names.size() ? ", the last column" : ", the last other column";
  input_.phrases.push_back(fmt::format("label {}{}: {}", quote(shape_.names[label_]),
                                       options_.label ? "" : chosen, check_classes()));
  doubt_ids(points);
  if (last_cell_is_unsure_ && std::ranges::count(features_, shape_.names.size() - 1) > 0) {
    input_.doubt(
        {"cut_row", "the last line has no line end; check that its last number was not cut"});
  }
  std::vector<std::string> notes = input_.conclude(
      {"data_read",
       counted(points.size(), "object") + ", " + counted(features_.size(), "feature"),
       {{"objects", points.size()}, {"features", features_.size()}}});
  std::vector<std::string> names;
  names.reserve(features_.size());
  for (const std::size_t column : features_) names.push_back(shape_.names[column]);
  return {DataSet(std::move(names), std::move(points), std::move(labels_), std::move(ids_)),
          std::move(notes), input_.found};
}

}  // namespace overfit::reading
