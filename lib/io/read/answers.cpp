#include "io/read/answers.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/label_file.hpp"
#include "io/read/labels.hpp"

namespace overfit::reading {
namespace {

/// The same for 7, 7.0 and 007, which programs turn into each other, and for Q7 and q7.
std::string id_likeness(std::string_view id) {
  const std::string plain = plain_label(id);
  if (!is_digits(plain)) return label_likeness(plain);
  return plain.substr(std::min(plain.find_first_not_of('0'), plain.size() - 1));
}

}  // namespace

Answers::Answers(Input& input, const MatrixReadOptions& options)
    : input_(input), options_(options), choice_(options.columns, options.drop), classes_(input) {}

bool Answers::add(const Input& from, const Record& record) {
  const CellKind kind = kind_of(record.value);
  const bool lacks = predicts() ? is_missing_label(record.value)
                                : kind == CellKind::missing || kind == CellKind::fraction;
  if (lacks ? options_.missing == Missing::refuse : !predicts() && !is_bit(kind)) return false;

  const std::size_t pairs = items_.size() * systems_.size();
  const std::size_t item = items_.add(input_, record.item);
  const std::size_t system = systems_.add(input_, record.system);
  if (items_.size() * systems_.size() > max_pairs)
    from.fail_limit(max_pairs, "pairs of an item and a system");
  input_.reckon((items_.size() * systems_.size() - pairs) * sizeof(Code) * 3 / 2);
  codes_.resize(systems_.size());
  auto& codes = codes_[system];
  if (item >= codes.size()) codes.resize(item + 1, absent);
  if (codes[item] != absent) {
    from.fail(record.line, {"second_answer",
                            "a second answer of {system} to {item}; keep one run of each system",
                            {{"system", quote(record.system)}, {"item", quote(record.item)}}});
  }
  if (options_.predictions) add_truth(from, record, item);
  if (lacks) {
    codes[item] = missing;
  } else if (predicts()) {
    codes[item] =
        first_value + classes_.add(record.value, from, record.line, record.value_column, false);
  } else {
    codes[item] = first_value + (kind == CellKind::one ? 1 : 0);
  }
  return true;
}

void Answers::add_truth(const Input& from, const Record& record, std::size_t item) {
  truths_.resize(items_.size(), absent);
  if (is_missing_label(record.truth)) {
    if (options_.missing != Missing::drop) from.fail(record.line, missing_truth(record.truth));
    return;
  }
  const Code truth =
      first_value + classes_.add(record.truth, from, record.line, record.truth_column, true);
  if (truths_[item] != absent && truths_[item] != truth) {
    from.fail(record.line, cell_note("second_truth", record.truth,
                                     "is not the true class that an earlier record gives {item}",
                                     {{"item", quote(record.item)}}));
  }
  truths_[item] = truth;
}

/// Joins two spellings of one number, unless a system has answered both.
std::vector<std::size_t> Answers::distinct_items() {
  bool has_holes = false;
  for (auto& codes : codes_) {
    codes.resize(items_.size(), absent);
    has_holes = has_holes || std::ranges::count(codes, absent) > 0;
  }
  truths_.resize(items_.size(), absent);
  std::vector<std::size_t> items;
  std::unordered_map<std::string, std::size_t> alike;
  for (std::size_t item = 0; item < items_.size(); ++item) {
    const std::string& name = items_.names()[item];
    const std::size_t twin =
        has_holes ? alike.emplace(id_likeness(name), item).first->second : item;
    const auto has_both = [&](const auto& codes) {
      return codes[twin] != absent && codes[item] != absent;
    };
    const bool is_twin = twin != item && std::ranges::none_of(codes_, has_both);
    const bool joins = is_twin && is_digits(plain_label(name)) && truths_[twin] == truths_[item];
    const auto note = [&](std::string code, std::string_view pattern) {
      return cell_note(std::move(code), items_.names()[twin], pattern, {{"other", quote(name)}});
    };
    if (is_twin && !joins && twins_.empty()) {
      twins_.push_back(note(
          "alike_items", "and {other} were read as two items; if they are one, spell them alike"));
    }
    if (!joins) {
      items.push_back(item);
      continue;
    }
    for (auto& codes : codes_) codes[twin] = std::max(codes[twin], codes[item]);
    if (input_.doubts("joined_items")) continue;
    input_.doubt(note(
        "joined_items",
        "and {other}, and any such pairs, were read as one item, since no system answers both"));
  }
  return items;
}

void Answers::take_labels(const std::vector<std::size_t>& items) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const std::size_t item : items) ids.push_back(items_.names()[item]);
  const LabelFile file(*options_.labels, input_, options_.layout.encoding);
  const std::vector<std::string_view> labels = file.of_objects(ids.size(), ids);
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (!is_missing_label(labels[at])) {
      truths_[items[at]] = first_value + classes_.add(labels[at], input_, 0, 0, true);
    } else if (options_.missing != Missing::drop) {
      input_.fail({"missing_cell",
                   "{item}: {cause}",
                   {{"item", quote(ids[at])}, {"cause", missing_truth(labels[at])}}});
    }
  }
}

void Answers::drop_unlabelled(std::vector<std::size_t>& items) {
  const auto dropped =
      std::erase_if(items, [&](std::size_t item) { return truths_[item] == absent; });
  if (items.empty()) input_.fail({"no_rows", "has no record with a true class"});
  input_.found.dropped_objects = static_cast<long>(dropped);
  if (dropped > 0) input_.phrases.push_back(counted(dropped, "unlabelled object") + " dropped");
}

CellKind Answers::kind(std::size_t system, std::size_t item) const {
  const Code code = codes_[system][item];
  if (code < first_value) return CellKind::missing;
  return code == (predicts() ? truths_[item] : first_value) ? CellKind::zero : CellKind::one;
}

ErrorGrid Answers::grid() {
  choice_.check_met(input_);
  if (codes_.empty()) input_.fail({"no_rows", "holds no records"});
  std::vector<std::size_t> items = distinct_items();
  if (options_.labels) take_labels(items);
  if (predicts()) {
    drop_unlabelled(items);
    classes_.check_spellings();
    classes_.check_predictions();
  }
  ErrorGrid result(input_, options_, items.size(), false);
  for (std::size_t system = 0; system < codes_.size(); ++system) {
    check_stop(input_.run());
    for (std::size_t at = 0; at < items.size(); ++at) {
      if (result.set(at, kind(system, items[at]))) continue;
      const Note note = cell_note("no_answer", systems_.names()[system], "has no answer to {item}",
                                  {{"item", quote(items_.names()[items[at]])}});
      if (!twins_.empty())
        input_.fail(
            {"alike_items", "{cause}, and {twins}", {{"cause", note}, {"twins", twins_[0]}}});
      input_.fail(note.advise("`missing=drop` leaves the item out, `missing=error` counts it"));
    }
    result.end_row();
    codes_[system] = {};
  }
  for (const Note& note : twins_) input_.doubt(note);
  result.row_names.assign(systems_.names().begin(), systems_.names().end());
  for (const std::size_t item : items) result.column_names.push_back(items_.names()[item]);
  std::unordered_map<std::string, std::string_view> alike;
  for (const std::string& name : systems_.names()) {
    const auto [other, is_new] = alike.emplace(label_likeness(plain_label(name)), name);
    if (is_new) continue;
    input_.doubt(cell_note("alike_names", other->second, "and {other} were read as two systems",
                           {{"other", quote(name)}}));
    break;
  }
  return result;
}

}  // namespace overfit::reading
