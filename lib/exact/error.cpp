#include "overfit/exact/error.hpp"

#include <algorithm>
#include <stdexcept>

namespace overfit {
namespace {

/// The structs' members have the fields' names, but for these.
std::string cpp_spelling(const Setting& setting) {
  static const std::map<std::string_view, std::string_view> members{
      {"max_work", "max_work_seconds"},
      {"max_memory", "max_memory_bytes"},
      {"max_bound_work", "bound_options.limits.max_work_seconds"},
      {"max_bound_memory", "bound_options.limits.max_memory_bytes"},
      {"shares", "bound_options.terms"},
      {"long", "records"},
      {"only", "scope"},
      {"k", "neighbours"}};
  const auto member = members.find(setting.field);
  std::string name(member == members.end() ? setting.field : member->second);
  if (setting.value.empty()) return name;
  if (setting.value == "yes") return name + " = true";
  return name + " = " + (setting.value == "no" ? "false" : setting.value);
}

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::ranges::count(items, item) == 0) items.push_back(std::move(item));
}

}  // namespace

Note::Note(std::string code, std::string_view pattern, const std::vector<Value>& values)
    : code_(std::move(code)) {
  cause_ = clause(pattern, values);
}

Note::Clause Note::clause(std::string_view pattern, const std::vector<Value>& values) {
  for (const Value& value : values) values_[value.name] = value.text;
  Clause pieces(1);
  bool in_field = false;
  bool in_name = false;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    std::string& open = in_name ? pieces.back().field : pieces.back().value;
    if (pattern[at] == '`') {
      in_name = in_field = !in_field;
      pieces.emplace_back();
    } else if (pattern[at] == '=' && in_name) {
      in_name = false;
    } else if (pattern[at] != '{') {
      open += pattern[at];
    } else {
      const std::size_t end = std::min(pattern.find('}', at), pattern.size());
      const std::string name(pattern.substr(at + 1, end - at - 1));
      at = end;
      if (!values_.contains(name)) throw std::logic_error("a note lacks its value " + name);
      const auto given = std::ranges::find(values, name, &Value::name);
      if (given == values.end() || given->inner.empty()) {
        open += values_.at(name);
        continue;
      }
      const Note& inner = given->inner.front();
      if (!inner.subject_.empty()) open += inner.subject_ + ": ";
      pieces.insert(pieces.end(), inner.cause_.begin(), inner.cause_.end());
      pieces.emplace_back();
      values_.insert(inner.values_.begin(), inner.values_.end());
      for (const Clause& way : inner.advice_) add_once(advice_, way);
    }
  }
  return pieces;
}

Note Note::advise(std::string_view pattern, const std::vector<Value>& values) const {
  Note copy = *this;
  Clause way = copy.clause(pattern, values);
  // The ways on of a note inside it come after it.
  if (std::ranges::count(copy.advice_, way) == 0)
    copy.advice_.insert(copy.advice_.begin() + std::ssize(advice_), std::move(way));
  return copy;
}

Note Note::as_doubt() const {
  Note copy = *this;
  copy.kind_ = Kind::doubt;
  return copy;
}

Note Note::about(std::string subject) const {
  Note copy = *this;
  copy.subject_ = std::move(subject);
  return copy;
}

std::vector<const Note::Clause*> Note::clauses(const Spelling& spelling) const {
  const auto is_lacking = [&](const Setting& piece) {
    return spelling && !piece.field.empty() && spelling(piece).empty();
  };
  std::vector<const Clause*> usable{&cause_};
  for (const Clause& way : advice_) {
    if (std::ranges::none_of(way, is_lacking)) usable.push_back(&way);
  }
  return usable;
}

std::vector<Setting> Note::settings(const Spelling& spelling) const {
  std::vector<Setting> named;
  for (const Clause* part : clauses(spelling)) {
    for (const Setting& piece : *part) {
      if (!piece.field.empty() && std::ranges::count(named, piece) == 0) named.push_back(piece);
    }
  }
  return named;
}

std::string Note::text(const Spelling& spelling) const {
  std::string line = subject_.empty() ? "" : subject_ + ": ";
  for (const Clause* part : clauses(spelling)) {
    if (part != &cause_) line += "; ";
    for (const Setting& piece : *part) {
      std::string words = piece.field.empty() ? piece.value : spelling ? spelling(piece) : "";
      line += words.empty() && !piece.field.empty() ? cpp_spelling(piece) : words;
    }
  }
  return line;
}

Error::Error(const Note& note)
    : std::runtime_error(note.text()), note_(std::make_shared<const Note>(note)) {}

Note Error::note() const {
  return note_ ? *note_ : Note("refused", "{cause}", {{"cause", what()}});
}

}  // namespace overfit
