// The sparse format of LIBSVM and SVMlight: "label index:value ...", with 0 for what is left out.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/read/data_columns.hpp"
#include "io/read/held_table.hpp"

namespace overfit::reading {
namespace {

constexpr std::size_t max_libsvm_index = 2'000'000;
/// A sparse space of more cells uses only its first features, and those that occur.
constexpr std::size_t vast_cells = 1'000'000;
constexpr std::size_t first_features = 100;
/// An object at the origin is a bare label, and shows no format. So many may lead a file.
constexpr long most_bare_labels = 1000;

struct SparseObject {
  long line;
  std::string label;
  std::vector<std::pair<std::size_t, std::string>> entries;
};

/// The words of the next line that has any, before its comment.
bool next_words(Source& source, Line& line, std::vector<Cell>& words) {
  for (; source.next(line); source.count_idle_line()) {
    Tokeniser(source, blanks).split(line.text.substr(0, line.text.find('#')), words);
    if (!words.empty()) return true;
  }
  return false;
}

bool is_libsvm_entry(std::string_view word) {
  const std::size_t colon = word.find(':');
  return colon != std::string_view::npos && is_digits(word.substr(0, colon));
}

SparseObject sparse_object(Source& source, long line, std::span<const Cell> words) {
  if (words.front().text.find_first_of(":,") != std::string_view::npos)
    source.fail(line, cell_note("bad_libsvm", words.front().text, "is not one label"));
  SparseObject object{line, source.keep(words.front().text), {}};
  for (const Cell cell : words.subspan(1)) {
    const std::string_view word = cell.text;
    if (word.starts_with("qid:")) continue;
    if (!is_libsvm_entry(word))
      source.fail(line, cell_note("bad_libsvm", word, "is not INDEX:VALUE"));
    const std::size_t index = *whole_number(word.substr(0, word.find(':')));
    if (index > max_libsvm_index)
      source.fail_limit(max_libsvm_index, fmt::format("features, on line {}", line));
    if (!object.entries.empty() && index <= object.entries.back().first)
      source.fail(line, cell_note("bad_libsvm", word, "has no higher index than the one before"));
    object.entries.emplace_back(index, source.keep(word.substr(word.find(':') + 1)));
  }
  return object;
}

bool looks_like_libsvm(Source& source, const TableLayout& layout) {
  if (layout.separator || layout.skip || layout.header == true || layout.ids == true) return false;
  Line line;
  std::vector<Cell> words;
  bool more = next_words(source, line, words);
  while (more && line.number < most_bare_labels && words.size() == 1 &&
         is_value(kind_of(words[0].text))) {
    more = next_words(source, line, words);
  }
  const bool sparse = more && words.size() > 1 && is_value(kind_of(words[0].text)) &&
                      (is_libsvm_entry(words[1].text) || words[1].text.starts_with("qid:"));
  source.rewind();
  return sparse;
}

}  // namespace

std::unique_ptr<Table> open_libsvm(Source& source, const TableLayout& layout) {
  if (!looks_like_libsvm(source, layout)) return nullptr;
  source.stream();
  std::vector<SparseObject> objects;
  std::size_t lowest = 1;
  std::size_t highest = 0;
  std::size_t count = 0;
  Line line;
  for (std::vector<Cell> words; next_words(source, line, words);) {
    const auto& entries = objects.emplace_back(sparse_object(source, line.number, words)).entries;
    count += std::max<std::size_t>(entries.size(), 1);
    if (count > max_feature_values) source.fail_limit(max_feature_values, "feature values");
    if (line.end.empty()) source.remark(unended_line());
    if (entries.empty()) continue;
    lowest = std::min(lowest, entries.front().first);
    highest = std::max(highest, entries.back().first);
  }

  // The label goes last, so that a feature's position is its index.
  auto table = std::make_unique<HeldTable>(source, TableLayout{.ids = false});
  const std::size_t features = highest + 1 - lowest;
  const bool is_vast = objects.size() * features > vast_cells && count < features / 2;
  std::vector<Role> roles;
  for (std::size_t at = 0; at < features; ++at) {
    table->add_column(fmt::format("x{}", lowest + at), {"0"});
    roles.push_back(is_vast && at >= first_features ? Role::unused : Role::plain);
  }
  table->add_column("label");
  roles.push_back(Role::label);
  for (const SparseObject& object : objects) {
    const std::size_t row = table->add_row(object.line);
    table->set(row, features, {object.label});
    for (const auto& [index, value] : object.entries) {
      table->set(row, index - lowest, {value});
      roles[index - lowest] = Role::plain;
    }
  }
  table->close(fmt::format("LIBSVM, indices from {}", lowest), std::move(roles));
  return table;
}

}  // namespace overfit::reading
