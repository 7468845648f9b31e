#include "io/read/classes.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "exact/quote.hpp"

namespace overfit::reading {
namespace {

/// What one classifier has predicted.
struct Predicted {
  std::size_t all = 0;
  /// The true classes that occur.
  std::size_t truths = 0;
  /// The predictions that are nobody's class, those of them that are scores, and one of these.
  std::size_t unknown = 0;
  std::size_t scores = 0;
  std::string_view example;

  Predicted(const std::map<std::size_t, std::size_t>& tally, const NameIndex& names,
            const std::vector<bool>& is_true) {
    for (const auto& [index, count] : tally) {
      all += count;
      truths += is_true[index] ? 1 : 0;
      if (is_true[index]) continue;
      const bool is_score = kind_of(names[index]) == CellKind::fraction;
      if (unknown == 0 || (is_score && scores == 0)) example = names[index];
      unknown += count;
      scores += is_score ? count : 0;
    }
  }
};

}  // namespace

std::size_t Classes::add(std::string_view text) {
  const std::size_t index = names_.add(input_, class_key(text));
  is_true_.resize(names_.size());
  return index;
}

std::size_t Classes::add_truth(std::string_view text) {
  const std::size_t index = add(text);
  is_true_[index] = true;
  return index;
}

std::size_t Classes::add_prediction(std::string_view text, std::size_t classifier) {
  const std::size_t index = add(text);
  if (classifier >= tallies_.size()) tallies_.resize(classifier + 1);
  if (tallies_[classifier][index]++ == 0) input_.reckon(64);
  return index;
}

void Classes::doubt_spellings() const {
  std::unordered_map<std::string, std::size_t> alike;
  for (std::size_t index = 0; index < names_.size(); ++index) {
    const std::size_t other = alike.emplace(likeness(names_[index]), index).first->second;
    if (other == index || !(is_true_[other] || is_true_[index])) continue;
    input_.doubt(cell_note("alike_classes", names_[index], "and {other} look like one class",
                           {{"other", quote(names_[other])}})
                     .advise("spell them alike"));
  }
}

void Classes::check(const Columns& classifiers) const {
  // A rare class may be missing from the objects. One that is predicted so often is not rare.
  constexpr std::size_t rarest_share = 10;
  doubt_spellings();
  const auto truths = static_cast<std::size_t>(std::ranges::count(is_true_, true));
  std::vector<std::size_t> foreign;
  std::optional<Note> refusal;
  for (std::size_t column = 0; column < tallies_.size(); ++column) {
    const Predicted seen(tallies_[column], names_, is_true_);
    if (seen.unknown == 0) continue;
    const auto note = [&](const char* code, const char* pattern) {
      return cell_note(code, seen.example, pattern, {{"name", quote(classifiers.names[column])}});
    };
    // Such as 0 for -1, or "dogs" for "dog".
    const bool stands_in = seen.truths < truths && (rarest_share * seen.unknown > seen.all ||
                                                    is_value(kind_of(seen.example)));
    const bool holds_scores = seen.scores > 0 && (truths <= 2 || 2 * seen.scores > seen.all);
    if (holds_scores || seen.truths == 0) {
      foreign.push_back(column);
      if (refusal) continue;
      refusal = holds_scores ? note("score_column", "under {name} is a score, not a class")
                             : note("never_right", "is no object's class, nor is any under {name}");
    } else if (stands_in) {
      input_.doubt(note("unknown_classes",
                        "is no object's class, and {name} never predicts some class that is")
                       .advise("spell or number the classes alike"));
    } else {
      input_.remark(
          note("unknown_class", "is no object's class, so it counts as an error of {name}"));
    }
  }
  if (!refusal) return;
  input_.fail(
      classifiers.dropping(refusal->advise("give classes, spelled as the true ones are"), foreign));
}

}  // namespace overfit::reading
