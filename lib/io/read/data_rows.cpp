#include "io/read/data_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/choice.hpp"
#include "io/read/decimal_mark.hpp"
#include "io/read/float_noise.hpp"
#include "io/read/hints.hpp"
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

/// No number, with any decimal mark.
bool is_text(std::string_view text) {
  return kind_of(text) == CellKind::word &&
         text.find_first_not_of("0123456789.,/ ", text.starts_with('-') ? 1 : 0) != text.npos;
}

void doubt_noise(Input& input, std::vector<FloatNoise> noise) {
  std::erase_if(noise, [](const FloatNoise& one) { return !one.doubt(); });
  // Fewer digits undo both kinds of noise.
  const auto single = std::ranges::find_if(noise, &FloatNoise::is_single);
  if (!noise.empty()) input.doubt(*(single != noise.end() ? *single : noise.front()).doubt());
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

}  // namespace

DataRows::DataRows(Input& input, const DataReadOptions& options, DataColumns columns)
    : input_(input), options_(options), columns_(std::move(columns)) {
  pick_columns(columns_, input, options);
}

Note DataRows::placed(long line, std::size_t column, const Note& cause) const {
  return {cause.code(),
          "{unit} {line}, column {column} ({name}): {cause}",
          {{"unit", input_.unit},
           {"line", line},
           {"column", column + 1},
           {"name", quote(columns_.names[column])},
           {"cause", cause}}};
}

void DataRows::add(long line, std::span<const Cell> cells, std::optional<std::string_view> id) {
  const std::string_view label = trimmed(cells[columns_.label].text);
  const auto gap = std::ranges::find_if(columns_.features, [&](std::size_t column) {
    return kind_of(cells[column].text) == CellKind::missing;
  });
  const bool unlabelled = cells[columns_.label].absent ||
                          (options_.exact_labels ? label.empty() : is_missing_label(label));
  if (unlabelled || gap != columns_.features.end()) {
    const std::size_t column = gap != columns_.features.end() ? *gap : columns_.label;
    if (options_.missing == Missing::refuse) {
      input_.fail(
          placed(line, column, cell_note("missing_cell", cells[column].text, "is a missing value"))
              .advise("`missing=drop` leaves its object out"));
    }
    gaps_.resize(columns_.features.size());
    for (std::size_t feature = 0; lines_.empty() && feature < gaps_.size(); ++feature) {
      gaps_[feature] +=
          kind_of(cells[columns_.features[feature]].text) == CellKind::missing ? 1 : 0;
    }
    ++input_.found.dropped_objects;
    input_.count_idle_line();
    return;
  }
  if (texts_.size() + columns_.features.size() > max_cells)
    input_.fail_limit(max_cells, "feature values");
  // A number is 100 bytes, and a job may copy it once.
  input_.reckon(150 * (columns_.features.size() + 1));
  for (const std::size_t column : columns_.features) {
    texts_.push_back(input_.keep(cells[column].text));
    typed_.push_back(cells[column].typed);
  }
  labels_.push_back(input_.keep(options_.exact_labels ? std::string(label) : plain_label(label)));
  if (id) ids_.push_back(input_.keep(*id));
  lines_.push_back(line);
}

/// For a feature that is no number: the options that would leave out all columns of text.
Note DataRows::explained_text(const Note& note, std::size_t object, std::size_t feature) const {
  const std::size_t width = columns_.features.size();
  const std::size_t rows = std::min(lines_.size(), Sample::max_rows);
  std::vector<std::size_t> worded;
  std::unordered_set<std::string_view> values;
  for (std::size_t other = 0; other < width; ++other) {
    std::size_t words = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::string& text = texts_[row * width + other];
      words += static_cast<std::size_t>(is_text(text));
      if (other == feature) values.insert(text);
    }
    if (2 * words > rows) worded.push_back(columns_.features[other]);
  }
  const std::size_t column = columns_.features[feature];
  if (std::ranges::count(worded, column) == 0) {
    const bool may_be_header =
        object == 0 && columns_.header_is_unsure && starts_with_letter(texts_[feature]);
    return may_be_header ? note.advise("if this line is a header, give `header=yes`") : note;
  }
  const bool repeats = 2 * values.size() <= rows;
  Note advised = note;
  if (worded.size() == 1 && column == 0 && columns_.may_be_ids && !repeats && width > 1) {
    return note.advise("if it holds ids, give `ids=yes`");
  }
  const bool may_be_class = hints_classes(columns_.names[column]) ||
                            (worded.size() == 1 && (repeats || is_value(kind_of(labels_.front()))));
  if (may_be_class && !options_.label && columns_.declared_labels.empty()) {
    advised = note.advise("if it is the class, give `label={word}`",
                          {{"word", column_word(columns_.names, column)}});
  }
  if (worded.size() == width) return advised.advise("features must be numbers");
  return advised.advise("`drop={list}` leaves out the features that are text",
                        {{"list", drop_list(options_.drop, columns_.names, worded)}});
}

DecimalMark DataRows::decimal_mark() {
  DecimalMark mark(options_.layout.decimal, input_.found.layout.separator.value_or(','));
  for (std::size_t at = 0; at < texts_.size(); ++at) {
    if (!typed_[at]) mark.observe(texts_[at]);
  }
  input_.found.layout.decimal = mark.is_comma() ? ',' : '.';
  if (mark.is_comma()) input_.phrases.emplace_back("decimal commas");
  return mark;
}

