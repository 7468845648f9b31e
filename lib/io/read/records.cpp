// A matrix from the answers of systems to items, which come in any order.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/classes.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/labels.hpp"
#include "io/read/matrix_forms.hpp"

namespace overfit::reading {
namespace {

std::string name_in(const Table& table, const Row& row, std::size_t column, std::string_view part) {
  const std::string_view name = trimmed(row.cells[column].text);
  if (name == nested_cell) table.input().fail(row.line, nested_json());
  if (!name.empty() && !row.cells[column].absent) return composed(name);
  table.input().fail(row.line, {"nameless_record", "the record names no {part}", {{"part", part}}});
}

class Answers {
 public:
  static constexpr std::size_t max_pairs = 500'000'000;

  Answers(Input& input, const ReadOptions& options)
      : input_(input), options_(options), choice_(options.columns, options.drop), classes_(input) {}

  void add_table(Table& table, std::string_view system) {
    Input& from = table.input();
    const std::vector<std::string> keys = record_keys(options_);
    Columns others =
        all_columns(table.begin(layout_of(table, {Holds::classes, keys, false})), true);
    std::vector<std::size_t> parts;
    for (const std::string& key : keys) {
      const std::size_t column = parts.emplace_back(find_column(from, others.names, key));
      if (std::erase(others.used, column) == 0)
        from.fail(cell_note("same_column", key, "is given for two parts of a record"));
    }
    const bool one_is_right =
        !predicts(options_) && records_mean_right(from, others, parts[1], options_);
    one_was_right_ = one_was_right_ || one_is_right;
    while (const Row* row = table.next()) {
      const std::string name =
          options_.records ? name_in(table, *row, parts[2], "system") : std::string(system);
      if (!choice_.empty() && !choice_.keeps(name)) continue;
      const Place place = new_place(from, row->line, name, name_in(table, *row, parts[0], "item"));
      if (options_.predictions) add_truth(from, row->line, place.item, row->cells[parts.back()]);
      const Cell value = row->cells[parts[1]];
      Code& code = codes_[place.system][place.item] = code_of(value, place.system, one_is_right);
      if (code != no_record) continue;
      const bool is_class =
          kind_of(value.text) == CellKind::number || kind_of(value.text) == CellKind::word;
      const Note note = bit_complaint(value.text);
      from.fail(row->line,
                is_class && !others.truths().empty() ? as_predictions(note, others) : note);
    }
    std::erase(from.phrases, "no ids");
    std::erase(from.phrases, "ids from the index");
  }

  [[nodiscard]] MatrixFile finish() && {
    choice_.check_met(input_);
    if (codes_.empty()) input_.fail({"no_rows", "holds no records"});
    join_items();
    if (predicts(options_)) {
      keep_labelled();
      classes_.check(all_columns(systems_.names(), false));
    }
    if (!twins_) find_split_system();
    // No rule for missing answers mends two names for one thing.
    if (twins_ && options_.missing.value_or(Missing::refuse) == Missing::refuse)
      input_.fail(*twins_);
    if (twins_) input_.doubt(*twins_);
    if (one_was_right_) input_.phrases.emplace_back("1 means right");

    const std::vector<std::size_t>& items = objects_.used;
    ErrorGrid grid(input_, options_, all_columns(objects_.used_names(), false),
                   {.rows_are_objects = false, .is_trusted = true});
    for (std::size_t system = 0; system < codes_.size(); ++system) {
      check_stop(input_.run());
      for (std::size_t at = 0; at < items.size(); ++at) {
        if (grid.set(at, kind_at(system, items[at]))) continue;
        input_.fail(cell_note("no_answer", systems_[system], "has no answer to {item}",
                              {{"item", quote(items_[items[at]])}})
                        .advise("`missing=drop` leaves the item out, `missing=error` counts it"));
      }
      grid.end_row(systems_[system]);
      codes_[system] = {};
    }
    return std::move(grid).finish();
  }

