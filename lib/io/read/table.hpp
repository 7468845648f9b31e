// Rows of cells, whatever holds them. A reader looks at `first()` and `sample()`, calls `begin`
// with what it makes of them, and then takes the rows:
//
//   table.begin(has_header, has_ids);
//   while (const Row* row = table.next()) ...
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/bits.hpp"
#include "io/read/input.hpp"
#include "io/read/sample.hpp"
#include "io/read/tokeniser.hpp"

namespace overfit::reading {

class Table {
 public:
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  [[nodiscard]] Input& input() const { return input_; }
  [[nodiscard]] std::size_t width() const { return shape.width; }
  /// The options, and what the format has settled since.
  [[nodiscard]] const TableLayout& layout() const { return shape.layout; }
  /// The first row, whole. It lasts until `begin`.
  [[nodiscard]] const Row& first() const { return latest; }
  /// The first rows, from that one on.
  [[nodiscard]] std::span<const SampleRow> sample() const { return shape.sample; }

  /// Returns a name for each column, or none.
  std::vector<std::string> begin(bool header, bool ids);

  /// The next row, of `width()` cells, or null at the end, when the input is told how it was read.
  [[nodiscard]] const Row* next();

  /// A shortcut for a row of 0 and 1, after its id if there are ids: sets those bits in `bits`,
  /// which must be clear. Returns false, and takes nothing, if the next row is any other.
  [[nodiscard]] bool next_bits(std::span<Word> bits);

  /// The rows of empty cells that `next` has just passed over, and the line of the first.
  struct Gap {
    long rows = 0;
    long line = 0;
  };
  [[nodiscard]] Gap gap() const { return passed; }

  // After `begin`.
  [[nodiscard]] bool has_header() const { return has_header_; }
  /// The columns that the format declares to be classes, and to be no features, if it does so.
  [[nodiscard]] const std::vector<std::size_t>& labels() const { return shape.labels; }
  [[nodiscard]] const std::vector<bool>& unused() const { return shape.unused; }
  /// The name of the ids, and that of the latest row. They may stand beside the columns, too.
  [[nodiscard]] bool has_ids() const { return ids_ || shape.has_index; }
  [[nodiscard]] const std::string& id_heading() const { return shape.id_heading; }
  [[nodiscard]] std::string_view id() const { return latest.id.text; }

  /// Throws InputError about a cell.
  [[noreturn]] void fail_cell(const Row& row, std::size_t column, const Note& complaint) const;
  /// Throws InputError: the first row could be a header or not.
  [[noreturn]] void fail_unsure_header(std::string_view text, std::string_view doubt) const;

 protected:
  Table(Input& input, const TableLayout& layout);

  /// What a format tells of its table.
  struct Shape {
    TableLayout layout;
    std::size_t width = 0;
    std::size_t margin = 0;  ///< Empty columns left of the table.
    std::vector<SampleRow> sample;
    bool has_index = false;
    std::string id_heading;
    std::vector<std::size_t> labels;
    std::vector<bool> unused;
  } shape;
  /// A format's constructor leaves the first row here.
  Row latest;
  Gap passed;

  /// For a format that declares its names: makes them the first row, and samples the rows below
  /// with `read_row`. The format must then go back to the first of those.
  void sample_below(const std::vector<std::string>& names, const Source& source);

  /// The names of a table whose first row is not a header.
  [[nodiscard]] virtual std::vector<Cell> names_above() { return {}; }
  /// Passes over what else belongs to the header.
  virtual void end_header() {}
  /// Fills `latest`. False at the end.
  virtual bool read_row() = 0;
  /// As `next_bits`; fills the line and the id of `latest`.
  virtual bool read_bits(std::span<Word> /*bits*/, bool /*after_id*/) { return false; }
  /// Adds phrases to the input.
  virtual void describe() const = 0;
  [[nodiscard]] std::string ids_phrase() const;

 private:
  void check_id();

  Input& input_;
  /// The name of the latest row, if it is one that totals have.
  std::string totals_;
  long totals_line_ = 0;
  bool ids_given_;
  bool ids_ = false;
  bool has_header_ = false;
  bool first_is_pending_ = false;
};

}  // namespace overfit::reading
