#include "io/read/label_file.hpp"

#include <algorithm>
#include <unordered_map>

#include "exact/quote.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/hints.hpp"
#include "io/read/labels.hpp"
#include "io/read/open_table.hpp"

namespace overfit::reading {
namespace {

/// A class may have blanks in it, so they part cells only in one row, or after ids.
std::unique_ptr<Table> open_labels(Source& source) {
  if (source.is_npy()) return open_table(source, {});
  const Sample sample = take_sample(source, {}, 0);
  const bool after_ids =
      sample.width == 2 && sample.rows.size() > 2 && first_cells_differ(sample.rows);
  const bool whole_lines = sample.separator == blanks && sample.rows.size() > 1 && !after_ids;
  return open_table(source, {.separator = whole_lines ? '\t' : sample.separator});
}

}  // namespace

LabelFile::LabelFile(const PathOrFrame& from, Input& owner,
                     const std::optional<std::string>& encoding)
    : owner_(owner) {
  if (const auto* frame = std::get_if<Frame>(&from)) {
    Input input(frame->title, owner.run());
    FrameTable table(input, *frame, {});
    read(table);
  } else {
    std::ifstream file = open_file(std::get<std::string>(from));
    Source source(file, std::get<std::string>(from), owner.run(), encoding);
    read(*open_labels(source));
  }
  for (const std::string& label : labels_) classes_.insert(class_key(label));
}

void LabelFile::read(Table& table) {
  Input& input = table.input();
  name_ = input.name();
  may_have_header_ = table.layout().separator.has_value();
  const bool named = !may_have_header_ && table.layout().header == true;
  const bool is_row = !named && table.sample().size() == 1;
  const auto& cells = table.first().cells;
  const auto hinted = std::ranges::find_if(cells, hints_classes, &Cell::text);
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
  table.begin(named, false);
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
  owner_.adopt_doubts(input);
}

bool LabelFile::has_class(std::string_view text) const {
  return classes_.contains(class_key(text));
}

std::optional<std::vector<std::string_view>> LabelFile::by_id(Names ids) const {
  if (ids.empty() || ids_.empty() || std::ranges::equal(ids, ids_)) return std::nullopt;
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < ids_.size(); ++at) {
    if (places.emplace(plain_label(ids_[at]), at).second) continue;
    owner_.fail(Note("bad_labels", "several labels have the id {id}", {{"id", quote(ids_[at])}})
                    .about(name_));
  }
  std::vector<std::string_view> labels;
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

std::vector<std::string_view> LabelFile::of_objects(std::size_t count, Names ids) const {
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
                           "was taken for a header, since there is one more line than objects")
                     .about(name_));
  }
  const auto precedes = [](const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  };
  if (ids.empty() && !ids_.empty() && is_digits(ids_.back()) &&
      !std::is_sorted(ids_.begin() + (header ? 1 : 0), ids_.end(), precedes)) {
    owner_.doubt(Note("label_order",
                      "the labels were taken as they come, though their numbers are out of order: "
                      "the objects have no ids")
                     .about(name_));
  }
  owner_.phrases.push_back("labels from " + name_ +
                           (header ? ", in order under a header" : ", in order"));
  return {labels_.begin() + (header ? 1 : 0), labels_.end()};
}

LabelledRows::LabelledRows(Table& table, const LabelFile* labels)
    : table_(table), is_held_(labels != nullptr) {
  if (!is_held_) return;
  Input& input = table.input();
  while (const Row* row = table.next()) {
    const std::size_t before = cells_.size();
    for (const Cell cell : row->cells) {
      cells_ += static_cast<char>(int{cell.typed} + 2 * int{cell.absent});
      cells_.append(cell.text.substr(0, cell.text.find('\0'))) += '\0';
    }
    input.reckon(3 * (cells_.size() - before) + 32);
    lines_.push_back(row->line);
    if (table.has_ids()) ids_.push_back(input.keep(table.id()));
  }
  if (lines_.empty()) input.fail({"no_rows", "has a header and no rows"});
  labels_ = labels->of_objects(lines_.size(), ids_);
}

const Row* LabelledRows::next() {
  if (!is_held_) return table_.next();
  if (next_ == lines_.size()) return nullptr;
  row_.cells.resize(table_.width());
  for (Cell& cell : row_.cells) {
    const int flags = static_cast<unsigned char>(cells_[position_]);
    cell = {&cells_[position_ + 1], true, flags % 2 == 1, flags > 1};
    position_ += cell.text.size() + 2;
  }
  row_.cells.push_back({labels_[next_], true});
  if (!ids_.empty()) row_.id = {ids_[next_]};
  row_.line = lines_[next_++];
  return &row_;
}

}  // namespace overfit::reading
