#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "io/write/table.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/exact/note.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

using Json = nlohmann::ordered_json;

/// The "format" key of every JSON result. New keys do not raise it.
inline constexpr int json_format_version = 1;

/// {"kind": ...}, or null if it is absent.
[[nodiscard]] Json as_json(const Quantity& quantity);

/// For a string, an integer or a quantity.
[[nodiscard]] Json cell_json(const Cell& cell);

/// Sets "samples" and "seed", to null unless the source is a sample.
void add_sampling(Json& object, const Provenance& source);

/// Lists that are made only as they are written. Each call gives a stand-in to put in the object.
class LongLists {
 public:
  [[nodiscard]] Json list(std::size_t size, std::function<Json(std::size_t)> item);
  /// An object for each row, with the keys of the headings.
  [[nodiscard]] Json records(LongTable table);

  /// `gap` stands before each item of a list of records.
  void write(std::ostream& out, const Json& value, std::string_view gap = "") const;

 private:
  struct List {
    std::size_t size;
    std::function<std::string(std::size_t)> text;
  };

  std::vector<List> lists_;
};

/// Writes an object, with a line for each key and for each record of a list.
void write_json(std::ostream& out, const Json& object, const LongLists& lists = {});

inline Json note_texts(const std::vector<Note>& notes, const Spelling& spelling = {}) {
  Json texts = Json::array();
  for (const Note& note : notes) texts.push_back(note.text(spelling));
  return texts;
}

}  // namespace overfit
