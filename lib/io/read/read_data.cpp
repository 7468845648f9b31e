#include "overfit/io/read_data.hpp"

#include <utility>

#include "io/read/data_rows.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/npy.hpp"
#include "io/read/text_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

DataFile data_from_npy(Source& source, DataReadOptions options) {
  NpyArray array(source, options.layout);
  const std::size_t objects = array.rows();
  const std::size_t width = array.columns();
  if (objects * width > DataRows::max_cells) {
    source.fail_limit(DataRows::max_cells, "cells, with " + array.description());
  }
  std::vector<std::string> texts;
  while (texts.size() < objects * width) {
    array.advance();
    // Under exact labels only an empty one is missing, and NaN is no class.
    const bool blank = options.exact_labels && array.kind() == CellKind::missing;
    texts.push_back(blank ? "" : array.text());
  }
  array.finish();

  options.layout.decimal = '.';
  DataRows rows(source, options, {.names = std::vector<std::string>(width)});
  std::vector<Cell> cells(width);
  for (std::size_t object = 0; object < objects; ++object) {
    for (std::size_t column = 0; column < width; ++column) {
      cells[column].text =
          texts[array.by_column() ? column * objects + object : object * width + column];
    }
    rows.add(static_cast<long>(object) + 1, cells);
  }
  if (array.holds_floats()) source.phrases.emplace_back("each float read as its shortest decimal");
  return std::move(rows).finish();
}

void check_data_options(const DataReadOptions& options) {
  if (options.missing != Missing::error) return;
  throw InputError(
      Note("clash", "`missing=error` is for a matrix").advise("for data, give `missing=drop`"));
}

}  // namespace
}  // namespace reading

DataFile read_data(std::istream& in, const std::string& name, const DataReadOptions& options) {
  reading::check_data_options(options);
  reading::Source source(in, name, options.run);
  if (source.is_npy()) return reading::data_from_npy(source, options);
  const TableLayout& layout = options.layout;
  const bool is_table =
      layout.separator || layout.skip || layout.header == true || layout.ids == true;
  if (!is_table && reading::looks_like_libsvm(source)) {
    return reading::data_from_libsvm(source, options);
  }
  reading::TextTable table(source, layout);
  return reading::data_from_table(table, options);
}

DataFile read_data(const Frame& frame, const DataReadOptions& options) {
  reading::check_data_options(options);
  reading::Input input(frame.title, options.run);
  reading::FrameTable table(input, frame, options.layout);
  return reading::data_from_table(table, options);
}

DataFile read_data(const std::string& path, const DataReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_data(file, path, options);
}

}  // namespace overfit
