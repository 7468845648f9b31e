#include "io/read/data_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/decimal_mark.hpp"
#include "io/read/labels.hpp"
#include "io/read/text_table.hpp"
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

DataRows::DataRows(Source& source, const DataReadOptions& options, Shape shape)
    : source_(source), options_(options), shape_(std::move(shape)) {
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
    const std::size_t column = find_column(source_, names, wanted);
    if (taken[column]) {
      source_.fail(
          fmt::format("{} is given twice among the label and the features", quote(names[column])));
    }
    taken[column] = true;
    return column;
  };
  if (options_.label) label_ = take(*options_.label);
  for (const std::string& wanted : options_.features) features_.push_back(take(wanted));
  if (shape_.ids) taken[0] = true;
  if (!options_.label) {
    const auto last = std::find(taken.rbegin(), taken.rend(), false);
    if (last == taken.rend()) source_.fail("no column is left for the label");
    label_ = taken.rend() - last - 1;
    taken[label_] = true;
  }
  for (std::size_t column = 0; column < names.size() && options_.features.empty(); ++column) {
    if (!taken[column]) features_.push_back(column);
  }
  if (features_.empty()) {
    source_.fail(fmt::format("no column is left for a feature, beside the label {}{}",
                             quote(names[label_]), shape_.ids ? " and the ids (see --ids)" : ""));
  }
  const auto likelier = std::ranges::find_if(names, names_classes);
  if (!options_.label && likelier != names.end() && !names_classes(names[label_])) {
    source_.fail(fmt::format("the label may be {} or the last column, {}; name it with --label",
                             quote(*likelier), quote(names[label_])));
  }
}

std::string DataRows::place(long line, std::size_t column) const {
  return fmt::format("{} {}, column {} ({})", shape_.unit, line, column + 1,
                     quote(shape_.names[column]));
}

void DataRows::add(long line, std::span<const Cell> cells) {
  const std::string_view label = trimmed(cells[label_].text);
  const auto gap = std::ranges::find_if(features_, [&](std::size_t column) {
    return kind_of(cells[column].text) == CellKind::missing;
  });
  const bool unlabelled = options_.exact_labels ? label.empty() : is_missing_label(label);
  if (unlabelled || gap != features_.end()) {
    const std::size_t column = gap != features_.end() ? *gap : label_;
    const std::string_view text = cells[column].text;
    if (options_.missing == Missing::refuse) {
      source_.fail(fmt::format("{}: {} is a missing value (--missing drop leaves its object out)",
                               place(line, column), text.empty() ? "an empty cell" : quote(text)));
    }
    ++dropped_;
    source_.count_idle_line();
    return;
  }
  if (texts_.size() + features_.size() > max_cells) source_.fail_limit(max_cells, "feature values");
  for (const std::size_t column : features_) texts_.push_back(source_.keep(cells[column].text));
  labels_.push_back(source_.keep(options_.exact_labels ? std::string(label) : plain_label(label)));
  if (shape_.ids) ids_.push_back(source_.keep(cells.front().text));
  lines_.push_back(line);
}

std::vector<std::vector<Rational>> DataRows::read_points(std::vector<std::string>& phrases) {
  DecimalMark mark(options_.layout.decimal, shape_.separator);
  for (const std::string& text : texts_) mark.observe(text);
  if (mark.is_comma()) phrases.emplace_back("decimal commas");
  if (const auto rounded = std::ranges::find_if(texts_, shows_binary_rounding);
      rounded != texts_.end()) {
    warnings_.push_back(quote(*rounded) +
                        " was read digit for digit, which can move a point off a line; if it "
                        "stands for a shorter decimal, save with fmt='%s' or as .npy");
  }
  std::vector<std::vector<Rational>> points(lines_.size());
  auto text = texts_.begin();
  for (std::size_t object = 0; object < points.size(); ++object) {
    check_stop(source_.run());
    points[object].reserve(features_.size());
    for (const std::size_t column : features_) {
      try {
        points[object].push_back(mark.read(*text));
      } catch (const InputError& error) {
        std::string_view advice;
        if (object == 0 && starts_with_letter(*text)) {
          advice = "; see --label, --features, --ids and --header";
        }
        source_.fail(fmt::format("{}: {}{}", place(lines_[object], column), error.what(), advice));
      } catch (const LimitError& error) {
        throw LimitError(
            fmt::format("{}: {}: {}", source_.name(), place(lines_[object], column), error.what()));
      }
      ++text;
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
    source_.fail(lines_.front(), quote(first.label) +
                                     " is the class of one object, or the name of "
                                     "a column; give --header yes or --header no");
  }
  if (options_.exact_labels) return classes_phrase(classes);
  const auto fail = [&](const ClassTally& odd, std::string_view relation, std::string_view other) {
    source_.fail(fmt::format(
        "{}: {} {} {}; mend it, or give --exact-labels if they are two classes",
        place(lines_[odd.first_object], label_), quote(odd.label), relation, quote(other)));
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
void DataRows::warn_of_ids(const std::vector<std::vector<Rational>>& points) {
  if (!options_.features.empty() || features_.size() == 1) return;
  bool counts = !options_.layout.ids && points.size() > 4 && points[0][0] * (points[0][0] - 1) == 0;
  for (std::size_t object = 1; counts && object < points.size(); ++object) {
    counts = points[object][0] == points[object - 1][0] + 1;
  }
  for (const std::size_t column : features_) {
    if (names_ids(shape_.names[column]) || (counts && column == features_.front())) {
      warnings_.push_back(quote(shape_.names[column]) +
                          " was read as a feature; if it holds ids, leave it out with --features");
    }
  }
}

DataFile DataRows::finish(std::vector<std::string> phrases) && {
  if (lines_.empty()) {
    source_.fail(dropped_ > 0 ? "every object has a missing cell, so none is left"
                              : "has a header and no rows");
  }
  std::vector<std::vector<Rational>> points = read_points(phrases);
  texts_ = {};
  if (dropped_ > 0) phrases.push_back(counted(dropped_, "object") + " dropped for missing cells");
  const std::string_view chosen =
      label_ + 1 == shape_.names.size() ? ", the last column" : ", the last other column";
  phrases.push_back(fmt::format("label {}{}: {}", quote(shape_.names[label_]),
                                options_.label ? "" : chosen, check_classes()));
  warn_of_ids(points);
  if (last_cell_is_unsure_ && std::ranges::count(features_, shape_.names.size() - 1) > 0) {
    warnings_.emplace_back("the last line has no line end; check that its last number was not cut");
  }
  const std::string sizes =
      counted(points.size(), "object") + ", " + counted(features_.size(), "feature");
  std::vector<std::string> notes{summary_line(source_, sizes, phrases)};
  for (const std::string& warning : warnings_) notes.push_back(source_.name() + ": " + warning);
  std::vector<std::string> names;
  names.reserve(features_.size());
  for (const std::size_t column : features_) names.push_back(shape_.names[column]);
  return {DataSet(std::move(names), std::move(points), std::move(labels_), std::move(ids_)),
          std::move(notes)};
}

}  // namespace overfit::reading
