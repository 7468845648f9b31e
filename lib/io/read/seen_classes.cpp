#include "io/read/seen_classes.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/cell.hpp"
#include "io/read/labels.hpp"

namespace overfit::reading {

std::size_t SeenClasses::add(std::string_view text, const Input& from, long line,
                             std::size_t column, bool is_truth) {
  const std::size_t index = names_.add(input_, class_key(text));
  if (index == places_.size()) {
    if (files_.empty() || files_.back() != from.name()) files_.push_back(from.name());
    places_.push_back(
        {files_.size() - 1, from.unit, line, column, kind_of(text) == CellKind::fraction});
  }
  (is_truth ? places_[index].is_truth : places_[index].is_predicted) = true;
  return index;
}

std::size_t SeenClasses::truths() const {
  return std::ranges::count(places_, true, &Place::is_truth);
}

Note SeenClasses::note(std::size_t index, std::string code, std::string_view pattern,
                       std::string_view other) const {
  return cell_note(std::move(code), names_.names()[index], pattern, {{"other", quote(other)}});
}

void SeenClasses::fail(std::size_t index, const Note& cause) const {
  const Place& place = places_[index];
  Input file(files_[place.file], {});
  file.unit = place.unit;
  if (place.line == 0) file.fail(cause);
  file.fail(place.line, place.column + 1, cause);
}

void SeenClasses::check_spellings() const {
  std::unordered_map<std::string, std::size_t> alike;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const std::string& name = names_.names()[index];
    const std::size_t other = alike.emplace(label_likeness(name), index).first->second;
    if (other == index || !(is_truth(other) || is_truth(index))) continue;
    if (is_truth(other) != is_truth(index)) {
      fail(index, note(index, "alike_classes", "and {other} look like one class; spell them alike",
                       names_.names()[other]));
    }
    if (input_.doubts("alike_classes")) continue;
    input_.doubt(note(other, "alike_classes", "and {other} were read as two classes", name));
  }
}

void SeenClasses::check_predictions() const {
  std::vector<std::size_t> unknown;
  std::vector<std::size_t> unpredicted;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    if (!is_truth(index)) unknown.push_back(index);
    if (!places_[index].is_predicted) unpredicted.push_back(index);
  }
  if (unknown.empty()) return;
  const auto kind = [&](std::size_t index) { return kind_of(names_.names()[index]); };
  const auto score = std::ranges::find(unknown, CellKind::fraction, kind);
  if (score != unknown.end() && truths() <= 2) {
    fail(*score, note(*score, "score_column", "is a score, not a predicted class"));
  }
  const std::size_t first = unknown.front();
  // Such as 0 and 1 against -1 and 1, or classes from 0 against classes from 1.
  if (unknown.size() == 1 && unpredicted.size() == 1 && kind(first) == CellKind::zero &&
      is_value(kind(unpredicted[0]))) {
    fail(first,
         note(first, "other_numbering",
              "is no object's class, and {other} is never predicted; number the classes alike",
              names_.names()[unpredicted[0]]));
  }
  if (unpredicted.size() == truths()) {
    fail(first,
         note(first, "never_right",
              "is no object's class, and nor is any other prediction; spell the classes alike"));
  }
  const Note doubt(
      "unknown_class",
      "predictions that are no object's class were counted as wrong: {text} on {unit} {line}{more}",
      {{"text", quote(names_.names()[first])},
       {"unit", places_[first].unit},
       {"line", places_[first].line},
       {"more", unknown.size() > 1 ? " and " + counted(unknown.size() - 1, "other value") : ""}});
  input_.doubt(doubt.about(files_[places_[first].file]));
}

}  // namespace overfit::reading
