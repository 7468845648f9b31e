// JSON records as a table: one array of them, or one after another, as in JSON Lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// Whether the text after `skip` lines starts as JSON does. Leaves the source rewound.
[[nodiscard]] bool looks_like_json(Source& source, long skip);

/// The columns are the keys of the first record; "a.b" is the key b inside a. Numbers keep their
/// digits, null is missing, and lists are passed over.
class JsonTable : public Table {
 public:
  /// Every record must have the `keys`, which are the first columns, and only they must be sound.
  /// Without any, no record may have a key that the first one lacks.
  JsonTable(Source& source, const TableLayout& layout, std::vector<std::string> keys);

 private:
  class Handler;
  class Cursor;

  bool read_row() override;
  void describe() const override;

  void restart();
  /// False at the end of the text.
  bool fill();
  /// The next character that is no space and in no comment; 0 at the end.
  char peek();
  /// Moves up to the next record. False if there is none.
  bool find_record();
  void set(const std::string& key, Cell cell);
  [[noreturn]] void fail_here(const Note& cause) const;

  Source& source_;
  std::vector<std::string> names_;
  std::size_t required_;
  std::unordered_map<std::string, std::size_t> columns_;
  std::vector<std::string> texts_;
  std::vector<bool> seen_;
  Line line_;
  std::string mended_;
  std::string_view rest_;
  bool line_is_open_ = false;
  bool in_array_ = false;
  bool takes_keys_ = true;
  long records_ = 0;
};

}  // namespace overfit::reading
