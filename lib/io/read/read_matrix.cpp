#include "overfit/io/read_matrix.hpp"

#include "io/read/error_grid.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/npy.hpp"
#include "io/read/text_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

ErrorGrid grid_from_npy(Source& source, const MatrixReadOptions& options) {
  if (options.records || options.predictions) {
    source.fail({"not_text", "`long` and `predictions` read text, and this is a .npy array"});
  }
  NpyArray array(source, options.layout);
  if (array.rows() * array.columns() > ErrorMatrix::max_cells) {
    source.fail_limit(ErrorMatrix::max_cells, "cells, with " + array.description());
  }
  const bool by_column = array.by_column();
  const std::size_t runs = by_column ? array.columns() : array.rows();
  const std::size_t width = by_column ? array.rows() : array.columns();
  ErrorGrid grid(source, options, width, by_column == options.transpose);
  for (std::size_t run = 0; run < runs; ++run) {
    for (std::size_t at = 0; at < width; ++at) {
      array.advance();
      if (grid.set(at, array.kind())) continue;
      source.fail(static_cast<long>(by_column ? at : run) + 1, (by_column ? run : at) + 1,
                  bit_complaint(array.text()));
    }
    grid.end_row();
  }
  array.finish();

  return grid;
}

/// Whether the text starts with a JSON object. Throws InputError if it starts with a JSON list.
bool starts_with_json(Source& source, long skip) {
  Line line;
  std::string_view start;
  while (start.empty() && source.next(line)) {
    if (line.number > skip && !is_comment(line.text)) start = trimmed(line.text);
    source.count_idle_line();
  }
  const auto opens = [&](char bracket, std::string_view next) {
    if (!start.starts_with(bracket)) return false;
    const std::string_view rest = trimmed(start.substr(1));
    return rest.empty() || next.find(rest[0]) != std::string_view::npos;
  };
  if (opens('[', "[{")) {
    source.fail(line.number, {"json_list",
                              "this is a JSON list; save a table, or JSON Lines with a record on "
                              "each line (jq -c '.[]')"});
  }
  const bool json = opens('{', "\"}");
  source.rewind();
  return json;
}

ErrorGrid grid_from(Table&& table, const MatrixReadOptions& options) {
  if (options.records) return grid_from_records(table, options);
  return options.predictions ? grid_from_predictions(table, options)
                             : grid_from_table(table, options);
}

ErrorGrid grid_from(Source& source, const MatrixReadOptions& options) {
  if (source.is_npy()) return grid_from_npy(source, options);
  if (!starts_with_json(source, options.layout.skip.value_or(0))) {
    return grid_from(TextTable(source, options.layout), options);
  }
  if (options.records) return grid_from_json_lines(source, options);
  source.fail(Note("json_records", "this is JSON")
                  .advise("name the keys of its records with `long=ITEM,SYSTEM,VALUE`"));
}

void check_matrix_options(const MatrixReadOptions& options) {
  if (options.predictions && (options.records || options.correct || options.transpose)) {
    throw InputError(
        Note("clash", "`predictions` does not go with `long`, `correct` or `transpose`"));
  }
  if (options.records && options.transpose) {
    throw InputError(
        Note("clash", "`long` does not go with `transpose`: swap ITEM and SYSTEM instead"));
  }
}

}  // namespace
}  // namespace reading

MatrixFile read_matrix(std::istream& in, const std::string& name,
                       const MatrixReadOptions& options) {
  reading::check_matrix_options(options);
  reading::Source source(in, name, options.run);
  return reading::grid_from(source, options).finish();
}

MatrixFile read_matrix(const Frame& frame, const MatrixReadOptions& options) {
  reading::check_matrix_options(options);
  reading::Input input(frame.title, options.run);
  return reading::grid_from(reading::FrameTable(input, frame, options.layout), options).finish();
}

MatrixFile read_matrix(const std::string& path, const MatrixReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_matrix(file, path, options);
}

}  // namespace overfit
