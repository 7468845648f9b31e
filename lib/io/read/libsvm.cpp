// The sparse format of LIBSVM and SVMlight: "label index:value ...", with 0 for what is left out.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "exact/quote.hpp"
#include "io/read/data_rows.hpp"
#include "io/read/tokeniser.hpp"

namespace overfit::reading {
namespace {

constexpr std::size_t max_libsvm_index = 2'000'000;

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
  if (words.front().text.find_first_of(":,") != std::string_view::npos) {
    source.fail(line, cell_note("bad_libsvm", words.front().text, "is not one label"));
  }
  SparseObject object{line, source.keep(words.front().text), {}};
  for (const Cell cell : words.subspan(1)) {
    const std::string_view word = cell.text;
    if (word.starts_with("qid:")) continue;
    if (!is_libsvm_entry(word))
      source.fail(line, cell_note("bad_libsvm", word, "is not INDEX:VALUE"));
    std::size_t index = max_libsvm_index + 1;  // Stays so if the digits overflow.
    std::from_chars(word.data(), word.data() + word.size(), index);
    if (index > max_libsvm_index) {
      source.fail_limit(max_libsvm_index,
                        fmt::format("features, with {} on line {}", quote(word), line));
    }
    if (!object.entries.empty() && index <= object.entries.back().first) {
      source.fail(line, {"bad_libsvm",
                         "the index of {text} is not above the one before it",
                         {{"text", quote(word)}}});
    }
    object.entries.emplace_back(index, source.keep(word.substr(word.find(':') + 1)));
  }
  return object;
}

}  // namespace

bool looks_like_libsvm(Source& source, const TableLayout& layout) {
  if (layout.separator || layout.skip || layout.header == true || layout.ids == true) return false;
  Line line;
  std::vector<Cell> words;
  // An object at the origin is a bare label, and shows nothing.
  bool more = next_words(source, line, words);
  while (more && line.number < 1000 && words.size() == 1 && is_value(kind_of(words[0].text))) {
    more = next_words(source, line, words);
  }
  const bool sparse = more && words.size() > 1 && is_value(kind_of(words[0].text)) &&
                      (is_libsvm_entry(words[1].text) || words[1].text.starts_with("qid:"));
  source.rewind();
  return sparse;
}

DataFile data_from_libsvm(Source& source, const DataReadOptions& options) {
  if (options.labels)
    source.fail({"options_clash", "a LIBSVM file has its own classes, so `labels` does not apply"});
  source.stream();
  std::vector<SparseObject> objects;
  std::size_t lowest = 1;
  std::size_t highest = 0;
  std::size_t cells = 0;
  Line line;
  bool has_line_end = true;
  for (std::vector<Cell> words; next_words(source, line, words);) {
    const auto& entries = objects.emplace_back(sparse_object(source, line.number, words)).entries;
    has_line_end = !line.end.empty();
    cells += std::max<std::size_t>(entries.size(), 1);
    if (cells > DataRows::max_cells) source.fail_limit(DataRows::max_cells, "feature values");
    if (entries.empty()) continue;
    lowest = std::min(lowest, entries.front().first);
    highest = std::max(highest, entries.back().first);
  }
  // Of a vast and sparse space, keep the first features and those that occur.
  constexpr std::size_t vast = 1'000'000;
  constexpr std::size_t first_features = 100;
  const std::size_t width = highest + 1 - lowest;
  std::vector<bool> unused(width + 1, objects.size() * width > vast && cells < width / 2);
  std::fill_n(unused.begin(), std::min(first_features, width), false);
  for (const SparseObject& object : objects) {
    for (const auto& entry : object.entries) unused[entry.first - lowest] = false;
  }
  const auto used = static_cast<std::size_t>(std::count(unused.begin(), unused.end() - 1, false));
  if (options.features.empty() && options.columns.empty() &&
      objects.size() * used > DataRows::max_cells) {
    source.fail_limit(
        past_limit(DataRows::max_cells, "feature values").advise("pick some with `features`"));
  }

  // The label goes last, so that a feature's position is its index.
  source.reckon(width * (sizeof(std::string) + sizeof(Cell)));
  std::vector<std::string> names;
  names.reserve(width + 1);
  for (std::size_t index = lowest; index <= highest; ++index)
    names.push_back(fmt::format("x{}", index));
  names.emplace_back("label");
  std::vector<Cell> dense(names.size(), {"0"});
  DataReadOptions labelled = options;
  if (!labelled.label) labelled.label = "label";
  DataRows rows(source, labelled, {.names = std::move(names), .unused = std::move(unused)});
  for (const SparseObject& object : objects) {
    dense.back().text = object.label;
    for (const auto& [index, value] : object.entries) dense[index - lowest].text = value;
    rows.add(object.line, dense);
    for (const auto& entry : object.entries) dense[entry.first - lowest].text = "0";
  }
  source.phrases.insert(source.phrases.begin(), fmt::format("LIBSVM, indices from {}", lowest));
  if (!has_line_end)
    source.doubt({"cut_row", "the last line has no line end; check that it was not cut"});
  return std::move(rows).finish();
}

}  // namespace overfit::reading
