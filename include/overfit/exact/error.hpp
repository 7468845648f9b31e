// What the library says to its user, as data, and what it throws. A front end decides how a field
// is spelled.
#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace overfit {

/// A field of a request, such as "max_work", and perhaps a value for it.
struct Setting {
  std::string field;
  std::string value;

  friend bool operator==(const Setting&, const Setting&) = default;
};

/// Writes a setting as its user would type it. An empty answer means that the user has no such
/// field, and advice that names it is left out. An empty function gives the C++ names.
using Spelling = std::function<std::string(const Setting&)>;

/// A remark or the cause of a refusal: a code, named values, and the settings that would help.
class Note {
 public:
  enum class Kind {
    remark,
    doubt,  ///< The result may not be what the user meant.
  };
  struct Value;

  /// In `pattern`, {name} stands for a value, and a field stands in backquotes, alone or as
  /// field=value. A value's own text is never interpreted.
  ///
  ///   Note("missing_cell", "line {line} has a gap", {{"line", 7}}).advise("give `missing=drop`")
  Note(std::string code, std::string_view pattern, const std::vector<Value>& values);
  Note(std::string code, std::string_view pattern);

  /// A copy with a way on, which is a pattern too, and may use the note's values.
  [[nodiscard]] Note advise(std::string_view pattern, const std::vector<Value>& values) const;
  [[nodiscard]] Note advise(std::string_view pattern) const;
  [[nodiscard]] Note as_doubt() const;
  /// A copy that is about this file or table, whose name then starts the text.
  [[nodiscard]] Note about(std::string subject) const;

  /// Codes and the names of values are stable. The wording is not.
  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& subject() const { return subject_; }
  [[nodiscard]] const std::map<std::string, std::string>& values() const { return values_; }
  /// Those that the text names, each once.
  [[nodiscard]] std::vector<Setting> settings(const Spelling& spelling = {}) const;

  /// One line: the subject, the cause, and each way on after a semicolon.
  [[nodiscard]] std::string text(const Spelling& spelling = {}) const;

 private:
  /// A piece without a field is plain text, which is its value.
  using Clause = std::vector<Setting>;

  [[nodiscard]] Clause clause(std::string_view pattern, const std::vector<Value>& values);
  [[nodiscard]] std::vector<const Clause*> clauses(const Spelling& spelling) const;

  std::string code_;
  Kind kind_ = Kind::remark;
  std::string subject_;
  std::map<std::string, std::string> values_;
  Clause cause_;
  std::vector<Clause> advice_;
};

/// Text, a whole number, or another note, whose code is then the value and whose advice is kept.
struct Note::Value {
  Value(std::string key, std::string_view words) : name(std::move(key)), text(words) {}
  template <std::integral Number>
  Value(std::string key, Number number) : name(std::move(key)), text(std::to_string(number)) {}
  Value(std::string key, const Note& note) : name(std::move(key)), text(note.code()), inner{note} {}

  std::string name;
  std::string text;
  std::vector<Note> inner;
};

// These are no default arguments, since clang would build those while Value is incomplete.
inline Note::Note(std::string code, std::string_view pattern)
    : Note(std::move(code), pattern, {}) {}
inline Note Note::advise(std::string_view pattern) const { return advise(pattern, {}); }

/// The base of everything that the library throws. `what()` is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Error(const Note& note);

  /// The cause as data. Where no setting would help, its code may be just "refused".
  [[nodiscard]] Note note() const;

 private:
  std::shared_ptr<const Note> note_;
};

/// A value, a file or a call outside the stated conditions.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A sound job, number or file that is past a stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// The caller asked for a stop through `RunControl::stop`.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace overfit
