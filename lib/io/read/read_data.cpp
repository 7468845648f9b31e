#include "overfit/io/read_data.hpp"

#include "io/read/data_rows.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/open_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

void check_data_options(const DataReadOptions& options) {
  constexpr long most_digits = 1000;
  if (options.digits && (*options.digits < 1 || *options.digits > most_digits)) {
    throw InputError(Note("bad_value", "`digits`: {digits} is not from 1 to {most}",
                          {{"digits", *options.digits}, {"most", most_digits}}));
  }
  if (options.label && options.labels)
    throw InputError(Note("options_clash", "`label` does not go with `labels`"));
  if (!options.features.empty() && !options.columns.empty()) {
    throw InputError(Note("options_clash", "`features` does not go with `columns`"));
  }
  if (options.missing != Missing::error) return;
  throw InputError(Note("options_clash", "`missing=error` is for a matrix")
                       .advise("for data, give `missing=drop`"));
}

}  // namespace
}  // namespace reading

DataFile read_data(std::istream& in, const std::string& name, const DataReadOptions& options) {
  reading::check_data_options(options);
  reading::Source source(in, name, options.run, options.layout.encoding);
  if (!source.is_npy() && reading::looks_like_libsvm(source, options.layout))
    return reading::data_from_libsvm(source, options);
  return reading::data_from_table(*reading::open_table(source, options.layout), options);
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
