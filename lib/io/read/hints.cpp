#include "io/read/hints.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "io/read/cell.hpp"

namespace overfit::reading {
namespace {

/// The words of "isCorrect" or "row.names", in lower case and each between spaces.
std::vector<std::string> name_words(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::vector<std::string> words;
  char before = ' ';
  const auto is_part = [](char c) { return is_digit(c) || starts_with_letter({&c, 1}); };
  for (const char c : name.substr(0, longest)) {
    const bool hump = c >= 'A' && c <= 'Z' && before >= 'a' && before <= 'z';
    if (is_part(c) && (hump || !is_part(before))) words.emplace_back();
    if (is_part(c)) words.back() += c;
    before = c;
  }
  for (std::string& word : words) word = ' ' + lowered(word) + ' ';
  return words;
}

/// Lists of words have a space at each end.
bool has_word(std::string_view name, std::string_view list) {
  return std::ranges::any_of(name_words(name),
                             [&](const std::string& word) { return list.find(word) != list.npos; });
}

bool is_made_of(std::string_view name, std::string_view telling, std::string_view others) {
  const auto is_listed = [&](const std::string& word) {
    return telling.find(word) != telling.npos || others.find(word) != others.npos;
  };
  return has_word(name, telling) && std::ranges::all_of(name_words(name), is_listed);
}

}  // namespace

bool hints_classes(std::string_view name) {
  return !is_bit(kind_of(name)) &&
         is_made_of(name,
                    " label labels class classes target truth groundtruth gt gold true actual obs "
                    "observed y ytrue species diagnosis ",
                    " ground test val real correct answer value id name doc ");
}

bool hints_predictions(std::string_view name) {
  return sense_of(name) == Sense::unknown &&
         has_word(name,
                  " pred preds predict predicted prediction predictions ypred yhat hat guess ");
}

bool hints_runs(std::string_view name) {
  return is_made_of(name,
                    " fold folds kfold split seed run repeat rep repetition replicate trial "
                    "iteration resample train training test holdout partition subset batch ",
                    " cv k is in set random id index no number ");
}

bool hints_ids(std::string_view name) {
  return names_ids(name) ||
         has_word(
             name,
             " id ids no nr number code row index idx record case subject patient key serial ");
}

bool hints_systems(std::string_view name) {
  return is_made_of(name, " model system classifier algorithm method agent learner ", " name id ");
}

Sense sense_of(std::string_view name) {
  const bool wrong = has_word(name,
                              " wrong error errors err incorrect fail failed failure loss missed "
                              "mistake misclassified unresolved unsolved ");
  const bool right =
      has_word(name,
               " pass passed passes correct correctness right ok resolved solved success "
               "successful succeeded acc accuracy accepted match em score reward hit ");
  if (!wrong && !right) return Sense::unknown;
  return wrong != has_word(name, " not no non ") ? Sense::wrong : Sense::right;
}

}  // namespace overfit::reading
