// The rows of a frame. Its numbers have no spelling to guess.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <type_traits>
#include <variant>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/table.hpp"

namespace overfit::reading {
namespace {

/// Calls visit(value) with a cell's own type.
template <typename Visit>
auto visit_cell(const Frame::Column& column, std::size_t row, Visit visit) {
  return std::visit(
      [&]<typename Item>(const std::vector<Item>& items) {
        if constexpr (std::is_same_v<Item, Frame::Value>) {
          return std::visit(visit, items[row]);
        } else {
          return visit(static_cast<const Item&>(items[row]));
        }
      },
      column.values);
}

/// A value as it would name an object or a class.
struct Speller {
  std::string& text;
  /// In an array of floats, whole numbers have nothing to be told apart from.
  bool marks_floats;

  Cell operator()(std::monostate /*gap*/) const { return {.quoted = true, .absent = true}; }
  Cell operator()(const std::string& words) const { return {trimmed(words), true}; }
  Cell operator()(bool value) const { return {value ? "True" : "False", true}; }
  Cell operator()(const Rational& value) const { return {text = value.get_str(), true, true}; }
  Cell operator()(std::integral auto value) const {
    return {text = std::to_string(value), true, true};
  }
  Cell operator()(std::floating_point auto value) const {
    if (std::isnan(value)) return {.text = "NaN", .quoted = true, .absent = true};
    text = fmt::format("{}", value);
    if (marks_floats && is_digits(std::string_view(text).substr(value < 0 ? 1 : 0))) text += ".0";
    return {text, true, true};
  }
};

class FrameTable : public Table {
 public:
  /// Throws InputError for an empty or ragged frame, and for a layout that only a file can have.
  FrameTable(Input& input, const Frame& frame, const TableLayout& layout)
      : Table(input, layout),
        frame_(frame),
        named_(
            std::ranges::any_of(frame.columns, [](auto& column) { return !column.name.empty(); })),
        texts_(frame.columns.size()) {
    if (layout.separator || layout.skip.value_or(0) != 0 || (named_ && layout.header == false))
      input.fail({"not_a_file", "`separator`, `skip` and `header=no` are for a file"});
    Row header;
    for (const Frame::Column& column : frame.columns) {
      const auto length = std::visit([](const auto& items) { return items.size(); }, column.values);
      if (found.width++ == 0) found.rows = frame.index.empty() ? length : frame.index.size();
      if (named_) header.cells.push_back({column.name, true});
      if (length == found.rows) continue;
      input.fail({"ragged_column",
                  "column {name} has {length} cells, not {rows}",
                  {{"name", named_ ? quote(column.name) : std::to_string(width())},
                   {"length", length},
                   {"rows", found.rows}}});
    }
    if (found.rows == 0) input.fail({"no_table", "has no cells"});
    found.layout.header = layout.header.value_or(named_);
    if (frame.columns.front().name.empty()) found.layout.ids = layout.ids.value_or(false);
    found.has_index = !frame.index.empty();
    found.id_heading = frame.index_name;

    found.format = found.layout.header == true ? "named columns" : "no header";
    if (named_) found.sample.push_back(summarised(header));
    while (found.sample.size() < sampled_rows && advance(std::min(width(), SampleRow::kept_cells)))
      found.sample.push_back(summarised(latest));
    next_ = 0;
    latest = std::move(header);
    if (!named_) advance(width());
  }

 private:
  bool read_row() override { return advance(width()); }

  bool read_bits(std::span<Word> bits) override {
    if (next_ == found.rows) return false;
    const std::size_t first = first_column();
    for (std::size_t at = 0; first + at < width(); ++at) {
      const Word bit = visit_cell(frame_.columns[first + at], next_,
                                  []<typename Item>(const Item& value) -> Word {
                                    if constexpr (std::is_arithmetic_v<Item>)
                                      return Word{value != 0} + Word{value != 0 && value != 1};
                                    return 2;
                                  });
      if (bit > 1) return false;
      bits[at / word_bits] |= bit << at % word_bits;
    }
    advance(first);
    if (first > 0) latest.id = latest.cells.front();
    return true;
  }

  /// Moves on, with only the first `columns` cells in `latest`.
  bool advance(std::size_t columns) {
    check_stop(input().run());
    if (next_ == found.rows) return false;
    latest.cells.resize(columns);
    for (std::size_t at = 0; at < columns; ++at) {
      const Frame::Column& column = frame_.columns[at];
      const bool mixed = std::holds_alternative<std::vector<Frame::Value>>(column.values);
      latest.cells[at] = visit_cell(column, next_, Speller{texts_[at], named_ || mixed});
    }
    if (found.has_index) latest.id = {frame_.index[next_], true};
    latest.line = static_cast<long>(++next_);
    return true;
  }

  const Frame& frame_;
  bool named_;
  std::size_t next_ = 0;
  std::vector<std::string> texts_;
};

}  // namespace

std::unique_ptr<Table> open_frame(Input& input, const Frame& frame, const TableLayout& layout) {
  return std::make_unique<FrameTable>(input, frame, layout);
}

}  // namespace overfit::reading
