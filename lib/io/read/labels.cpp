#include "io/read/labels.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "exact/quote.hpp"
#include "io/read/text_start.hpp"

namespace overfit::reading {
namespace {

/// A class may have blanks in it, so they part cells only in one row, or after ids.
std::unique_ptr<Table> open_labels(Source& source) {
  if (source.is_npy()) return open_table(source, {});
  const TextSample sample = take_sample(source, {}, 0);
  const bool after_ids =
      sample.width == 2 && sample.rows.size() > 2 && ColumnLook(sample.rows, 0).all_differ();
  const bool whole_lines = sample.separator == blanks && sample.rows.size() > 1 && !after_ids;
  return open_table(source, {.separator = whole_lines ? '\t' : sample.separator});
}

/// One column or row of classes, perhaps beside their ids.
class LabelFile {
 public:
  /// `owner` is the input that they belong to.
  LabelFile(Input& owner, const ReadOptions& options);

  [[nodiscard]] bool has_class(std::string_view text) const;

  /// The class of each object, empty if it is missing. They go by id if both sides have ids, and
  /// otherwise in order, after a header if there is one more. Throws InputError if they do not fit.
  [[nodiscard]] std::vector<std::string> of_objects(std::size_t count, Names ids) const;

 private:
  void read(Table& table);
  [[nodiscard]] std::optional<std::vector<std::string>> by_id(Names ids) const;

  Input& owner_;
  std::string name_;
  std::vector<std::string> labels_;
  std::vector<std::string> ids_;
  std::unordered_set<std::string> classes_;
  bool may_have_header_ = false;
};

LabelFile::LabelFile(Input& owner, const ReadOptions& options) : owner_(owner) {
  if (const auto* frame = std::get_if<Frame>(&options.labels)) {
    Input input(frame->title, owner.run());
    read(*open_frame(input, *frame, {}));
  } else {
    NamedInput file(std::get<std::string>(options.labels));
    Source source(file.stream(), file.name(), owner.run(), options.layout.encoding);
    read(*open_labels(source));
  }
  for (const std::string& label : labels_) classes_.insert(class_key(label));
}

void LabelFile::read(Table& table) {
  Input& input = table.input();
  name_ = input.name();
  may_have_header_ = table.shape().layout.separator.has_value();
  const bool named = !may_have_header_ && table.shape().layout.header == true;
  const bool is_row = !named && table.shape().sample.size() == 1 && table.shape().rows <= 1;
  const auto& cells = table.first().cells;
  const auto hinted =
      std::ranges::find_if(cells, [](Cell cell) { return hints_classes(cell.text); });
  const bool has_hint = hinted != cells.end() && !is_row;
  if (table.width() > 2 && !has_hint && !is_row) {
    input.fail({"bad_labels",
                "has {width} columns; labels are one column, perhaps after their ids",
                {{"width", table.width()}}});
  }
  const std::size_t column = has_hint ? hinted - cells.begin() : table.width() - 1;
  const auto add = [&](Cell cell) {
    labels_.push_back(input.keep(cell.absent ? "" : trimmed(cell.text)));
  };
  table.begin({.header = named});
  while (const Row* row = table.next()) {
    input.reckon(200);
    if (is_row) {
      std::ranges::for_each(row->cells, add);
      continue;
    }
    add(row->cells[column]);
    if (table.width() > 1) {
      ids_.push_back(input.keep(row->cells[column == 0 ? 1 : 0].text));
    } else if (table.has_ids()) {
      ids_.push_back(input.keep(table.id()));
    }
  }
  // A frame's index may repeat, but a column that does so holds something else.
  if (table.width() > 1 &&
      std::unordered_set<std::string_view>(ids_.begin(), ids_.end()).size() < ids_.size()) {
    ids_.clear();
    if (!has_hint || column > 0)
      input.fail(
          {"bad_labels",
           "the column beside the labels repeats, so it holds no ids; keep only the labels"});
  }
  owner_.adopt_notes(input);
}

bool LabelFile::has_class(std::string_view text) const {
  return classes_.contains(class_key(text));
}

std::optional<std::vector<std::string>> LabelFile::by_id(Names ids) const {
  if (ids.empty() || ids_.empty() || std::ranges::equal(ids, ids_)) return std::nullopt;
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < ids_.size(); ++at) {
    if (places.emplace(plain_label(ids_[at]), at).second) continue;
    owner_.fail(Note("bad_labels", "several labels have the id {id}", {{"id", quote(ids_[at])}})
                    .about(name_));
  }
  std::vector<std::string> labels;
  for (const std::string& id : ids) {
    const auto place = places.find(plain_label(unguarded(id, true)));
    if (place == places.end()) break;
    labels.push_back(labels_[place->second]);
  }
  if (labels.size() == ids.size()) return labels;
  // Ids that only number the lines say no more than their order.
  const std::size_t header = ids_.size() > ids.size() ? 1 : 0;
  const std::size_t first = header < ids_.size() && ids_[header] == "0" ? 0 : 1;
  for (std::size_t at = header; at < ids_.size(); ++at) {
    if (ids_[at] == std::to_string(first + at - header)) continue;
    owner_.fail(Note("bad_labels", "no label has the id {id}", {{"id", quote(ids[labels.size()])}})
                    .about(name_));
  }
  return std::nullopt;
}

std::vector<std::string> LabelFile::of_objects(std::size_t count, Names ids) const {
  if (auto labels = by_id(ids)) {
    owner_.phrases.push_back("labels from " + name_ + ", by id");
    return std::move(*labels);
  }
  const bool header = may_have_header_ && labels_.size() == count + 1;
  if (!header && labels_.size() != count) {
    owner_.fail(
        Note("label_count", "has {labels} for {objects}",
             {{"labels", counted(labels_.size(), "label")}, {"objects", counted(count, "object")}})
            .about(name_));
  }
  const std::string& first = labels_.front();
  const bool again = std::ranges::count(labels_, first) > 1;
  if (may_have_header_ && !header && !again && hints_classes(first) && first.size() > 1) {
    owner_.fail(
        cell_note("label_count", first, "looks like a header, which leaves one label too few")
            .about(name_));
  }
  if (header && again && first != "0") {  // pandas calls a nameless column 0.
    owner_.doubt(cell_note("label_count", first,
                           "is a class, but one line is too many, so it would be a header")
                     .advise("remove that line, or write a name above the labels")
                     .about(name_));
  }
  const auto precedes = [](const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  };
  if (ids.empty() && !ids_.empty() && is_digits(ids_.back()) &&
      !std::is_sorted(ids_.begin() + (header ? 1 : 0), ids_.end(), precedes)) {
    owner_.doubt(Note("label_order",
                      "the labels' numbers are out of order, and the objects have no ids to match")
                     .advise("sort the labels, or give the objects ids")
                     .about(name_));
  }
  owner_.phrases.push_back("labels from " + name_ +
                           (header ? ", in order under a header" : ", in order"));
  return {labels_.begin() + (header ? 1 : 0), labels_.end()};
}

}  // namespace