 private:
  /// No record, a missing value, or `first_value` plus an error bit or the number of a class.
  using Code = std::uint32_t;
  static constexpr Code no_record = 0;
  static constexpr Code no_value = 1;
  static constexpr Code first_value = 2;

  struct Place {
    std::size_t system;
    std::size_t item;
  };

  Place new_place(const Input& from, long line, std::string_view system, std::string_view item) {
    const std::size_t pairs = items_.size() * systems_.size();
    const Place place{systems_.add(input_, system), items_.add(input_, item)};
    if (items_.size() * systems_.size() > max_pairs)
      from.fail_limit(max_pairs, "pairs of an item and a system");
    input_.reckon((items_.size() * systems_.size() - pairs) * sizeof(Code) * 3 / 2);
    codes_.resize(systems_.size());
    auto& codes = codes_[place.system];
    if (place.item >= codes.size()) codes.resize(place.item + 1, no_record);
    if (codes[place.item] == no_record) return place;
    from.fail(line,
              Note("second_answer", "a second answer of {system} to {item}: objects repeat",
                   {{"system", quote(system)}, {"item", quote(item)}})
                  .advise("keep one run of each system, with an id of its own for each object"));
  }

  /// `no_record` for a value that the options do not allow.
  Code code_of(Cell value, std::size_t system, bool one_is_right) {
    const CellKind kind = kind_of(value.text);
    if (predicts(options_) ? is_missing_label(value)
                           : kind == CellKind::missing || kind == CellKind::fraction)
      return options_.missing.value_or(Missing::refuse) == Missing::refuse ? no_record : no_value;
    if (predicts(options_) && value.text != nested_cell)
      return first_value + classes_.add_prediction(value.text, system);
    return is_bit(kind) ? first_value + ((kind == CellKind::one) != one_is_right ? 1 : 0)
                        : no_record;
  }

  void add_truth(const Input& from, long line, std::size_t item, Cell truth) {
    truths_.resize(items_.size(), no_record);
    if (is_missing_label(truth)) {
      if (options_.missing == Missing::drop) return;
      from.fail(cell_note("missing_cell", items_[item], "has no true class")
                    .advise("`missing=drop` leaves it out"));
    }
    const Code code = first_value + classes_.add_truth(truth.text);
    if (truths_[item] != no_record && truths_[item] != code) {
      from.fail(line, cell_note("second_truth", truth.text,
                                "is not the true class that an earlier record gives {item}",
                                {{"item", quote(items_[item])}}));
    }
    truths_[item] = code;
  }

  /// Joins two spellings of one number, as 7 and 7.0, unless a system has answered both.
  void join_items() {
    bool has_holes = false;
    for (auto& codes : codes_) {
      codes.resize(items_.size(), no_record);
      has_holes = has_holes || std::ranges::count(codes, no_record) > 0;
    }
    truths_.resize(items_.size(), no_record);
    objects_.names = items_.names();
    std::unordered_map<std::string, std::size_t> alike;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const std::size_t twin =
          has_holes ? alike.emplace(likeness(items_[item]), item).first->second : item;
      const auto has_both = [&](const auto& codes) {
        return codes[twin] != no_record && codes[item] != no_record;
      };
      const auto note = [&](const char* code, const char* pattern) {
        return cell_note(code, items_[twin], pattern, {{"other", quote(items_[item])}});
      };
      const bool is_twin = twin != item && std::ranges::none_of(codes_, has_both);
      if (is_twin && is_digits(plain_label(items_[item])) && truths_[twin] == truths_[item]) {
        for (auto& codes : codes_) codes[twin] = std::max(codes[twin], codes[item]);
        if (!input_.has_note("joined_items"))
          input_.remark(note("joined_items", "and {other}, and any such pairs, are one item"));
        continue;
      }
      if (is_twin && !twins_)
        twins_ = note("alike_items", "and {other} look like one item").advise("spell them alike");
      objects_.used.push_back(item);
    }
  }

