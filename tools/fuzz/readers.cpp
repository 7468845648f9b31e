// A libFuzzer target for the readers. The first two bytes pick the options, and the rest is the
// file. A reader must return or throw overfit::Error. Each message must be one printable line, and
// a matrix must come back the same from write_matrix.
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/io/read.hpp"
#include "overfit/io/write.hpp"

namespace {

using namespace overfit;

void require(bool holds) {
  if (!holds) std::abort();
}

void require_one_line(std::string_view text) { require(!text.empty() && printable(text) == text); }

void require_round_trip(const ErrorMatrix& matrix) noexcept {
  std::stringstream text;
  write_matrix(text, matrix);
  const ErrorMatrix again = read_matrix(text, "written").matrix;
  require(again.objects() == matrix.objects() && again.classifiers() == matrix.classifiers());
  require(again.object_ids() == matrix.object_ids());
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    require(again.name(column) == matrix.name(column) && again.find(matrix.bits(column)) == column);
  }
}

/// The bytes as a file of labels for a table of three objects.
void read_as_labels(const std::string& bytes) {
  const auto path =
      std::filesystem::temp_directory_path() / ("overfit-fuzz-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << bytes;
  std::istringstream in("id,a\n1,u\n2,v\n3,u\n");
  try {
    for (const auto& note : read_matrix(in, "input", {.labels = path.string()}).notes)
      require_one_line(note.text());
  } catch (const Error& error) {
    require_one_line(error.what());
  }
  std::filesystem::remove(path);
}

void read_as(unsigned choice, unsigned more, const std::string& bytes) {
  std::istringstream in(bytes);
  const unsigned reader = choice % 8;
  const Missing missing = (choice & 8U) != 0 ? Missing::drop : Missing::refuse;
  TableLayout layout;
  if ((choice & 16U) != 0) layout.header = (choice & 64U) != 0;
  if ((choice & 32U) != 0) layout.ids = (choice & 128U) != 0;
  if ((more & 1U) != 0) layout.encoding = "shift_jis";
  const auto pick = [&](ReadOptions& options) {
    options.as_is = (more & 64U) != 0;
    if ((more & 2U) != 0) options.drop = {"2"};
    if ((more & 4U) != 0) options.columns = {"a", "3"};
    if ((more & 8U) != 0) options.labels = Frame{{{"", std::vector<std::string>{"u", "1", "u"}}}};
  };
  if (more == 64) return read_as_labels(bytes);
  if (more == 128) {
    const ErrorMatrix matrix = ErrorMatrix::from_columns({"01", "10"});
    static_cast<void>(read_prior(in, "input", matrix));
    return;
  }
  if (reader >= 6) {
    ReadOptions options{.missing = missing, .layout = layout};
    if (reader == 7) options.features = {"2"};
    if ((more & 16U) != 0) options.digits = 3;
    pick(options);
    for (const auto& note : read_data(in, "input", options).notes) require_one_line(note.text());
    return;
  }
  ReadOptions options{.transpose = reader == 1, .missing = missing, .layout = layout};
  if (reader == 2) options = {.correct = true, .missing = Missing::error, .layout = layout};
  if (reader == 3) options.records = RecordFields{"i", "s", "v"};
  if (reader == 4) options.records = RecordFields{"1", "2", "3"};
  if (reader == 5) options.predictions = "2";
  if ((more & 16U) != 0) options.predictions = "y";
  if ((more & 32U) != 0) options.per_file = FileFields{"i", "v"};
  pick(options);
  const MatrixFile file = read_matrix(in, "input", options);
  for (const auto& note : file.notes) require_one_line(note.text());
  require_round_trip(file.matrix);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size < 2) return 0;
  try {
    read_as(bytes[0], bytes[1], std::string(bytes + 2, bytes + size));
  } catch (const Error& error) {
    require_one_line(error.what());
  }
  return 0;
}
