// A matrix from a record for each answer, in a table or in JSON Lines.
#include <fmt/core.h>

#include <unordered_map>

#include "exact/quote.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/json_lines.hpp"
#include "io/read/labels.hpp"
#include "io/read/name_index.hpp"
#include "io/read/text_table.hpp"

namespace overfit::reading {
namespace {

class Answers {
 public:
  static constexpr std::size_t max_pairs = 500'000'000;

  Answers(Source& source, const MatrixReadOptions& options) : source_(source), options_(options) {}

  void add(long line, std::string_view item, std::string_view system, std::string_view value) {
    item = trimmed(item);
    system = trimmed(system);
    if (item.empty() || system.empty()) {
      source_.fail(line, fmt::format("the record names no {}", item.empty() ? "item" : "system"));
    }
    const CellKind kind = kind_of(value);
    const bool excused = options_.missing != Missing::refuse &&
                         (kind == CellKind::missing || kind == CellKind::fraction);
    if (!is_bit(kind) && !excused) source_.fail(line, bit_complaint(value));

    const std::size_t object = items_.add(source_, item);
    const std::size_t classifier = systems_.add(source_, system);
    if (items_.size() * systems_.size() > max_pairs) {
      source_.fail_limit(max_pairs, "pairs of an item and a system");
    }
    kinds_.resize(systems_.size());
    auto& kinds = kinds_[classifier];
    if (object >= kinds.size()) kinds.resize(object + 1, absent);
    if (kinds[object] != absent) {
      source_.fail(line, fmt::format("a second answer of {} to {}; keep one run of each system",
                                     quote(system), quote(item)));
    }
    kinds[object] = kind;
  }

  [[nodiscard]] ErrorGrid grid(std::vector<std::string> phrases) {
    if (kinds_.empty()) source_.fail("holds no records");
    ErrorGrid result(source_, options_, items_.size(), false);
    for (std::size_t classifier = 0; classifier < kinds_.size(); ++classifier) {
      std::vector<CellKind> kinds = std::move(kinds_[classifier]);
      kinds.resize(items_.size(), absent);
      for (std::size_t object = 0; object < kinds.size(); ++object) {
        if (result.set(object, kinds[object] == absent ? CellKind::missing : kinds[object]))
          continue;
        source_.fail(
            fmt::format("{} has no answer to {} (--missing drop leaves the item out, --missing "
                        "error counts it)",
                        quote(systems_.names()[classifier]), quote(items_.names()[object])));
      }
      result.end_row();
    }
    result.row_names.assign(systems_.names().begin(), systems_.names().end());
    result.column_names.assign(items_.names().begin(), items_.names().end());
    result.phrases = std::move(phrases);
    std::unordered_map<std::string, std::string_view> alike;
    for (const std::string& name : systems_.names()) {
      const auto [other, is_new] = alike.emplace(label_likeness(name), name);
      if (is_new) continue;
      result.warnings.push_back(
          fmt::format("{} and {} were read as two systems", quote(other->second), quote(name)));
      break;
    }
    return result;
  }

 private:
  /// No record has this kind, since `add` refuses a word.
  static constexpr CellKind absent = CellKind::word;

  Source& source_;
  const MatrixReadOptions& options_;
  NameIndex items_;
  NameIndex systems_;
  std::vector<std::vector<CellKind>> kinds_;  // By system, then by item.
};

ErrorGrid grid_from_json_lines(Source& source, const MatrixReadOptions& options) {
  const RecordFields& fields = *options.records;
  const std::array<std::string, 3> keys{fields.item, fields.system, fields.value};
  Answers answers(source, options);
  source.stream();
  for (Line line; source.next(line);) {
    if (line.number <= options.layout.skip.value_or(0) || trimmed(line.text).empty() ||
        is_comment(line.text)) {
      source.count_idle_line();
      continue;
    }
    const auto [item, system, value] = json_fields(source, line, keys);
    answers.add(line.number, item, system, value);
  }
  return answers.grid({"JSON Lines, a record for each answer"});
}

}  // namespace

ErrorGrid grid_from_records(Source& source, const MatrixReadOptions& options, bool json) {
  if (json) return grid_from_json_lines(source, options);
  const RecordFields& fields = *options.records;
  TextTable table(source, options.layout);
  // Only a value given by its position leaves room for a file without a header.
  bool header = true;
  if (is_digits(fields.value)) {
    const std::vector<std::string> nameless(table.width());
    const Cell first = table.first().cells[find_column(source, nameless, fields.value)];
    header = kind_of(first.text) == CellKind::word;
    if (!header && !table.layout().header && first.text == std::to_string(table.width() - 1) &&
        table.first().cells.front().text == "0") {
      table.fail_unsure_header("this is a record, or the header that pandas writes");
    }
  }
  std::vector<std::string> names = table.begin(table.layout().header.value_or(header), false);
  names.resize(table.width());
  const std::size_t item = find_column(source, names, fields.item);
  const std::size_t system = find_column(source, names, fields.system);
  const std::size_t value = find_column(source, names, fields.value);
  if (item == system || item == value || system == value) {
    source.fail("the item, the system and the value must be three different columns");
  }
  Answers answers(source, options);
  while (const Row* row = table.next()) {
    answers.add(row->line, row->cells[item].text, row->cells[system].text, row->cells[value].text);
  }
  std::vector<std::string> phrases = table.description();
  std::erase(phrases, "no ids");
  phrases.insert(phrases.begin(), "a record for each answer");
  return answers.grid(std::move(phrases));
}

}  // namespace overfit::reading