  void keep_labelled() {
    std::vector<std::size_t>& items = objects_.used;
    if (has_labels(options_)) {
      const std::vector<std::string> labels = labels_of(input_, options_, objects_.used_names());
      for (std::size_t at = 0; at < items.size(); ++at)
        add_truth(input_, 0, items[at], {labels[at]});
    }
    const auto dropped =
        std::erase_if(items, [&](std::size_t item) { return truths_[item] == no_record; });
    if (items.empty()) input_.fail({"no_rows", "has no record with a true class"});
    if (dropped > 0) input_.phrases.push_back(counted(dropped, "unlabelled object") + " dropped");
  }

  /// One system under two names answers each item under one of them only.
  void find_split_system() {
    const auto holes = [](const auto& codes) { return std::ranges::count(codes, no_record); };
    const std::size_t sparsest = std::ranges::max_element(codes_, {}, holes) - codes_.begin();
    std::optional<std::size_t> twin;
    for (std::size_t system = 0; system < codes_.size(); ++system) {
      const auto has_both = [&](std::size_t item) {
        return codes_[system][item] != no_record && codes_[sparsest][item] != no_record;
      };
      if (system == sparsest || std::ranges::any_of(objects_.used, has_both)) continue;
      if (!twin || likeness(systems_[system]) == likeness(systems_[sparsest])) twin = system;
    }
    if (!twin) return;
    twins_.emplace(cell_note("split_system", systems_[*twin],
                             "and {other} answer no item in common",
                             {{"other", quote(systems_[sparsest])}})
                       .advise("if they are one system, give them one name"));
  }

  [[nodiscard]] CellKind kind_at(std::size_t system, std::size_t item) const {
    const Code code = codes_[system][item];
    if (code < first_value) return CellKind::missing;
    return code == (predicts(options_) ? truths_[item] : first_value) ? CellKind::zero
                                                                      : CellKind::one;
  }

  Input& input_;
  const ReadOptions& options_;
  RowChoice choice_;
  NameIndex items_;
  /// The items again, of which those that are objects are used.
  Columns objects_;
  NameIndex systems_;
  Classes classes_;
  std::vector<std::vector<Code>> codes_;  // By system, then by item.
  std::vector<Code> truths_;
  /// Two names that look like one, if that leaves answers lacking.
  std::optional<Note> twins_;
  bool one_was_right_ = false;
};

/// "gpt-4.1" for "runs/gpt-4.1.jsonl.gz".
std::string stem_of(const std::string& path) {
  const std::filesystem::path file(path);
  return (file.extension() == ".gz" ? file.stem() : file).stem().string();
}

}  // namespace

std::vector<std::string> record_keys(const ReadOptions& options) {
  std::vector<std::string> keys;
  if (options.records)
    keys = {options.records->item, options.records->value, options.records->system};
  if (options.per_file) keys = {options.per_file->item, options.per_file->value};
  if (options.predictions && !keys.empty()) keys.push_back(*options.predictions);
  return keys;
}

MatrixFile matrix_of_records(Table& table, const std::string& path, const ReadOptions& options) {
  table.input().phrases.emplace_back("a record for each answer");
  Answers answers(table.input(), options);
  answers.add_table(table, stem_of(path));
  return std::move(answers).finish();
}

MatrixFile matrix_of_files(Names paths, const ReadOptions& options, const RunControl& run) {
  std::multiset<std::string> stems;
  for (const std::string& path : paths) stems.insert(stem_of(path));
  Input all(counted(paths.size(), "file"), run);
  all.phrases.emplace_back("a file of records for each classifier");
  Answers answers(all, options);
  for (const std::string& path : paths) {
    std::ifstream file = open_file(path);
    Source source(file, path, run, options.layout.encoding);
    answers.add_table(*open_table(source, options.layout, record_keys(options)),
                      stems.count(stem_of(path)) > 1 ? path : stem_of(path));
    all.adopt_notes(source);
  }
  return std::move(answers).finish();
}

}  // namespace overfit::reading
