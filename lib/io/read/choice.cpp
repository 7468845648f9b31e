#include "io/read/choice.hpp"

#include <algorithm>
#include <charconv>

#include "exact/quote.hpp"
#include "io/read/cell.hpp"

namespace overfit::reading {

std::size_t find_column(const Input& input, Names names, const std::string& wanted) {
  const auto loose = [](std::string_view name) {
    std::string key = lowered(trimmed(name));
    std::ranges::replace(key, ' ', '_');
    return key;
  };
  for (const bool exact : {true, false}) {
    const std::string key = loose(wanted);
    const auto matches = [&](const std::string& name) {
      return exact ? name == wanted : loose(name) == key;
    };
    const auto count = std::ranges::count_if(names, matches);
    if (count == 1) return std::ranges::find_if(names, matches) - names.begin();
    if (count > 1) {
      input.fail({"repeated_column",
                  "{count} columns are named {name}; give a position",
                  {{"count", count}, {"name", quote(wanted)}}});
    }
  }
  std::size_t position = 0;
  if (is_digits(wanted)) std::from_chars(wanted.data(), wanted.data() + wanted.size(), position);
  if (position >= 1 && position <= names.size()) return position - 1;
  input.fail({"no_column",
              "there is no column {name} among the {count}: {known}",
              {{"name", quote(wanted)}, {"count", names.size()}, {"known", listed_names(names)}}});
}

std::string listed_names(Names names) {
  constexpr std::size_t shown = 8;
  std::string text;
  for (const std::string& name : names.first(std::min(shown, names.size()))) {
    text += (text.empty() ? "" : ", ") + quote(name);
  }
  return names.size() > shown ? text + ", ..." : text;
}

std::string column_word(Names names, std::size_t column) {
  const std::string& name = names[column];
  const auto plain = [](char c) {
    return is_digit(c) || c == '_' || c == '.' || c == '-' || starts_with_letter({&c, 1});
  };
  const bool typable =
      starts_with_letter(name) && std::ranges::all_of(name, plain) && printable(name) == name;
  if (typable && name.size() <= 60 && std::ranges::count(names, name) == 1) return name;
  std::string position = std::to_string(column + 1);
  while (std::ranges::count(names, position) > 0) position.insert(0, "0");  // A name would win.
  return position;
}

std::string drop_list(Names dropped, Names names, std::span<const std::size_t> columns) {
  constexpr std::size_t most = 200;
  std::string list;
  for (const std::string& name : dropped) list += printable(name) + ',';
  for (const std::size_t column : columns.first(std::min(most, columns.size()))) {
    list += column_word(names, column) + ',';
  }
  return list.substr(0, list.size() - 1);
}

Choice::Choice(Names columns, Names drop) : lists_rows_(!columns.empty()) {
  for (const std::string& name : columns) entries_[name].wanted = true;
  for (const std::string& name : drop) entries_[name].dropped = true;
}

std::vector<bool> Choice::left_out(const Input& input, Names names, bool has_classifier_rows) {
  std::vector<bool> wanted(names.size());
  std::vector<bool> out(names.size());
  bool lists_columns = false;
  lists_rows_ = false;
  for (auto& [name, entry] : entries_) {
    entry.met = entry.is_column = !has_classifier_rows || std::ranges::count(names, name) > 0;
    (entry.is_column ? lists_columns : lists_rows_) |= entry.wanted;
    if (!entry.is_column) continue;
    const std::size_t column = find_column(input, names, name);
    if (entry.wanted) wanted[column] = true;
    if (entry.dropped) out[column] = true;
  }
  for (std::size_t column = 0; lists_columns && column < names.size(); ++column) {
    if (!wanted[column]) out[column] = true;
  }
  return out;
}

bool Choice::keeps(std::string_view name, std::size_t position) {
  bool wanted = !lists_rows_;
  bool dropped = false;
  const auto meet = [&](std::string_view word) {
    const auto found = entries_.find(word);
    if (found == entries_.end() || found->second.is_column) return;
    found->second.met = true;
    wanted |= found->second.wanted;
    dropped |= found->second.dropped;
  };
  meet(name);
  if (position > 0) meet(std::to_string(position));
  return wanted && !dropped;
}

void Choice::check_met(const Input& input) const {
  for (const auto& [name, entry] : entries_) {
    if (!entry.met)
      input.fail({"no_column", "there is no classifier {name}", {{"name", quote(name)}}});
  }
}

}  // namespace overfit::reading
