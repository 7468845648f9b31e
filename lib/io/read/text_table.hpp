// The rows of a table in a text, without what surrounds them. A reader looks at `first()` and
// `sample()`, calls `begin` with what it makes of them, and then takes the rows:
//
//   TextTable table(source, layout);
//   table.begin(has_header, has_ids);
//   while (const Row* row = table.next()) ...
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/bits.hpp"
#include "io/read/sample.hpp"
#include "io/read/tokeniser.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit::reading {

class TextTable {
 public:
  /// Throws InputError if the text holds no table, or the layout makes no sense.
  TextTable(Source& source, const TableLayout& layout);

  [[nodiscard]] Source& source() const { return source_; }
  [[nodiscard]] char separator() const { return sample_.separator; }
  [[nodiscard]] std::size_t width() const { return width_; }

  /// The options, and what the shape of the first row has settled since.
  [[nodiscard]] const TableLayout& layout() const { return layout_; }
  /// The first row, whole. It lasts until `begin`.
  [[nodiscard]] const Row& first() const { return row_; }
  /// The first rows, from that one on.
  [[nodiscard]] std::span<const SampleRow> sample() const { return sample_.rows; }

  /// Returns a name for each column, or none. Without a header, a comment just above the table may
  /// give them, as NumPy's savetxt writes it.
  std::vector<std::string> begin(bool header, bool ids);

  /// The next row, of `width()` cells, or null at the end. Throws InputError for a ragged row.
  [[nodiscard]] const Row* next();

  /// A shortcut for a row of bare digits 0 and 1, after its id if there are ids: sets those bits in
  /// `bits`, which must be clear. Returns false, and takes nothing, if the next line is any other.
  [[nodiscard]] bool next_bits(std::span<Word> bits, std::string_view& id);

  /// Throws InputError about a cell of the latest row, with the option that might explain it.
  [[noreturn]] void fail_cell(std::size_t column, std::string_view complaint) const;
  /// Throws InputError: the first row could be a header or not.
  [[noreturn]] void fail_unsure_header(std::string_view why) const;

  /// How the table was read, in a few phrases.
  [[nodiscard]] std::vector<std::string> description() const;

 private:
  void find_columns();
  void go_to_line(long number);
  bool skips_as_comment();
  void fit_row();
  void check_id(std::string_view id, bool quoted);

  Source& source_;
  TableLayout layout_;
  Sample sample_;
  Tokeniser tokeniser_;
  Row row_;
  std::string line_above_;
  std::size_t margin_ = 0;
  std::size_t width_ = 0;
  std::size_t titles_ = 0;
  long first_line_ = 0;
  long header_line_ = 0;
  long marked_comments_ = 0;
  /// The name of the latest row, if it is one that totals have.
  std::string totals_;
  long totals_line_ = 0;
  bool ids_given_ = false;
  bool ids_ = false;
  bool marked_ids_ = false;
  bool first_is_pending_ = false;
};

/// The column that has this name, or else this name in other letter case, or else this position
/// from 1. Throws InputError if there is none, or more than one.
[[nodiscard]] std::size_t find_column(const Source& source, std::span<const std::string> names,
                                      const std::string& wanted);

/// "NAME: HEADLINE (PHRASE; PHRASE)".
[[nodiscard]] std::string summary_line(const Source& source, std::string_view headline,
                                       const std::vector<std::string>& phrases);

}  // namespace overfit::reading
