#include "overfit/io/read_matrix.hpp"

#include <filesystem>
#include <set>

#include "io/read/answers.hpp"
#include "io/read/data_rows.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/matrix_doubts.hpp"
#include "io/read/npy.hpp"
#include "io/read/open_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

[[noreturn]] void fail_element(const Source& source, const NpyArray& array, std::size_t run,
                               std::size_t at) {
  const Note note = bit_complaint(array.text());
  source.fail(static_cast<long>(array.by_column() ? at : run) + 1,
              (array.by_column() ? run : at) + 1,
              array.kind() == CellKind::number && run == 0 ? as_data_set(note) : note);
}

ErrorGrid grid_from_npy(Source& source, const MatrixReadOptions& options) {
  NpyArray array(source, options.layout);
  if (array.rows() * array.columns() > ErrorMatrix::max_cells) {
    source.fail_limit(ErrorMatrix::max_cells, "cells, with " + array.description());
  }
  const bool by_column = array.by_column();
  const std::size_t runs = by_column ? array.columns() : array.rows();
  const std::size_t width = by_column ? array.rows() : array.columns();
  ErrorGrid grid(source, options, width, by_column == options.transpose);
  if (!options.columns.empty() || !options.drop.empty()) {
    grid.column_names.resize(width);
    grid.choose(grid.column_names);
    if (by_column != options.transpose) grid.column_names.clear();
  }
  for (std::size_t run = 0; run < runs; ++run) {
    const bool taken = grid.takes_row({});
    for (std::size_t at = 0; at < width; ++at) {
      array.advance();
      if (!taken || grid.set(at, array.kind())) continue;
      fail_element(source, array, run, at);
    }
    if (taken) grid.end_row();
  }
  array.finish();
  return grid;
}

/// "gpt-4.1" for "runs/gpt-4.1.jsonl.gz".
std::string stem_of(const std::string& path) {
  const std::filesystem::path file(path);
  return (file.extension() == ".gz" ? file.stem() : file).stem().string();
}

MatrixFile matrix_in(Table& table, const std::string& name, const MatrixReadOptions& options) {
  if (!options.records && !options.per_file) {
    const bool predicts = options.predictions || options.labels;
    return (predicts ? grid_from_predictions(table, options) : grid_from_table(table, options))
        .finish();
  }
  table.input().phrases.emplace_back("a record for each answer");
  Answers answers(table.input(), options);
  read_records(table, options, answers, stem_of(name));
  return answers.grid().finish();
}

void check_matrix_options(const MatrixReadOptions& options) {
  const auto refuse = [](bool clash, const char* one, const char* other) {
    if (!clash) return;
    throw InputError(Note("options_clash", "`{field}` does not go with `{other}`",
                          {{"field", one}, {"other", other}}));
  };
  const char* classes = options.labels ? "labels" : "predictions";
  const bool predicts = options.predictions || options.labels;
  refuse(options.predictions && options.labels, "predictions", "labels");
  refuse(predicts && options.correct, classes, "correct");
  refuse(predicts && options.transpose, classes, "transpose");
  refuse(options.records && options.per_file, "long", "per_file");
  refuse((options.records || options.per_file) && options.transpose,
         options.records ? "long" : "per_file", "transpose");
}

}  // namespace
}  // namespace reading

MatrixFile read_matrix(std::istream& in, const std::string& name,
                       const MatrixReadOptions& options) {
  reading::check_matrix_options(options);
  reading::Source source(in, name, options.run, options.layout.encoding);
  const std::vector<std::string> keys = reading::record_keys(options);
  if (source.is_npy() && keys.empty() && !options.predictions && !options.labels) {
    return reading::grid_from_npy(source, options).finish();
  }
  if (!source.is_npy() && reading::looks_like_libsvm(source, options.layout)) {
    source.fail(reading::as_data_set({"libsvm", "its cells are INDEX:VALUE"}));
  }
  return reading::matrix_in(*reading::open_table(source, options.layout, keys), name, options);
}

MatrixFile read_matrix(const Frame& frame, const MatrixReadOptions& options) {
  reading::check_matrix_options(options);
  reading::Input input(frame.title, options.run);
  reading::FrameTable table(input, frame, options.layout);
  return reading::matrix_in(table, frame.title, options);
}

MatrixFile read_matrix(const std::string& path, const MatrixReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_matrix(file, path, options);
}

MatrixFile read_matrix_files(const std::vector<std::string>& paths,
                             const MatrixReadOptions& options) {
  reading::check_matrix_options(options);
  if (!options.per_file) throw InputError(Note("option_missing", "several files need `per_file`"));
  std::multiset<std::string> stems;
  for (const std::string& path : paths) stems.insert(reading::stem_of(path));
  reading::Input all(reading::counted(paths.size(), "file"), options.run);
  all.phrases.emplace_back("a file of records for each classifier");
  reading::Answers answers(all, options);
  for (const std::string& path : paths) {
    const std::string stem = reading::stem_of(path);
    std::ifstream file = reading::open_file(path);
    reading::Source source(file, path, options.run, options.layout.encoding);
    const auto table = reading::open_table(source, options.layout, reading::record_keys(options));
    reading::read_records(*table, options, answers, stems.count(stem) > 1 ? path : stem);
    all.adopt_doubts(source);
  }
  return answers.grid().finish();
}

}  // namespace overfit
