#include "io/read/arff_table.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/choice.hpp"
#include "io/read/hints.hpp"
#include "io/read/labels.hpp"

namespace overfit::reading {

ArffTable::ArffTable(Source& source, const TableLayout& layout)
    : Table(source, layout),
      source_(source),
      header_(read_arff_header(source, layout.skip.value_or(0))) {
  sample_below(header_.names, source);
  find_roles();
  holds_zeros_ = false;
  source.rewind();
  source.stream();
  for (Line line; line.number < header_.last_line;) source.next(line);
}

void ArffTable::find_roles() {
  const auto& names = header_.names;
  std::unordered_map<std::string_view, std::size_t> columns;
  for (std::size_t column = 0; column < width(); ++column) columns.emplace(names[column], column);
  const auto place = [&](const std::string& name) {
    const auto found = columns.find(name);
    return found != columns.end() ? found->second : find_column(source_, names, name);
  };
  // A lone name with a blank in it looks like a list of two.
  for (auto* list : {&header_.inputs, &header_.outputs}) {
    if (list->size() == 2 && columns.contains(list->front() + ' ' + list->back())) {
      *list = {list->front() + ' ' + list->back()};
    }
  }
  shape.unused.assign(width(), !header_.inputs.empty());
  for (const std::string& name : header_.inputs) shape.unused[place(name)] = false;
  for (const std::string& name : header_.outputs) shape.labels.push_back(place(name));
  if (!shape.labels.empty()) return;
  const bool ends_in_number = header_.attributes.back().is_number;
  for (std::size_t column = 0; column < width(); ++column) {
    const bool named =
        names_classes(names[column]) || (ends_in_number && hints_classes(names[column]));
    if (named && !header_.attributes[column].values.empty()) shape.labels = {column};
  }
}

void ArffTable::set(std::size_t column, std::string_view text) {
  const ArffAttribute& attribute = header_.attributes[column];
  const bool absent = text == "?" || text == "<null>";
  latest.cells[column] = {absent ? "?" : text, true, attribute.is_number, absent};
  if (absent || attribute.values.empty() || source_.doubts("undeclared_value")) return;
  if (attribute.values.contains(plain_label(text))) return;
  source_.doubt(cell_note("undeclared_value", text,
                          "on line {line} is not among the declared values of {name}",
                          {{"line", latest.line}, {"name", quote(header_.names[column])}}));
}

/// A row may end in ", {weight}".
void ArffTable::drop_weight() {
  const std::size_t size = words_.size();
  if (size > 3 && words_[size - 3].mark == '{' && words_[size - 1].mark == '}') {
    if (kind_of(words_[size - 2].text) != CellKind::one && !source_.doubts("weights")) {
      source_.doubt({"weights",
                     "the weight on line {line} was ignored: every object counts once",
                     {{"line", latest.line}}});
    }
    words_.resize(size - 3);
  }
  while (words_.size() > 1 && words_.back().mark == ',') words_.pop_back();
}

void ArffTable::read_dense() {
  const auto commas = static_cast<std::size_t>(std::ranges::count(words_, ',', &ArffWord::mark));
  // Between commas, a value may hold blanks. Otherwise they part the values too.
  const bool by_commas = commas > 0 && commas + 1 == width();
  std::size_t cells = 0;
  bool is_open = false;
  for (ArffWord& word : words_) {
    const char mark = word.mark;
    if (mark == 0 && is_open && by_commas) {
      words_[cells - 1].text += ' ' + word.text;
    } else if (mark == 0) {
      words_[cells++].text.swap(word.text);
    } else if (mark != ',' || !is_open) {
      source_.fail(latest.line, cells + 1,
                   {"bad_arff",
                    "a stray {mark}; a missing value is written as ?",
                    {{"mark", quote({&mark, 1})}}});
    }
    is_open = mark == 0;
  }
  if (cells != width()) {
    source_.fail(latest.line, {"ragged_row",
                               "{cells} where the header declares {width}",
                               {{"cells", counted(cells, "value")}, {"width", width()}}});
  }
  for (std::size_t column = 0; column < cells; ++column) set(column, words_[column].text);
  holds_zeros_ = false;
}

void ArffTable::read_sparse() {
  if (words_.back().mark != '}')
    source_.fail(latest.line, {"bad_arff", "the sparse row is never closed"});
  for (std::size_t column = 0; !holds_zeros_ && column < width(); ++column)
    touched_.push_back(column);
  holds_zeros_ = true;
  for (const std::size_t column : touched_) set(column, header_.attributes[column].zero);
  touched_.clear();
  for (std::size_t at = 1; at + 1 < words_.size(); at += words_[at + 2].mark == ',' ? 3 : 2) {
    const std::string& index = words_[at].text;
    std::size_t column = width();  // Stays so if the digits overflow.
    std::from_chars(index.data(), index.data() + index.size(), column);
    if (!is_digits(index) || column >= width() || words_[at + 1].mark != 0) {
      source_.fail(latest.line,
                   cell_note("bad_arff", index, "is not an index below {width} with a value",
                             {{"width", width()}}));
    }
    touched_.push_back(column);
    set(column, words_[at + 1].text);
  }
  std::ranges::sort(touched_);
  if (const auto twice = std::ranges::adjacent_find(touched_); twice != touched_.end()) {
    source_.fail(latest.line, {"bad_arff", "the index {index} is repeated", {{"index", *twice}}});
  }
}

bool ArffTable::read_row() {
  Line line;
  for (words_.clear(); words_.empty();) {
    if (!source_.next(line)) return false;
    append_arff_words(source_, line, words_);
    // Old files may end in Ctrl-Z.
    if (line.text == "\x1A") words_.clear();
    if (words_.empty()) source_.count_idle_line();
  }
  latest.line = line.number;
  latest.cells.resize(width());
  drop_weight();
  words_.front().mark == '{' ? read_sparse() : read_dense();
  return true;
}

void ArffTable::describe() const {
  source_.phrases.emplace_back(header_.inputs.empty() && header_.outputs.empty() ? "ARFF" : "KEEL");
  source_.phrases.push_back(ids_phrase());
}

}  // namespace overfit::reading
