#include <algorithm>
#include <cctype>

#include "python/bindings/module.hpp"

namespace overfit::python {

std::string as_keyword(const jobs::Option& option, const std::string& value) {
  if (option.is_positional) return option.value == "DATA" ? "the data" : "the matrix";
  const std::string& word = option.kind == jobs::Option::Kind::flag ? option.value : value;
  const std::string keyword = option.public_name() + "=";
  if (word == "yes" || word == "no") return keyword + (word == "yes" ? "True" : "False");
  const bool is_plain = std::ranges::all_of(word, [](unsigned char c) { return std::isdigit(c); });
  return keyword + (is_plain ? word : "'" + word + "'");
}

py::object as_note(const Note& note, const Spelling& spelling) {
  py::dict values;
  for (const auto& [name, value] : note.values()) values[as_text(name)] = as_text(value);
  py::dict fields;
  for (const Setting& setting : note.settings(spelling)) {
    fields[as_text(setting.field)] = as_text(spelling(setting));
  }
  return py::module_::import("overfit._errors")
      .attr("Note")(as_text(note.text(spelling)), note.code(), values, fields,
                    as_text(note.subject()), note.kind() == Note::Kind::doubt);
}

void set_error(const Error& error, const Spelling& spelling) {
  if (dynamic_cast<const Interrupted*>(&error) != nullptr)
    return PyErr_SetNone(PyExc_KeyboardInterrupt);
  const bool is_limit = dynamic_cast<const LimitError*>(&error) != nullptr;
  const py::object made = py::module_::import("overfit._errors")
                              .attr("refusal")(as_note(error.note(), spelling), is_limit);
  PyErr_SetObject(py::type::of(made).ptr(), made.ptr());
}

}  // namespace overfit::python
