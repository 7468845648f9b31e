// A matrix from a record for each answer, in a table or in JSON Lines.
#include <array>
#include <unordered_map>

#include "exact/quote.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/json_lines.hpp"
#include "io/read/labels.hpp"
#include "io/read/name_index.hpp"

namespace overfit::reading {
namespace {

class Answers {
 public:
  static constexpr std::size_t max_pairs = 500'000'000;

  Answers(Input& input, const MatrixReadOptions& options) : input_(input), options_(options) {}

  void add(long line, std::string_view item, std::string_view system, std::string_view value) {
    item = trimmed(item);
    system = trimmed(system);
    if (item.empty() || system.empty()) {
      input_.fail(line, {"nameless_record",
                         "the record names no {part}",
                         {{"part", item.empty() ? "item" : "system"}}});
    }
    const CellKind kind = kind_of(value);
    const bool excused = options_.missing != Missing::refuse &&
                         (kind == CellKind::missing || kind == CellKind::fraction);
    if (!is_bit(kind) && !excused) input_.fail(line, bit_complaint(value));

    const std::size_t object = items_.add(input_, item);
    const std::size_t classifier = systems_.add(input_, system);
    if (items_.size() * systems_.size() > max_pairs) {
      input_.fail_limit(max_pairs, "pairs of an item and a system");
    }
    kinds_.resize(systems_.size());
    auto& kinds = kinds_[classifier];
    if (object >= kinds.size()) kinds.resize(object + 1, absent);
    if (kinds[object] != absent) {
      input_.fail(line, {"second_answer",
                         "a second answer of {system} to {item}; keep one run of each system",
                         {{"system", quote(system)}, {"item", quote(item)}}});
    }
    kinds[object] = kind;
  }

  [[nodiscard]] ErrorGrid grid() {
    if (kinds_.empty()) input_.fail({"no_rows", "holds no records"});
    ErrorGrid result(input_, options_, items_.size(), false);
    for (std::size_t classifier = 0; classifier < kinds_.size(); ++classifier) {
      std::vector<CellKind> kinds = std::move(kinds_[classifier]);
      kinds.resize(items_.size(), absent);
      for (std::size_t object = 0; object < kinds.size(); ++object) {
        if (result.set(object, kinds[object] == absent ? CellKind::missing : kinds[object]))
          continue;
        input_.fail(cell_note("no_answer", systems_.names()[classifier], "has no answer to {item}",
                              {{"item", quote(items_.names()[object])}})
                        .advise("`missing=drop` leaves the item out, `missing=error` counts it"));
      }
      result.end_row();
    }
    result.row_names.assign(systems_.names().begin(), systems_.names().end());
    result.column_names.assign(items_.names().begin(), items_.names().end());
    std::unordered_map<std::string, std::string_view> alike;
    for (const std::string& name : systems_.names()) {
      const auto [other, is_new] = alike.emplace(label_likeness(name), name);
      if (is_new) continue;
      input_.doubt(cell_note("alike_names", other->second, "and {other} were read as two systems",
                             {{"other", quote(name)}}));
      break;
    }
    return result;
  }

 private:
  /// No record has this kind, since `add` refuses a word.
  static constexpr CellKind absent = CellKind::word;

  Input& input_;
  const MatrixReadOptions& options_;
  NameIndex items_;
  NameIndex systems_;
  std::vector<std::vector<CellKind>> kinds_;  // By system, then by item.
};

}  // namespace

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
  source.phrases.emplace_back("JSON Lines, a record for each answer");
  return answers.grid();
}

ErrorGrid grid_from_records(Table& table, const MatrixReadOptions& options) {
  const RecordFields& fields = *options.records;
  Input& input = table.input();
  input.phrases.emplace_back("a record for each answer");
  // Only a value given by its position leaves room for a file without a header.
  bool header = true;
  if (is_digits(fields.value)) {
    const std::vector<std::string> nameless(table.width());
    const Cell first = table.first().cells[find_column(input, nameless, fields.value)];
    header = kind_of(first.text) == CellKind::word;
    if (!header && !table.layout().header && first.text == std::to_string(table.width() - 1) &&
        table.first().cells.front().text == "0") {
      table.fail_unsure_header("0, 1, ...", "is a record, or the header that pandas writes");
    }
  }
  std::vector<std::string> names = table.begin(table.layout().header.value_or(header), false);
  names.resize(table.width());
  const std::size_t item = find_column(input, names, fields.item);
  const std::size_t system = find_column(input, names, fields.system);
  const std::size_t value = find_column(input, names, fields.value);
  if (item == system || item == value || system == value) {
    input.fail(
        {"same_column", "the item, the system and the value must be three different columns"});
  }
  Answers answers(input, options);
  while (const Row* row = table.next()) {
    answers.add(row->line, row->cells[item].text, row->cells[system].text, row->cells[value].text);
  }
  std::erase(input.phrases, "no ids");
  std::erase(input.phrases, "ids from the index");
  return answers.grid();
}

}  // namespace overfit::reading
