// The rows of a table in a text, without what surrounds them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

class TextTable : public Table {
 public:
  /// Throws InputError if the text holds no table, or the layout makes no sense.
  TextTable(Source& source, const TableLayout& layout);

 private:
  /// A comment just above the table, as NumPy's savetxt writes it.
  [[nodiscard]] std::vector<Cell> names_above() override;
  /// Orange's rows of types and roles.
  void end_header() override;
  /// Throws InputError for a ragged row.
  bool read_row() override;
  bool read_bits(std::span<Word> bits, bool after_id) override;
  void describe() const override;

  void find_columns();
  void doubt_comment(const Line& line);
  [[nodiscard]] bool is_marked_row() const;
  [[noreturn]] void fail_marked_row() const;
  void fit_row();

  Source& source_;
  Sample sample_;
  Tokeniser tokeniser_;
  std::string line_above_;
  std::size_t titles_ = 0;
  std::size_t orange_rows_ = 0;
  long marked_comments_ = 0;
  bool marked_ids_ = false;
};

}  // namespace overfit::reading
