// Matrices and data sets. Arrays, frames and lists come as the bytes of a file.
#include <sstream>

#include "io/read/labels.hpp"
#include "overfit/families/subsample.hpp"
#include "overfit/families/ten_points.hpp"
#include "overfit/io/read_data.hpp"
#include "overfit/io/read_matrix.hpp"
#include "overfit/io/saved_result.hpp"
#include "overfit/io/write_matrix.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

using Content = std::optional<std::string>;

// Python has checked the words that name a layout or a way with missing cells.

TableLayout layout_of(const Job& job) {
  const auto letter = [](const std::string& word) { return word.at(0); };
  const auto is_yes = [](const std::string& word) { return word == "yes"; };
  TableLayout layout{.skip = job.optional_integer("--skip")};
  job.read("--separator", layout.separator, letter);
  job.read("--decimal", layout.decimal, letter);
  job.read("--header", layout.header, is_yes);
  job.read("--ids", layout.ids, is_yes);
  return layout;
}

Missing missing_of(const Job& job) {
  if (!job.has("--missing")) return Missing::refuse;
  return job.text("--missing") == "drop" ? Missing::drop : Missing::error;
}

/// Without `content`, `name` is a path.
ErrorMatrix matrix_from(const std::string& name, Content content, Job& job) {
  MatrixReadOptions options{.transpose = job.has("--transpose"),
                            .correct = job.has("--correct"),
                            .missing = missing_of(job),
                            .layout = layout_of(job),
                            .run = job.run()};
  if (job.has("--long")) {
    const std::vector<std::string> fields = job.words("--long");
    if (fields.size() != 3) throw InputError("--long takes three names, ITEM,SYSTEM,VALUE");
    options.records = {fields[0], fields[1], fields[2]};
  }
  if (job.has("--predictions")) options.predictions = job.text("--predictions");
  std::istringstream in(content ? std::move(*content) : "");
  const MatrixFile file = content ? read_matrix(in, name, options) : read_matrix(name, options);
  job.notes = file.notes;
  return file.matrix;
}

ErrorMatrix saved_matrix(const std::string& path) { return read_result(path).law.matrix(); }

DataSet data_from(const std::string& name, Content content, Job& job) {
  DataReadOptions options{.features = job.words("--features"),
                          .missing = missing_of(job),
                          .exact_labels = job.has("--exact-labels"),
                          .layout = layout_of(job),
                          .run = job.run()};
  if (job.has("--label")) options.label = job.text("--label");
  std::istringstream in(content ? std::move(*content) : "");
  DataFile file = content ? read_data(in, name, options) : read_data(name, options);
  job.notes = file.notes;
  return std::move(file.data);
}

DataSet kept_objects(const DataSet& data, Job& job) {
  job.needs({"--seed", "--unbalanced"}, job.has("--objects"),
            "--objects, the size of the subsample");
  DataSet kept = job.has("--classes") ? select_classes(data, job.words("--classes")) : data;
  if (!job.has("--objects")) return kept;
  SubsampleOptions options{.balanced = !job.has("--unbalanced")};
  if (job.has("--seed")) job.read("--seed", options.seed.emplace(), 0L);
  return subsample(kept, job.integer("--objects"), options);
}

/// A byte for each cell, row by row.
py::bytes matrix_cells(const ErrorMatrix& matrix) {
  std::string cells;
  cells.reserve(matrix.objects() * matrix.classifiers());
  for (long object = 0; object < matrix.objects(); ++object) {
    for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
      cells += static_cast<char>(matrix.errs(object, column));
    }
  }
  return cells;
}

}  // namespace

void bind_inputs(py::module_& core) {
  py::class_<ErrorMatrix>(core, "ErrorMatrix")
      .def("objects", &ErrorMatrix::objects)
      .def("classifiers", &ErrorMatrix::classifiers)
      .def("errors", &ErrorMatrix::errors)
      .def("column_map", &ErrorMatrix::column_map)
      .def("name", [](const ErrorMatrix& matrix, std::size_t a) { return as_text(matrix.name(a)); })
      .def("ids", [](const ErrorMatrix& matrix) { return as_texts(matrix.object_ids()); })
      .def("cells", matrix_cells)
      .def("csv", [](const ErrorMatrix& matrix) {
        return text_of([&](std::ostream& out) { write_matrix(out, matrix); });
      });
  py::class_<DataSet>(core, "DataSet")
      .def("objects", &DataSet::objects)
      .def("points", &DataSet::points)
      .def("features", [](const DataSet& data) { return as_texts(data.feature_names()); })
      .def("labels", [](const DataSet& data) { return as_texts(data.labels()); })
      .def("classes", [](const DataSet& data) { return as_texts(data.classes()); })
      .def("ids", [](const DataSet& data) { return as_texts(data.object_ids()); });

  core.def("read_matrix", matrix_from, WithoutGil());
  core.def("saved_matrix", saved_matrix, WithoutGil());
  core.def("read_data", data_from, WithoutGil());
  core.def("kept_objects", kept_objects, WithoutGil());
  core.def("one_against_rest", one_against_rest);
  core.def("ten_points", ten_points_matrix);
  core.def("plain_label", reading::plain_label);
}

}  // namespace overfit::python