std::vector<std::string> labels_of(Input& owner, const ReadOptions& options, Names ids) {
  return LabelFile(owner, options).of_objects(ids.size(), ids);
}

Note missing_truth(std::string_view text) {
  return Note("missing_cell", "the true class {text} is missing", {{"text", quote(text)}})
      .advise("`missing=drop` leaves its object out");
}

LabelledRows::LabelledRows(Table& table, Expectation expected, const ReadOptions& options)
    : table_(table) {
  Input& input = table.input();
  std::optional<LabelFile> file;
  if (has_labels(options)) {
    file.emplace(input, options);
    expected.is_class = [&](std::string_view text) { return file->has_class(text); };
  }
  names = table.begin(layout_of(table, expected));
  if (!file) return;
  HeldRows& held = held_.emplace(input);
  for (std::size_t column = 0; column <= table.width(); ++column) held.add_column();
  while (const Row* row = table.next()) {
    const std::size_t index = held.add_row(row->line);
    for (std::size_t column = 0; column < table.width(); ++column)
      held.set(index, column, row->cells[column]);
    if (table.has_ids()) ids_.push_back(input.keep(table.id()));
  }
  if (held.size() == 0) input.fail({"no_rows", "has a header and no rows"});
  const std::vector<std::string> labels = file->of_objects(held.size(), ids_);
  for (std::size_t index = 0; index < labels.size(); ++index)
    held.set(index, table.width(), {labels[index]});
}

const Row* LabelledRows::next() {
  if (!held_) return table_.next();
  if (next_ == held_->size()) return nullptr;
  if (!ids_.empty()) row_.id = {ids_[next_]};
  held_->get(next_++, row_);
  return &row_;
}

}  // namespace overfit::reading