std::vector<std::vector<Rational>> DataRows::read_points() {
  const DecimalMark point('.', ',');
  const DecimalMark mark = decimal_mark();
  if (options_.digits) input_.phrases.push_back("rounded to " + counted(*options_.digits, "digit"));
  std::vector<FloatNoise> noise(options_.digits ? 0 : columns_.features.size());
  std::vector<std::vector<Rational>> points(lines_.size());
  for (std::size_t object = 0, at = 0; object < points.size(); ++object) {
    points[object].reserve(columns_.features.size());
    for (std::size_t feature = 0; feature < columns_.features.size(); ++feature, ++at) {
      if (at % 4096 == 0) {
        check_stop(input_.run());
        report_progress(input_.run(), "reading numbers",
                        static_cast<double>(at) / static_cast<double>(texts_.size()));
      }
      try {
        points[object].push_back((typed_[at] ? point : mark).read(texts_[at]));
      } catch (const InputError& error) {
        input_.fail(explained_text(placed(lines_[object], columns_.features[feature], error.note()),
                                   object, feature));
      } catch (const LimitError& error) {
        input_.fail_limit(placed(lines_[object], columns_.features[feature], error.note()));
      }
      Rational& value = points[object].back();
      if (options_.digits) {
        value = parse_rational(to_decimal(value, static_cast<int>(*options_.digits)));
      } else {
        noise[feature].observe(texts_[at], value);
      }
    }
  }
  doubt_noise(input_, std::move(noise));
  return points;
}

/// Refuses a class that is likely a slip, a header or a stump. Returns a phrase on the classes.
std::string DataRows::check_classes() const {
  const std::vector<ClassTally> classes = tally_classes(labels_);
  const ClassTally& first = classes.front();
  if (columns_.header_is_unsure && first.objects == 1 && labels_.size() > 2 * classes.size() &&
      kind_of(first.label) == CellKind::word) {
    input_.fail(lines_.front(), cell_note("unsure_header", first.label,
                                          "is the class of one object, or the name of a column")
                                    .advise("give `header=yes` or `header=no`"));
  }
  if (options_.exact_labels) return classes_phrase(classes);
  const auto fail = [&](const ClassTally& odd, std::string_view relation, std::string_view other) {
    input_.fail(placed(lines_[odd.first_object], columns_.label,
                       cell_note("alike_classes", odd.label, "{relation} {other}",
                                 {{"relation", relation}, {"other", quote(other)}}))
                    .advise("mend it, or give `exact_labels` if they are two classes"));
  };
  const ClassTally& last = classes.back();
  const bool cut = last_cell_is_unsure_ && columns_.label + 1 == columns_.names.size() &&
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

void DataRows::fail_all_dropped() const {
  // Without the emptiest features, the gaps are too few to reach every object.
  std::vector<std::size_t> order(gaps_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t feature) { return gaps_[feature]; });
  std::vector<std::size_t> emptiest;
  long gaps = 0;
  for (const std::size_t feature : order) {
    gaps += gaps_[feature];
    if (2 * gaps > input_.found.dropped_objects) emptiest.push_back(columns_.features[feature]);
  }
  const Note note("all_dropped", "every object has a missing cell, so none is left");
  if (emptiest.empty() || emptiest.size() == order.size()) input_.fail(note);
  std::ranges::sort(emptiest);
  input_.fail(note.advise("`drop={list}` leaves out the emptiest features",
                          {{"list", drop_list(options_.drop, columns_.names, emptiest)}}));
}

DataFile DataRows::finish() && {
  const long dropped = input_.found.dropped_objects;
  if (lines_.empty() && dropped > 0) fail_all_dropped();
  if (lines_.empty()) input_.fail({"no_rows", "has a header and no rows"});
  std::vector<std::vector<Rational>> points = read_points();
  texts_ = {};
  if (dropped > 0)
    input_.phrases.push_back(counted(dropped, "object") + " dropped for missing cells");
  std::string_view chosen =
      columns_.label + 1 == columns_.names.size() ? ", the last column" : ", the last other column";
  if (std::ranges::count(columns_.declared_labels, columns_.label) > 0) chosen = ", as declared";
  const std::string name =
      options_.labels ? "classes" : "label " + quote(columns_.names[columns_.label]);
  input_.phrases.push_back(fmt::format(
      "{}{}: {}", name, options_.label || options_.labels ? "" : chosen, check_classes()));
  if (last_cell_is_unsure_ &&
      std::ranges::count(columns_.features, columns_.names.size() - 1) > 0) {
    input_.doubt(
        {"cut_row", "the last line has no line end; check that its last number was not cut"});
  }
  std::vector<std::string> names;
  names.reserve(columns_.features.size());
  for (const std::size_t column : columns_.features) names.push_back(columns_.names[column]);
  const Note sizes("data_read",
                   counted(points.size(), "object") + ", " + counted(names.size(), "feature"),
                   {{"objects", points.size()}, {"features", names.size()}});
  DataSet data(std::move(names), std::move(points), std::move(labels_), std::move(ids_));
  doubt_label(columns_, data, input_, options_);
  doubt_ids(columns_, data, input_, options_);
  return {std::move(data), input_.conclude(sizes), input_.found};
}

}  // namespace overfit::reading
